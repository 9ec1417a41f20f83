// Scaling a picture into a box.
#pragma once

#include "picture/image.h"

// How a picture lies when it is fitted to a box and centred.
typedef struct {
    FxRect place; // all of the picture, in the box's pixels; it may overhang
    FxRect to;    // the part of `place` that is in the box
    FxRect from;  // the same part, in the picture's pixels
} FxFitting;

FxFitting fx_fit_find(FxSize picture, FxSize box, FxFit fit);

// The same for a copy of the picture that has another size, keeping its place.
FxFitting fx_fit_other_size(FxFitting fitting, FxSize picture);

// Returns a new frame of size `box`, with premultiplied alpha. That of `picture` is straight.
FxFrame *fx_fit_draw(const FxFrame *picture, FxFitting fitting, FxSize box, GError **error);
