// GIF's LZW coder, for a caller that can choose between symbols: it asks which ones would
// lengthen the current string, and so cost nothing.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { FX_LZW_CODES = 4096 };

typedef struct {
    uint16_t longer[256][FX_LZW_CODES]; // by symbol and string: that string and symbol, or 0
    uint16_t *added[FX_LZW_CODES];      // by code: its place in `longer`
    int string;                         // the current one's code; -1 before the first symbol
    int symbol_bits, code_bits, next_code;

    // Unchanged pixels come in long runs of one symbol, whose codes are also listed by length.
    int blank, longest_blank;
    uint16_t blanks[FX_LZW_CODES];

    uint64_t bits;
    int bit_count;
    uint8_t block[256]; // its length, and up to 255 bytes
    GByteArray *output;
} FxLzw;

// Starts an image's data in `output`. `lzw` is zeroed, or has been used before.
void fx_lzw_start(FxLzw *lzw, int symbol_bits, int blank, GByteArray *output);
void fx_lzw_finish(FxLzw *lzw);

// Lengthens the current string by `symbol`, if the dictionary has that string.
static inline bool fx_lzw_extend(FxLzw *lzw, int symbol)
{
    int code = lzw->string < 0 ? 0 : lzw->longer[symbol][lzw->string];
    if (code)
        lzw->string = code;
    return code != 0;
}

// Writes the current string, which `symbol` does not extend, and starts another with `symbol`.
void fx_lzw_break(FxLzw *lzw, int symbol);

// Just after a break with the blank symbol: takes up to `count` more blanks at once.
// Returns how many.
int fx_lzw_skip_blanks(FxLzw *lzw, int count);
