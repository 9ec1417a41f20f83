// Meets a canvas's demands in as few LZW codes as it can find.
#pragma once

#include "gif/canvas.h"

// The palette is stored with 2 to the power of this many entries.
int fx_gif_symbol_bits(const FxPalette *palette);

// Appends the image data for `part`, and updates what the canvas shows.
void fx_gif_code(FxCanvas *canvas, const FxPalette *palette, FxRect part, GByteArray *output);
