// What a drawing should lie on, judged from a small picture of it.
#pragma once

#include "base/frame.h"

enum { FX_SHADES = 64 };

typedef struct {
    bool has_own;
    FxColor color; // its own background, or else white or near black
    // Of the ink that would lie straight on the paper, the share in each shade from black to white.
    double ink[FX_SHADES];
    bool is_lines; // whether that ink is lines and letters, or else solid areas
} FxPaperChoice;

// `sample` has premultiplied alpha.
FxPaperChoice fx_paper_choose(const FxFrame *sample);

// Whether the drawing has paper of its own, or reads much better on its paper than on `behind`.
bool fx_paper_is_needed(const FxPaperChoice *paper, FxColor behind);
