// A plot's labels and legend as pixels, side by side in one picture.
#pragma once

#include "plot/lettering.h"

typedef struct {
    FxFrame *pixels; // with premultiplied alpha; NULL if there is nothing to show
    FxRect *rects;   // where each label is, and then the legend; a clear pixel lies round each
} FxSprites;

// Draws them enlarged by `scale`.
FxSprites fx_sprites_create(const FxLettering *lettering, const FxPlot *plot, double scale);
void fx_sprites_clear(FxSprites *sprites); // accepts a zeroed one
