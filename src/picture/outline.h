// Outlines as curves that never turn back, across or down, which is what a shader can fill quickly.
#pragma once

#include "base/frame.h"

#include <cairo.h>
#include <glib.h>
#include <stdbool.h>

// A quadratic Bezier curve that starts where the one before it ends.
typedef struct {
    FxPoint control, end;
    bool is_move; // it draws nothing, and starts a contour at `end`
} FxCurve;

// Returns an array of FxCurve whose closed contours stray from `path` by at most `tolerance`.
GArray *fx_outline_from_path(const cairo_path_t *path, double tolerance);
