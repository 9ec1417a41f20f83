// Where an effect draws, and where it moves, at one moment. Its reach_now() and motion_reach() are
// asked once for each cell, a square that is half as wide as a tile.
#pragma once

#include "gl/surface.h"
#include "render/tiles.h"

typedef struct {
    FxTiles candidates; // the tiles that can change at all
    FxTiles moving;     // those that did at the last moment that was surveyed
    FxRect cells;       // round the candidates
    FxSurface surface;  // a pixel for each of those cells
    FxFrame *answers;   // as read from it
} FxActivity;

// `candidates` is made of whole tiles, and is not empty.
bool fx_activity_init(FxActivity *activity, const FxRegion *candidates, FxSize frame,
                      GError **error);
// Accepts a zeroed one.
void fx_activity_clear(FxActivity *activity);

// Runs the current program, which is shaders/runtime/activity.glsl and whose fx_corner is at
// `corner`. Marks the tiles in which the effect may now differ from the last survey.
void fx_activity_survey(FxActivity *activity, GLint corner, FxTiles *changed);

// Runs the current program on those cells of the region in which the effect now draws. The region
// is made of whole candidates.
void fx_activity_shade(const FxActivity *activity, const FxRegion *region);
