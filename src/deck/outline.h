// The outline of a shape.
#pragma once

#include "deck/deck.h"

#include <cairo.h>

// Makes it the path, for a shape of this size at the origin. Of the many preset shapes only the
// commonest are known; for another the path is its box, and the result is false.
bool fx_outline_trace(cairo_t *cairo, FxDeckShape shape, double width, double height);
