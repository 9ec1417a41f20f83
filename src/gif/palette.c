#include "gif/palette.h"

#include <libimagequant.h>
#include <math.h>

enum {
    MAX_FLAT_COLORS = 15,
    CORNERS = 8,          // of the colour cube
    FLAT_ROOM = 8,        // entries of a carried palette that only flat areas may have
    MOST_RETURNING = 192, // entries of any other, for pixels' first colours
    LEAST_ROOM = 8,       // entries that those colours leave to the others
    FLAT_SHARE = 16,      // a colour with this fraction of the samples is a flat area's
    LEAST_DITHERED = 16,  // squared levels; a smaller error shows less than a dither would
    LEAST_REACH = 48,     // squared levels; nor is a smaller one worth an entry of its own
    OUTLIER_SHARE = 20,   // of the entries, which are held back for colours that few pixels have
};

#define CHANNELS(color)                                                                            \
    fx_color_channel(color, 0), fx_color_channel(color, 1), fx_color_channel(color, 2)

// The nearest entry from `first` to before `end`: its distance, with its index in the low byte.
FX_VECTORISED static int32_t rank(const FxPalette *palette, const int32_t rgb[3], int first,
                                  int end)
{
    int32_t least = INT32_MAX;
    for (int i = first; i < end; i++) {
        int32_t r = palette->channels[0][i] - rgb[0], g = palette->channels[1][i] - rgb[1];
        int32_t b = palette->channels[2][i] - rgb[2];
        least = MIN(least, (r * r + g * g + b * b) << 8 | i);
    }
    return least;
}

static void set_color(FxPalette *palette, int index, uint32_t color)
{
    palette->colors[index] = color;
    for (int channel = 0; channel < 3; channel++)
        palette->channels[channel][index] = fx_color_channel(color, channel);
}

static void add_color(FxPalette *palette, uint32_t color)
{
    for (int i = 1; i < palette->count; i++)
        if (palette->colors[i] == color)
            return;
    set_color(palette, palette->count++, color);
}

static const FxColorCount *count_at(const GArray *counts, guint index)
{
    return &g_array_index(counts, FxColorCount, index);
}

// Here and below, `most` is the number of colours at which the palette is full.
static void add_claims(FxPalette *palette, const FxEvidence *evidence, FxClaim claim, int most)
{
    g_autoptr(GArray) counts = fx_evidence_count_claims(evidence, claim);
    for (guint i = 0; i < counts->len && palette->count <= most; i++)
        add_color(palette, count_at(counts, i)->color);
}

static void add_flat_color(FxPalette *palette, uint32_t color, int most)
{
    if (palette->count <= most)
        add_color(palette, color);
    for (int i = palette->flat_count + 1; i < palette->count; i++) {
        if (palette->colors[i] != color)
            continue;
        set_color(palette, i, palette->colors[++palette->flat_count]);
        set_color(palette, palette->flat_count, color);
    }
}

static void add_flat_colors(FxPalette *palette, const GArray *counts, const FxPalette *flat_from,
                            int most)
{
    for (int i = 1; flat_from && i <= flat_from->flat_count; i++)
        add_flat_color(palette, flat_from->colors[i], most);
    unsigned total = 0;
    for (guint i = 0; i < counts->len; i++)
        total += count_at(counts, i)->count;
    for (guint i = 0; i < counts->len && palette->flat_count < MAX_FLAT_COLORS; i++)
        if (count_at(counts, i)->count > total / FLAT_SHARE)
            add_flat_color(palette, count_at(counts, i)->color, most);
}

// The corners alone can be mixed to any colour. The points between them make less noise of it.
static void add_lattice(FxPalette *palette, int most)
{
    static const uint32_t levels[] = {0, 255, 128};
    for (int i = 0; i < CORNERS; i++)
        add_color(palette, levels[i % 2] | levels[i / 2 % 2] << 8 | levels[i / 4] << 16);
    for (int i = 0; i < 27 && palette->count <= most; i++)
        add_color(palette, levels[i % 3] | levels[i / 3 % 3] << 8 | levels[i / 9] << 16);
}

static int gap_to(const FxPalette *palette, uint32_t color)
{
    return rank(palette, (int32_t[]){CHANNELS(color)}, 1, palette->count) >> 8;
}

// For those that are too small to stand out in the samples.
static void serve_flat_areas(FxPalette *palette, const FxEvidence *evidence, int most)
{
    g_autoptr(GArray) counts = fx_evidence_count_claims(evidence, FX_CLAIM_FLAT);
    for (guint i = 0; i < counts->len && palette->count <= most; i++)
        if (gap_to(palette, count_at(counts, i)->color) > FX_FLAT_REACH)
            add_color(palette, count_at(counts, i)->color);
}

