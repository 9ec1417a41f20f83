// What a shape or a background is filled with, after inheritance and the theme's styles.
#pragma once

#include "deck/deck.h"

typedef struct {
    const xmlNode *element;   // solidFill, gradFill, blipFill or pattFill; NULL for no fill
    const xmlNode *reference; // that chose it from the theme's styles, or NULL; see color.h
    const FxDeckPart *part;   // that holds it, and so leads to its picture
} FxFill;

// Is no fill if the page leaves its background to the program, which makes it white.
FxFill fx_fill_of_background(const FxPage *page);

FxFill fx_fill_of_shape(FxDeckShape shape);

// The width of the line round a shape, in EMU, or 0 if it has none.
double fx_shape_line_width(FxDeckShape shape);

// How far a shadow, a glow or the like may reach beyond the shape, in EMU.
double fx_shape_effect_reach(FxDeckShape shape);
