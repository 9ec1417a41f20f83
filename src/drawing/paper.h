// What a drawing should lie on, judged from a small picture of it.
#pragma once

#include "drawing/xml.h"

enum { FX_SHADES = 64 };

typedef struct {
    bool has_own;
    FxColor color; // its own background, or else white or near black
    // Of the ink that would lie straight on the paper, the share in each shade from black to white.
    double ink[FX_SHADES];
    bool is_lines; // whether that ink is lines and letters, or else solid areas
    bool has_dark_letters;
} FxPaperChoice;

// Returns a document with only the shapes that could be the background of this one, which is far
// quicker to draw. Returns NULL if they cannot be drawn alone.
GBytes *fx_paper_extract_ground(xmlDoc *document);

// Whether a small picture, with premultiplied alpha, is opaque round its edge, and in what colour.
bool fx_paper_find_own(const FxFrame *sample, FxColor *color);

// Chooses from a small picture of the whole drawing, and from whether most of its text is dark.
FxPaperChoice fx_paper_choose(const FxFrame *sample, bool has_dark_letters);

// Whether the drawing has paper of its own, or reads much better on its paper than on `behind`.
bool fx_paper_is_needed(const FxPaperChoice *paper, FxColor behind);
