// Measures what a coded frame really shows, block by block, and mends the blocks that are wrong.
// A block's offset is how many levels its mean colour is from the wanted one, in the worst channel.
#pragma once

#include "gif/canvas.h"

// Brings the canvas's errors up to date, and returns the greatest offset, or more if part of
// a block is far off.
int fx_blocks_measure(FxCanvas *canvas);

// Turns what was coded into exact demands on `palette`, and dithers again each block whose offset
// is over `bound`. Those blocks are added to `part`, which must then be coded once more. Returns
// the greatest offset that is left: a palette with a lattice leaves less than 16.
int fx_blocks_mend(FxCanvas *canvas, const FxPalette *palette, int bound, FxRect *part);
