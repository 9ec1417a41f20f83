// A set of a frame's FX_TILE-pixel squares.
#pragma once

#include "base/frame.h"

typedef struct {
    FxSize frame, grid;
    bool *marked; // row by row
} FxTiles;

FxTiles fx_tiles_create(FxSize frame);
void fx_tiles_clear(FxTiles *tiles);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxTiles, fx_tiles_clear)

// Marks every tile that the region, which lies within the frame, touches.
void fx_tiles_mark(FxTiles *tiles, const FxRegion *region);
// The same for a box that is grown by `margin`. Returns whether any of that is in the frame.
bool fx_tiles_mark_box(FxTiles *tiles, FxBox box, double margin);

// Marks those that are marked in `more`, which is of the same frame.
void fx_tiles_add(FxTiles *tiles, const FxTiles *more);
void fx_tiles_mark_all(FxTiles *tiles);
void fx_tiles_reset(FxTiles *tiles);

// Returns a new region with the marked tiles, as few rectangles.
FxRegion fx_tiles_region(const FxTiles *tiles);
