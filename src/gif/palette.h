// The colours of a GIF's frame, and for any other colour the entries that may stand in for it.
#pragma once

#include "base/error.h"
#include "gif/evidence.h"

enum {
    FX_PALETTE_COLORS = 255,
    FX_FLAT_REACH = 12, // how far a flat area may miss its colour, however coarse the palette is
    FX_PALETTE_STEPS = 5,
    FX_MATCH_CACHE_BITS = 17
};

typedef struct {
    uint32_t key; // the colour, and a set bit above it
    // The nearest among the first 16, 32, 64, 128 and 256 entries, and how far each is.
    uint16_t distances[FX_PALETTE_STEPS];
    uint8_t nearest[FX_PALETTE_STEPS];
    uint8_t other, dither; // how often in 64 to take `other` in place of the very nearest
} FxMatch;

// Entry 0 is the blank. The colours of flat areas follow, and then each entry is the one farthest
// from those before it, so that any first few make a coarse palette.
typedef struct FxPalette {
    uint32_t colors[256];
    int count, flat_count;
    int32_t channels[3][256];
    double axis[3]; // of length 1: the way in which the colours mostly differ
    int reach;      // no colour of its evidence is farther than this from an entry
    bool has_lattice;
    FxMatch *cache;
} FxPalette;

typedef struct {
    int colors;      // how many to aim for
    int refinements; // each takes about a millisecond
    bool lattice;    // adds colours from all over the cube's surface, which can be mixed to any
    bool carried;    // the next palette will have to hold whichever of its colours come to rest
    const FxPalette *flat_from; // if not NULL, the colours of its flat areas are included
} FxPaletteParams;

// A palette is reference-counted, for use on one thread. Claims may take it past the number aimed
// for; the other colours then get half of the entries that are left, so that a later one has some.
// Every still colour is granted. Those must all come from one palette that was `carried`, which
// leaves room for the corners of a lattice.
FxPalette *fx_palette_create(const FxEvidence *evidence, FxPaletteParams params, GError **error);
FxPalette *fx_palette_ref(FxPalette *palette);
void fx_palette_unref(FxPalette *palette);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxPalette, fx_palette_unref)

// The entry nearest to a colour whose channels may lie up to 1000 outside the range of a byte.
int fx_palette_nearest(const FxPalette *palette, const int32_t rgb[3]);

void fx_palette_search(const FxPalette *palette, uint32_t color, FxMatch *match);

// Where in the cache a colour's match is kept, if it is.
static inline FxMatch *fx_palette_slot(const FxPalette *palette, uint32_t color)
{
    return &palette->cache[color * 2654435761U >> (32 - FX_MATCH_CACHE_BITS)];
}

static inline const FxMatch *fx_palette_match(const FxPalette *palette, uint32_t color)
{
    FxMatch *match = fx_palette_slot(palette, color);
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

// The entry nearest to a pixel's colour.
static inline int fx_palette_entry(const FxPalette *palette, uint32_t pixel)
{
    return fx_palette_match(palette, pixel & FX_COLOR_MASK)->nearest[FX_PALETTE_STEPS - 1];
}
