#include "output/gif_lzw.h"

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
    for (int code = clear_code(lzw) + 2; code < lzw->next_code; code++)
        *lzw->added[code] = 0;
    lzw->next_code = clear_code(lzw) + 2;
    lzw->code_bits = lzw->symbol_bits + 1;
    lzw->longest_blank = 1;
    lzw->blanks[1] = lzw->blank;
}

void fx_lzw_start(FxLzw *lzw, int symbol_bits, int blank, GByteArray *output)
{
    lzw->symbol_bits = symbol_bits;
    lzw->blank = blank;
    lzw->output = g_byte_array_append(output, &(uint8_t){symbol_bits}, 1);
    lzw->string = -1;
    forget_strings(lzw);
    put_bits(lzw, clear_code(lzw), lzw->code_bits);
}

// The decoder adds a string for each code that it reads, and widens its codes when they run out.
static void put_string(FxLzw *lzw)
{
    put_bits(lzw, lzw->string, lzw->code_bits);
    if (lzw->next_code == 1 << lzw->code_bits && lzw->next_code < FX_LZW_CODES)
        lzw->code_bits++;
}

void fx_lzw_break(FxLzw *lzw, int symbol)
{
    if (lzw->string >= 0) {
        put_string(lzw);
        if (lzw->next_code == FX_LZW_CODES) {
            put_bits(lzw, clear_code(lzw), lzw->code_bits);
            forget_strings(lzw);
        } else {
            if (symbol == lzw->blank && lzw->string == lzw->blanks[lzw->longest_blank])
                lzw->blanks[++lzw->longest_blank] = lzw->next_code;
            lzw->added[lzw->next_code] = &lzw->longer[symbol][lzw->string];
            lzw->longer[symbol][lzw->string] = lzw->next_code++;
        }
    }
    lzw->string = symbol;
}

int fx_lzw_skip_blanks(FxLzw *lzw, int count)
{
    int length = MIN(1 + count, lzw->longest_blank);
    lzw->string = lzw->blanks[length];
    return length - 1;
}

void fx_lzw_finish(FxLzw *lzw)
{
    put_string(lzw);
    put_bits(lzw, clear_code(lzw) + 1, lzw->code_bits);
    put_bits(lzw, 0, (8 - lzw->bit_count) % 8);
    if (lzw->block[0])
        flush_block(lzw);
    flush_block(lzw); // an empty block ends the image
}
