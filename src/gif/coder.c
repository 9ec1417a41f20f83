// Each pixel lengthens the current string with the truest symbol that the dictionary already has
// there, if any will do. Following several strings at once gains 4%, and takes half as long again.
#include "gif/coder.h"

#include "gif/lzw.h"

#include <string.h>

// The string that lengthens `code` by one acceptable symbol, or 0.
static inline int lengthen(const FxLzw *lzw, int code, const uint32_t *colors, FxDemand demand)
{
    if (demand.may_stay && lzw->strings[code].blank_child)
        return lzw->strings[code].blank_child;
    int best = 0, least = demand.limit + 1;
    for (int child = lzw->strings[code].first_child; child; child = lzw->strings[child].sibling) {
        int symbol = lzw->strings[child].symbol;
        if (symbol == demand.pick)
            return child;
        int distance = fx_color_distance(colors[symbol], demand.aim);
        best = distance < least ? child : best;
        least = MIN(distance, least);
    }
    return best;
}

// Each takes the current string's code, which is -1 at first, and returns it as it then is.

static inline int code_due_pixel(FxLzw *lzw, int code, FxCanvas *canvas, const uint32_t *colors,
                                 size_t at)
{
    FxDemand demand = canvas->demands[at];
    int longer = code < 0 ? 0 : lengthen(lzw, code, colors, demand);
    if (!longer) {
        longer = demand.may_stay ? FX_BLANK : demand.pick;
        if (code >= 0)
            fx_lzw_put(lzw, code, longer);
    }
    if (lzw->strings[longer].symbol != FX_BLANK) {
        canvas->shown[at] = FX_OPAQUE | colors[lzw->strings[longer].symbol];
        canvas->demands[at].may_stay = false;
    }
    return longer;
}

// A pixel that stays can be a blank, or an entry of the colour that it already shows.
static int code_still_pixels(FxLzw *lzw, int code, const FxCanvas *canvas, const uint32_t *colors,
                             size_t at, size_t end)
{
    while (at < end) {
        int blanks = code < 0 ? 0 : lzw->strings[code].blank_length;
        if (blanks > 0 && blanks < lzw->longest_blank) {
            int more = (int)MIN(end - at, (size_t)(lzw->longest_blank - blanks));
            code = lzw->blanks[blanks + more];
            at += more;
            continue;
        }
        int longer = code < 0 ? 0 : lzw->strings[code].blank_child;
        if (!longer && code >= 0 && !canvas->erased)
            for (longer = lzw->strings[code].first_child;
                 longer && (FX_OPAQUE | colors[lzw->strings[longer].symbol]) != canvas->shown[at];)
                longer = lzw->strings[longer].sibling;
        if (longer) {
            code = longer;
            at++;
            continue;
        }
        if (code >= 0)
            fx_lzw_put(lzw, code, FX_BLANK);
        int length = (int)MIN(end - at, (size_t)lzw->longest_blank);
        code = lzw->blanks[length];
        at += length;
    }
    return code;
}

int fx_gif_symbol_bits(const FxPalette *palette)
{
    return MAX(2, (int)g_bit_storage(palette->count - 1));
}

void fx_gif_code(FxCanvas *canvas, const FxPalette *palette, FxRect part, GByteArray *output)
{
    g_autofree FxLzw *lzw = g_new0(FxLzw, 1);
    fx_lzw_start(lzw, fx_gif_symbol_bits(palette), output);
    int code = -1;
    for (int y = part.y; y < part.y + part.height; y++) {
        size_t at = (size_t)y * canvas->size.width + part.x, end = at + part.width;
        while (at < end) {
            if (canvas->due[at]) {
                code = code_due_pixel(lzw, code, canvas, palette->colors, at++);
                continue;
            }
            const uint8_t *next = memchr(canvas->due + at, 1, end - at);
            size_t still_end = next ? (size_t)(next - canvas->due) : end;
            code = code_still_pixels(lzw, code, canvas, palette->colors, at, still_end);
            at = still_end;
        }
    }
    fx_lzw_put_last(lzw, code);
}