// A weight is the root of the count: a thin bright line matters more than its area says.
static bool quantise(FxPalette *palette, const GArray *counts, int colors)
{
    g_autofree liq_histogram_entry *entries = g_new(liq_histogram_entry, counts->len);
    for (guint i = 0; i < counts->len; i++)
        entries[i] =
            (liq_histogram_entry){.color = {CHANNELS(count_at(counts, i)->color), 255},
                                  .count = (unsigned)lround(4 * sqrt(count_at(counts, i)->count))};
    liq_attr *settings = liq_attr_create();
    liq_set_max_colors(settings, colors);
    liq_set_speed(settings, 7);
    liq_histogram *histogram = liq_histogram_create(settings);
    liq_result *result = NULL;
    const double as_typed = 0.5499; // the gamma at which libimagequant converts nothing
    if (liq_histogram_add_colors(histogram, settings, entries, (int)counts->len, as_typed) ==
            LIQ_OK &&
        liq_histogram_quantize(histogram, settings, &result) == LIQ_OK) {
        const liq_palette *found = liq_get_palette(result);
        for (const liq_color *each = found->entries; each < found->entries + found->count; each++)
            add_color(palette, each->r | each->g << 8 | each->b << 16);
        liq_result_destroy(result);
    }
    liq_histogram_destroy(histogram);
    liq_attr_destroy(settings);
    return result != NULL;
}

// libimagequant weighs the channels its own way. This moves each entry from `first` on to the plain
// mean of the colours nearest to it, and drops those that none is nearest to.
static void refine(FxPalette *palette, const GArray *counts, int first)
{
    double sums[256][4] = {0};
    for (guint i = 0; i < counts->len; i++) {
        const int32_t rgb[] = {CHANNELS(count_at(counts, i)->color), 1};
        int nearest = fx_palette_nearest(palette, rgb);
        for (int c = 0; c < 4; c++)
            sums[nearest][c] += (double)count_at(counts, i)->count * rgb[c];
    }
    int end = palette->count;
    palette->count = first;
    for (int i = first; i < end; i++) {
        if (sums[i][3] == 0)
            continue;
        uint32_t mean = 0;
        for (int c = 0; c < 3; c++)
            mean |= (uint32_t)lround(sums[i][c] / sums[i][3]) << 8 * c;
        add_color(palette, mean);
    }
}

// Gives each spare entry to the colour that is served worst, and finds the palette's reach. Any
// colour that is plainly wrong goes before one that is slightly wrong in many pixels.
static void serve_outliers(FxPalette *palette, const GArray *counts, int colors)
{
    g_autofree int *gaps = g_new(int, counts->len + 1);
    for (guint i = 0; i < counts->len; i++)
        gaps[i] = gap_to(palette, count_at(counts, i)->color);
    while (palette->count <= colors) {
        double greatest_need = 0;
        uint32_t neediest = 0;
        for (guint i = 0; i < counts->len; i++) {
            double need = gaps[i] * (gaps[i] > LEAST_REACH ? 1e9 : count_at(counts, i)->count);
            if (need > greatest_need) {
                greatest_need = need;
                neediest = count_at(counts, i)->color;
            }
        }
        if (greatest_need == 0)
            break;
        add_color(palette, neediest);
        for (guint i = 0; i < counts->len; i++)
            gaps[i] = MIN(gaps[i], fx_color_distance(count_at(counts, i)->color, neediest));
    }
    palette->reach = LEAST_REACH;
    for (guint i = 0; i < counts->len; i++)
        palette->reach = MAX(palette->reach, gaps[i]);
}

static void order_coarse_first(FxPalette *palette)
{
    int gaps[256]; // from each entry to the nearest that is already placed
    for (int i = 0; i < 256; i++)
        gaps[i] = INT_MAX;
    for (int place = 1; place < palette->count; place++) {
        int farthest = place;
        for (int i = place; place > palette->flat_count && i < palette->count; i++)
            farthest = gaps[i] > gaps[farthest] ? i : farthest;
        uint32_t color = palette->colors[farthest];
        palette->colors[farthest] = palette->colors[place];
        gaps[farthest] = gaps[place];
        set_color(palette, place, color);
        for (int i = place; i < palette->count; i++)
            gaps[i] = MIN(gaps[i], fx_color_distance(palette->colors[i], color));
    }
}

