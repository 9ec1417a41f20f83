// A few words in a box that just holds them.
#pragma once

#include "picture/text.h"

typedef struct {
    FxText *text; // NULL until it is set
    double width, height;
} FxWords;

// `style` has all but the box. Long words wrap.
bool fx_words_measure(FxWords *words, const FxTextParams *style, GError **error);
bool fx_words_set(FxWords *words, FxTextParams style, GError **error);

// Lays them over the frame, which has premultiplied alpha, enlarged by `scale`.
void fx_words_draw(const FxWords *words, FxFrame *frame, FxPoint corner, double scale);
