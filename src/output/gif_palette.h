// One palette for a whole GIF, and for each colour the entries that may stand in for it.
// Colours here are 0x00BBGGRR, and distances are squared levels summed over the three channels.
#pragma once

#include "base/error.h"
#include "base/frame.h"

enum { FX_PALETTE_STEPS = 5, FX_MATCH_CACHE_BITS = 17 };

typedef struct {
    uint32_t key; // the colour, and a set bit above it
    // The nearest among the first 16, 32, 64, 128 and 256 entries, and how far each is.
    uint16_t distances[FX_PALETTE_STEPS];
    uint8_t nearest[FX_PALETTE_STEPS];
    uint8_t other, dither; // how often in 64 to take `other` in place of the very nearest
} FxMatch;

// Entry 0 is the blank. The colours of flat areas follow, and then each entry is the one farthest
// from those before it, so that any first few make a coarse palette.
typedef struct {
    uint32_t colors[256];
    int count, flat_count;
    int32_t channels[3][256];
    double axis[3]; // of length 1: the way in which the colours mostly differ
    GArray *samples;
    GArray *surprises; // borrowed: gains the colours that are far from all that were sampled
    int far;
    FxMatch *cache;
} FxPalette;

// The colours already in `surprises` count as samples.
void fx_palette_init(FxPalette *palette, GArray *surprises);
void fx_palette_clear(FxPalette *palette); // accepts a zeroed one

// Takes a scattering of the part's opaque pixels as evidence, one for every `stride`.
void fx_palette_sample(FxPalette *palette, const FxFrame *frame, FxRect part, int stride);

// Each refinement takes about a millisecond.
bool fx_palette_build(FxPalette *palette, int max_colors, int refinements, GError **error);

void fx_palette_search(const FxPalette *palette, uint32_t color, FxMatch *match);

static inline const FxMatch *fx_palette_match(const FxPalette *palette, uint32_t color)
{
    FxMatch *match = &palette->cache[color * 2654435761U >> (32 - FX_MATCH_CACHE_BITS)];
    if (match->key != (color | 1 << 24))
        fx_palette_search(palette, color, match);
    return match;
}

// The entry for a pixel: the coarsest within `limit`, since few symbols compress well. If none is,
// a dither that is tied to the position, so that it cannot flicker.
static inline uint8_t fx_match_pick(const FxMatch *match, int limit, int x, int y)
{
    static const uint8_t bayer[8][8] = {
        {0, 32, 8, 40, 2, 34, 10, 42},  {48, 16, 56, 24, 50, 18, 58, 26},
        {12, 44, 4, 36, 14, 46, 6, 38}, {60, 28, 52, 20, 62, 30, 54, 22},
        {3, 35, 11, 43, 1, 33, 9, 41},  {51, 19, 59, 27, 49, 17, 57, 25},
        {15, 47, 7, 39, 13, 45, 5, 37}, {63, 31, 55, 23, 61, 29, 53, 21}};
    int step = 0;
    for (int i = 0; i < FX_PALETTE_STEPS; i++)
        step += match->distances[i] > limit;
    if (step < FX_PALETTE_STEPS)
        return match->nearest[step];
    return bayer[y & 7][x & 7] < match->dither ? match->other : match->nearest[step - 1];
}

static inline int fx_color_distance(uint32_t a, uint32_t b)
{
    int r = (int)(a & 255) - (int)(b & 255), g = (int)(a >> 8 & 255) - (int)(b >> 8 & 255);
    int blue = (int)(a >> 16 & 255) - (int)(b >> 16 & 255);
    return r * r + g * g + blue * blue;
}

static inline uint32_t fx_color_at(const uint8_t *pixel)
{
    return pixel[0] | pixel[1] << 8 | pixel[2] << 16;
}
