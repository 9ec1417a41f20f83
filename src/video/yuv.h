// RGBA to what video encoders take. YUV is BT.709 with limited range.
#pragma once

#include "base/frame.h"

#include <libavutil/frame.h>

// Converts part of a frame, which starts at even coordinates, into the same place in `picture`.
// Any room that `picture` has beyond the frame is filled by repeating the edge.
// Clear pixels take the colour `fill`: left black, they would bleed a dark fringe into the edges.
void fx_yuv_convert(const FxFrame *frame, FxRect part, FxColor fill, AVFrame *picture);
