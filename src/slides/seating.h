// What a mark's place on its slide asks of the loop: its size, its background and its colours.
#pragma once

#include "deck/backdrop.h"
#include "scene/request.h"

// The frame for a mark when the deck is shown on `screen`.
FxSize fx_seating_size(const FxDeck *deck, const FxMark *mark, FxSize screen);

// The largest frame of the mark's proportions within `room`.
FxSize fx_seating_size_within(const FxMark *mark, FxSize room);

// Gives the request its surroundings. The frame has this size, whatever the request says.
void fx_seating_apply(FxRequest *request, const FxDeck *deck, const FxMark *mark, FxSize size,
                      const FxBackdrop *backdrop);
