// GIF's LZW, with its dictionary open to view: a caller that can choose between symbols walks the
// tree of known strings for the longest one that will do.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// The blank symbol means "clear" or "as before". Having code 0, it is no string's child.
enum { FX_LZW_CODES = 4096, FX_BLANK = 0 };

typedef struct {
    uint16_t parent, symbol;
    uint16_t blank_child;          // this string and a blank, or 0
    uint16_t first_child, sibling; // a list of the other strings that lengthen it
    uint16_t blank_length;         // its length if it is all blanks, or 0
} FxLzwString;

typedef struct {
    FxLzwString strings[FX_LZW_CODES]; // by code; the first are the symbols themselves
    int symbol_bits, code_bits, next_code;

    // Unchanged pixels come in long runs, so strings of blanks are also listed by length.
    uint16_t blanks[FX_LZW_CODES];
    int longest_blank;

    uint64_t bits;
    int bit_count;
    uint8_t block[256]; // its length, and up to 255 bytes
    GByteArray *output;
} FxLzw;

// Starts an image's data in `output`. `lzw` is zeroed.
void fx_lzw_start(FxLzw *lzw, int symbol_bits, GByteArray *output);

// Writes a string. The next one must start with `next_symbol`, since the two make a new string.
void fx_lzw_put(FxLzw *lzw, int code, int next_symbol);

void fx_lzw_put_last(FxLzw *lzw, int code);
