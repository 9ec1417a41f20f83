// Meets a canvas's demands in as few LZW codes as it can find.
#pragma once

#include "output/gif_canvas.h"

// Appends the image data for `part`, and updates what the canvas shows.
void fx_gif_code(FxCanvas *canvas, FxRect part, int symbol_bits, GByteArray *output);
