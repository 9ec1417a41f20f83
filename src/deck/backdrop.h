// What lies beneath a mark. Backgrounds, pictures and simple shapes are painted; for the rest, such
// as words, charts and whatever is animated, it is enough to know where they are.
#pragma once

#include "deck/deck.h"
#include "output/underlay.h"

typedef struct {
    FxColor color;         // its mean
    FxCertainty certainty; // the least of any pixel
    double unknown_share;
    FxFrame *underlay; // or NULL if it is exactly `color` all over
} FxBackdrop;

// Paints it in a frame of `size`. A mark on a layout or a master is looked at on each page that
// shows it. With `skips_pictures` it is quick, and only tells rightly whether there is an underlay.
// Any thread may call this.
FxBackdrop fx_backdrop_paint(const FxDeck *deck, const FxMark *mark, FxSize size,
                             bool skips_pictures);
void fx_backdrop_clear(FxBackdrop *backdrop);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxBackdrop, fx_backdrop_clear)