static void find_axis(FxPalette *palette)
{
    double sum[3] = {0};
    for (int i = 2; i < palette->count; i++) {
        int32_t step[3];
        for (int c = 0; c < 3; c++)
            step[c] = palette->channels[c][i] - palette->channels[c][i - 1];
        for (int c = 0; c < 3; c++)
            sum[c] += step[0] + step[1] + step[2] < 0 ? -step[c] : step[c];
    }
    double length = sqrt(sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2]);
    for (int c = 0; c < 3; c++)
        palette->axis[c] = sum[c] / MAX(length, 1);
}

FxPalette *fx_palette_create(const FxEvidence *evidence, FxPaletteParams params, GError **error)
{
    g_autoptr(FxPalette) palette = g_rc_box_new0(FxPalette);
    palette->count = 1;
    g_autoptr(GArray) counts = fx_evidence_count_samples(evidence);
    int most_with_flat = FX_PALETTE_COLORS - (params.carried ? CORNERS : 0);
    int most = most_with_flat - (params.carried ? FLAT_ROOM : 0);
    add_claims(palette, evidence, FX_CLAIM_STILL, FX_PALETTE_COLORS);
    add_flat_colors(palette, counts, params.flat_from, most_with_flat);
    palette->has_lattice = params.lattice;
    if (params.lattice)
        add_lattice(palette, most);
    int returning = params.carried ? most : palette->count - 1 + MOST_RETURNING;
    add_claims(palette, evidence, FX_CLAIM_RETURNING, MIN(returning, most - LEAST_ROOM));

    int fixed = palette->count - 1;
    int colors = fixed + CLAMP((FX_PALETTE_COLORS - fixed) / 2, LEAST_ROOM, 32);
    colors = CLAMP(colors, params.colors, most);
    int room = colors - fixed;
    if (room > 1 && (int)counts->len > room) {
        if (!quantise(palette, counts, room - room / OUTLIER_SHARE)) {
            fx_fail(error, "cannot make a palette");
            return NULL;
        }
        for (int round = 0; round < params.refinements; round++)
            refine(palette, counts, 1 + fixed);
    }
    serve_outliers(palette, counts, colors);
    serve_flat_areas(palette, evidence, MIN(colors + FLAT_ROOM, most_with_flat));
    if (palette->count == 1)
        add_color(palette, 0);
    order_coarse_first(palette);
    find_axis(palette);
    palette->cache = g_new0(FxMatch, 1 << FX_MATCH_CACHE_BITS);
    return g_steal_pointer(&palette);
}

FxPalette *fx_palette_ref(FxPalette *palette)
{
    return g_rc_box_acquire(palette);
}

static void clear(gpointer palette)
{
    g_free(((FxPalette *)palette)->cache);
}

void fx_palette_unref(FxPalette *palette)
{
    if (palette)
        g_rc_box_release_full(palette, clear);
}

int fx_palette_nearest(const FxPalette *palette, const int32_t rgb[3])
{
    return rank(palette, rgb, 1, palette->count) & 255;
}

// Mixes the nearest entry with one on the colour's other side.
static void choose_dither(const FxPalette *palette, const int32_t rgb[3], int nearest,
                          FxMatch *match)
{
    int32_t beyond[3];
    for (int c = 0; c < 3; c++)
        beyond[c] = 3 * rgb[c] - 2 * palette->channels[c][nearest];
    match->other = fx_palette_nearest(palette, beyond);
    int along = 0, length = 0;
    for (int c = 0; c < 3; c++) {
        int step = palette->channels[c][match->other] - palette->channels[c][nearest];
        along += (rgb[c] - palette->channels[c][nearest]) * step;
        length += step * step;
    }
    match->dither = length ? CLAMP(64 * along / length, 0, 32) : 0;
}

void fx_palette_search(const FxPalette *palette, uint32_t color, FxMatch *match)
{
    const int32_t rgb[] = {CHANNELS(color)};
    *match = (FxMatch){.key = color | 1 << 24};
    int32_t best = INT32_MAX;
    for (int step = 0; step < FX_PALETTE_STEPS; step++) {
        int32_t found = rank(palette, rgb, step ? 8 << step : 1, MIN(16 << step, palette->count));
        best = MIN(best, found);
        match->nearest[step] = best & 255;
        match->distances[step] = MIN(best >> 8, UINT16_MAX);
    }
    if (best >> 8 > LEAST_DITHERED)
        choose_dither(palette, rgb, best & 255, match);
}
