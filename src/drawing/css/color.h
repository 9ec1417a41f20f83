// CSS colours: names, hex, rgb(), hsl(), oklab(), oklch(), color(), their relative forms, and
// color-mix().
#pragma once

#include "base/frame.h"

// Is false if `text` is NULL or no colour.
bool fx_css_color(const char *text, FxColor *color);
