#include "output/underlay.h"

#include <string.h>

// Up to these a pixel is left clear. A faint glow on a wrong guess would show the guess.
enum { FAINTEST_ON_EXACT = 2, FAINTEST_ON_GUESS = 10, FAINTEST_ON_UNKNOWN = 24 };

// From 0 to 15, with each value as far as can be from the one before it.
static int screen_rank(int x, int y)
{
    int crossed = x ^ y;
    return (crossed & 1) << 3 | (y & 1) << 2 | (crossed & 2) | (y & 2) >> 1;
}

// Returns the alpha with which the pixel is to be blended, or -1 if it is to be clear. Over what is
// unknown, a translucent area becomes a fine screen of stronger dots with clear gaps between them.
static int solid_alpha(int alpha, FxCertainty certainty, int x, int y)
{
    if (certainty != FX_UNKNOWN)
        return alpha > (certainty == FX_EXACT ? FAINTEST_ON_EXACT : FAINTEST_ON_GUESS) ? alpha : -1;
    enum { RANKS = 16, SPAN = 255 - 2 * FAINTEST_ON_UNKNOWN };
    int solid = MIN(RANKS, ((alpha - FAINTEST_ON_UNKNOWN) * RANKS + SPAN - 1) / SPAN);
    return screen_rank(x, y) < solid ? MIN(255, alpha * RANKS / solid) : -1;
}

static void lay_row(const FxFrame *underlay, bool covers, const FxFrame *frame, FxFrame *laid,
                    FxRect row)
{
    const uint8_t *beneath =
        fx_frame_at(underlay, 0, row.y * underlay->size.height / frame->size.height);
    const uint8_t *from = fx_frame_at(frame, row.x, row.y);
    uint8_t *to = fx_frame_at(laid, row.x, row.y);
    bool is_stretched = underlay->size.width != frame->size.width;
    for (int x = row.x; x < row.x + row.width; x++, from += 4, to += 4) {
        const uint8_t *under =
            beneath + 4 * (is_stretched ? x * underlay->size.width / frame->size.width : x);
        int alpha = covers ? from[3] : solid_alpha(from[3], under[3], x, row.y);
        if (alpha < 0) {
            memset(to, 0, 4);
            continue;
        }
        for (int c = 0; c < 3; c++)
            to[c] = (from[c] * alpha + under[c] * (255 - alpha) + 127) / 255;
        to[3] = 255;
    }
}

void fx_underlay_apply(const FxFrame *underlay, bool covers, const FxFrame *frame, FxFrame *laid)
{
    FX_EACH_RECT (rect, &frame->damage)
        for (int y = rect->y; y < rect->y + rect->height; y++)
            lay_row(underlay, covers, frame, laid, (FxRect){rect->x, y, rect->width, 1});
    FxRect whole = fx_rect_whole(frame->size);
    fx_region_clear(&laid->damage);
    laid->damage = fx_region_intersect(&frame->damage, &FX_REGION_OF(whole));
}
