// Scaling any part of a picture by any amount, which swscale cannot: it starts and ends on whole
// pixels of the source, and its steps are too coarse for a deep zoom.
#pragma once

#include "base/frame.h"

// Returns a new frame of `size`, with premultiplied alpha, in which the area `from` of `picture`,
// whose alpha is straight, is stretched over `to`. Only what shows in the frame is computed.
FxFrame *fx_resample(const FxFrame *picture, FxBox from, FxBox to, FxSize size);
