// Each pixel lengthens the current string with the truest symbol that the dictionary already has
// there, if any will do. Following several strings at once gains 4%, and takes half as long again.
#include "output/gif_coder.h"

#include "output/gif_lzw.h"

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

static inline int code_changed_pixel(FxLzw *lzw, int code, FxCanvas *canvas, size_t at)
{
    FxDemand demand = canvas->demands[at];
    int longer = code < 0 ? 0 : lengthen(lzw, code, canvas->palette->colors, demand);
    if (!longer) {
        longer = demand.may_stay ? FX_BLANK : demand.pick;
        if (code >= 0)
            fx_lzw_put(lzw, code, longer);
    }
    if (lzw->strings[longer].symbol != FX_BLANK)
        canvas->shown[at] = lzw->strings[longer].symbol;
    return longer;
}

// A pixel that stays can be a blank, or the entry that it already shows.
static int code_still_pixels(FxLzw *lzw, int code, const FxCanvas *canvas, size_t at, size_t end)
{
    while (at < end) {
        int longer = code < 0 ? 0 : lzw->strings[code].blank_child;
        if (!longer && code >= 0 && !canvas->erased)
            for (longer = lzw->strings[code].first_child;
                 longer && lzw->strings[longer].symbol != canvas->shown[at];)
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

void fx_gif_code(FxCanvas *canvas, FxRect part, int symbol_bits, GByteArray *output)
{
    g_autofree FxLzw *lzw = g_new0(FxLzw, 1);
    fx_lzw_start(lzw, symbol_bits, output);
    int code = -1;
    for (int y = part.y; y < part.y + part.height; y++) {
        size_t at = (size_t)y * canvas->size.width + part.x, end = at + part.width;
        while (at < end) {
            if (canvas->changed[at]) {
                code = code_changed_pixel(lzw, code, canvas, at++);
                continue;
            }
            const uint8_t *next = memchr(canvas->changed + at, 1, end - at);
            size_t still_end = next ? (size_t)(next - canvas->changed) : end;
            code = code_still_pixels(lzw, code, canvas, at, still_end);
            at = still_end;
        }
    }
    fx_lzw_put_last(lzw, code);
}
