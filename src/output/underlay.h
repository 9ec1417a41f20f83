// Lays transparent frames on a picture of what will lie beneath them. Each pixel comes out solid or
// clear, so that a GIF shows no halo, and a video is a true copy of a picture that is exact.
#pragma once

#include "base/frame.h"

// What the alpha of an underlay's pixel says of its colour.
typedef enum {
    FX_UNKNOWN = 0,   // there is detail that it lacks, such as words, which must show through
    FX_GUESSED = 128, // it is near
    FX_EXACT = 255,
} FxCertainty;

// Brings `laid` up to date where `frame` has damage, and gives it the same damage. The underlay is
// stretched to their size. With `covers`, no pixel is left clear.
void fx_underlay_apply(const FxFrame *underlay, bool covers, const FxFrame *frame, FxFrame *laid);
