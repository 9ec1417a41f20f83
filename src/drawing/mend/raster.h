// Images of pixels, in the forms that every librsvg can read.
#pragma once

#include "drawing/source.h"

#include <cairo.h>

// Returns a data: address of the surface as a PNG.
char *fx_raster_surface_address(cairo_surface_t *surface);

// Returns the image as a data: address of a PNG or a JPEG, and sets its size. Returns NULL if it is
// damaged, is no image or is past the limit of pixels.
char *fx_raster_address(const FxDrawingSource *source, GBytes *bytes, FxSize *size);
