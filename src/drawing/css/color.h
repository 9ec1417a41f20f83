// CSS colours: names, hex, rgb(), hsl(), oklab(), oklch(), color(), their relative forms, and
// color-mix().
#pragma once

#include "base/frame.h"

// Is false if `text` is NULL or no colour.
bool fx_css_color(const char *text, FxColor *color);

// Of red, green and blue in linear light.
extern const double fx_luminance_weights[3];

// The colour's luminance, from 0 to 1, without its alpha.
double fx_color_luminance(FxColor color);
