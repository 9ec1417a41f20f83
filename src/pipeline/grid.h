// The layout of a contact sheet: pictures in rows, each with a label beneath it.
#pragma once

#include "base/frame.h"

// Lengths are in pixels. Cells are numbered from 0, in reading order.
typedef struct {
    int count, columns;
    FxSize picture;
    FxSize label; // is at least as wide as the picture, which is centred above it
    int margin;   // on each side of a cell
} FxGrid;

FxSize fx_grid_size(const FxGrid *grid);
FxRect fx_grid_picture(const FxGrid *grid, int cell);
FxRect fx_grid_label(const FxGrid *grid, int cell);
