// The words in a shape.
#pragma once

#include "deck/deck.h"

// Returns them with a newline for each break. Is "" for a shape that has none.
char *fx_text_of_shape(const xmlNode *element);

// A generous guess at the part of a shape of this size that its words cover, which may reach
// outside it. Setting them exactly would take the deck's fonts.
FxBox fx_text_extent(FxDeckShape shape, double width, double height);
