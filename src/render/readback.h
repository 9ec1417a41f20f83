// Brings the frames off the GPU, and finds each one's damage. Nothing else sets that.
#pragma once

#include "render/renderer.h"
#include "render/tiles.h"

typedef struct {
    FxSize size;
    FxFrame *frames[FX_FRAMES_IN_FLIGHT]; // used in turn
    FxTiles stale[FX_FRAMES_IN_FLIGHT];   // where each lags behind the latest
    int taken;
} FxReadback;

// Accepts a zeroed one.
void fx_readback_clear(FxReadback *readback);

// Reads the next frame from the bound surface, which has changed only in `drawn` since the last.
// Its damage is where it really differs from that one, or all of it if it `starts` a clip.
const FxFrame *fx_readback_take(FxReadback *readback, const FxRegion *drawn, bool starts);
