// Lets cairo draw in a frame.
#pragma once

#include "base/frame.h"

#include <cairo.h>

// Returns a context that draws in `frame`, which must be clear.
cairo_t *fx_canvas_open(FxFrame *frame);

// Destroys the context, and leaves its frame as RGBA with premultiplied alpha.
void fx_canvas_close(cairo_t *cairo, FxFrame *frame);

void fx_canvas_use_color(cairo_t *cairo, FxColor color, double opacity);

// Adds a box with round corners to the path, which must be empty.
void fx_canvas_trace_plate(cairo_t *cairo, FxBox plate, double radius);
