#include "gif/lzw.h"

static int clear_code(const FxLzw *lzw)
{
    return 1 << lzw->symbol_bits;
}

static void flush_block(FxLzw *lzw)
{
    g_byte_array_append(lzw->output, lzw->block, 1 + lzw->block[0]);
    lzw->block[0] = 0;
}

static void put_bits(FxLzw *lzw, int value, int count)
{
    lzw->bits |= (uint64_t)value << lzw->bit_count;
    for (lzw->bit_count += count; lzw->bit_count >= 8; lzw->bit_count -= 8) {
        lzw->block[++lzw->block[0]] = lzw->bits & 255;
        lzw->bits >>= 8;
        if (lzw->block[0] == 255)
            flush_block(lzw);
    }
}

static void forget_strings(FxLzw *lzw)
{
    put_bits(lzw, clear_code(lzw), lzw->code_bits);
    for (int symbol = 0; symbol < clear_code(lzw); symbol++)
        lzw->strings[symbol] = (FxLzwString){.symbol = symbol};
    lzw->next_code = clear_code(lzw) + 2;
    lzw->code_bits = lzw->symbol_bits + 1;
    lzw->longest_blank = 1;
    lzw->blanks[1] = FX_BLANK;
    lzw->strings[FX_BLANK].blank_length = 1;
}

void fx_lzw_start(FxLzw *lzw, int symbol_bits, GByteArray *output)
{
    lzw->output = g_byte_array_append(output, &(uint8_t){symbol_bits}, 1);
    lzw->symbol_bits = symbol_bits;
    lzw->code_bits = symbol_bits + 1;
    forget_strings(lzw);
}

// The decoder adds a string for each code that it reads, and widens its codes when they run out.
static void put_code(FxLzw *lzw, int code)
{
    put_bits(lzw, code, lzw->code_bits);
    if (lzw->next_code == 1 << lzw->code_bits && lzw->next_code < FX_LZW_CODES)
        lzw->code_bits++;
}

void fx_lzw_put(FxLzw *lzw, int code, int next_symbol)
{
    put_code(lzw, code);
    if (lzw->next_code == FX_LZW_CODES) {
        forget_strings(lzw);
        return;
    }
    FxLzwString *parent = &lzw->strings[code];
    int added = lzw->next_code++;
    lzw->strings[added] = (FxLzwString){.parent = code, .symbol = next_symbol};
    if (next_symbol != FX_BLANK) {
        lzw->strings[added].sibling = parent->first_child;
        parent->first_child = added;
    } else if (!parent->blank_child) {
        parent->blank_child = added;
        if (code == lzw->blanks[lzw->longest_blank]) {
            lzw->blanks[++lzw->longest_blank] = added;
            lzw->strings[added].blank_length = lzw->longest_blank;
        }
    }
}

void fx_lzw_put_last(FxLzw *lzw, int code)
{
    put_code(lzw, code);
    put_bits(lzw, clear_code(lzw) + 1, lzw->code_bits);
    put_bits(lzw, 0, (8 - lzw->bit_count) % 8);
    if (lzw->block[0])
        flush_block(lzw);
    flush_block(lzw); // an empty block ends the image
}
