// Shapes as coverage, from which the land of maps and globes is made.
#pragma once

#include "geo/trace.h"

#include <cairo.h>

typedef struct {
    const FxLand *land;
    FxProjection projection;
    FxGeoBounds bounds;
    cairo_matrix_t to_mask;    // from the projection's picture
    double tolerance;          // in the mask's pixels, as are the widths
    double fill;               // the opacity of areas
    double coast, coast_width; // that of their edges
    double line, line_width;   // that of lines and points
} FxLandMask;

// Returns a new surface of 8-bit alpha.
cairo_surface_t *fx_land_mask_draw(const FxLandMask *mask, FxSize size);
