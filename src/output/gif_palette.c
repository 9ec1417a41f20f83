#include "output/gif_palette.h"

#include <libimagequant.h>
#include <math.h>
#include <string.h>

enum {
    MAX_FLAT_COLORS = 16,
    MAX_SURPRISES = 512,
    SURPRISE_WEIGHT = 32,
    LEAST_SURPRISE = 1200, // squared levels
    FLAT_SHARE = 16,       // a colour with this fraction of the samples is a flat area's
    LEAST_DITHERED = 16,   // squared levels; a smaller error shows less than a dither would
    MAX_EVIDENCE = 8192,   // distinct colours given to libimagequant, whose time grows with them
};

void fx_palette_init(FxPalette *palette, GArray *surprises)
{
    palette->samples = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    palette->surprises = surprises;
    for (int i = 0; i < SURPRISE_WEIGHT; i++)
        g_array_append_vals(palette->samples, surprises->data, surprises->len);
    palette->count = 1;
    palette->cache = g_new0(FxMatch, 1 << FX_MATCH_CACHE_BITS);
}

void fx_palette_clear(FxPalette *palette)
{
    g_clear_pointer(&palette->samples, g_array_unref);
    g_free(palette->cache);
}

void fx_palette_sample(FxPalette *palette, const FxFrame *frame, FxRect part, int stride)
{
    for (int y = part.y; y < part.y + part.height; y++) {
        // A different start in each row, so that no thin upright line slips between the samples.
        int first = (int)(((uint32_t)y + palette->samples->len) * 2654435761U >> 12) % stride;
        for (int x = part.x + first; x < part.x + part.width; x += stride) {
            const uint8_t *pixel = fx_frame_at(frame, x, y);
            uint32_t color = fx_color_at(pixel);
            if (pixel[3])
                g_array_append_val(palette->samples, color);
        }
    }
}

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
        palette->channels[channel][index] = (int32_t)(color >> 8 * channel & 255);
}

static void add_color(FxPalette *palette, uint32_t color)
{
    for (int i = 1; i < palette->count; i++)
        if (palette->colors[i] == color)
            return;
    set_color(palette, palette->count++, color);
}

// Counts every `step`th sample. A weight is the root of the count: a thin bright line matters more
// than its area says.
static GArray *weigh_samples(FxPalette *palette, guint step)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(liq_histogram_entry));
    for (guint i = 0; i < palette->samples->len; i += step) {
        uint32_t color = g_array_index(palette->samples, uint32_t, i);
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(counts, GUINT_TO_POINTER(color)));
        if (!place) {
            liq_histogram_entry entry = {{color, color >> 8, color >> 16, 255}, 0};
            place = g_array_append_val(entries, entry)->len;
            g_hash_table_insert(counts, GUINT_TO_POINTER(color), GUINT_TO_POINTER(place));
        }
        g_array_index(entries, liq_histogram_entry, place - 1).count++;
    }
    for (guint i = 0; i < entries->len; i++) {
        liq_histogram_entry *entry = &g_array_index(entries, liq_histogram_entry, i);
        if (entry->count * step > palette->samples->len / FLAT_SHARE &&
            palette->count < MAX_FLAT_COLORS)
            add_color(palette, fx_color_at(&entry->color.r));
        entry->count = (unsigned)lround(4 * sqrt(entry->count));
    }
    return entries;
}

static bool quantise(FxPalette *palette, const GArray *entries, int max_colors)
{
    liq_attr *settings = liq_attr_create();
    liq_set_max_colors(settings, max_colors - palette->flat_count);
    liq_set_speed(settings, 7);
    liq_histogram *histogram = liq_histogram_create(settings);
    liq_result *result = NULL;
    const double as_typed = 0.5499; // the gamma at which libimagequant converts nothing
    if (liq_histogram_add_colors(histogram, settings, (liq_histogram_entry *)entries->data,
                                 (int)entries->len, as_typed) == LIQ_OK &&
        liq_histogram_quantize(histogram, settings, &result) == LIQ_OK) {
        const liq_palette *found = liq_get_palette(result);
        for (unsigned i = 0; i < found->count; i++)
            add_color(palette, fx_color_at(&found->entries[i].r));
        liq_result_destroy(result);
    }
    liq_histogram_destroy(histogram);
    liq_attr_destroy(settings);
    return result != NULL;
}

// libimagequant weighs the channels its own way. This moves each entry to the plain mean of the
// colours nearest to it, and gives an unused entry to the colour that is served worst.
static void refine(FxPalette *palette, const GArray *entries)
{
    double sums[256][4] = {0}, worst = 0;
    uint32_t worst_color = 0;
    for (guint i = 0; i < entries->len; i++) {
        const liq_histogram_entry *entry = &g_array_index(entries, liq_histogram_entry, i);
        const int32_t rgb[] = {entry->color.r, entry->color.g, entry->color.b, 1};
        int32_t nearest = rank(palette, rgb, 1, palette->count);
        double weight = (double)entry->count * entry->count; // the count itself, and not its root
        for (int c = 0; c < 4; c++)
            sums[nearest & 255][c] += weight * rgb[c];
        if (weight * (nearest >> 8) > worst) {
            worst = weight * (nearest >> 8);
            worst_color = fx_color_at(&entry->color.r);
        }
    }
    for (int i = 1 + palette->flat_count; i < palette->count; i++) {
        uint32_t mean = 0;
        for (int c = 0; c < 3 && sums[i][3] > 0; c++)
            mean |= (uint32_t)lround(sums[i][c] / sums[i][3]) << 8 * c;
        set_color(palette, i, sums[i][3] > 0 ? mean : worst_color);
    }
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

bool fx_palette_build(FxPalette *palette, int max_colors, int refinements, GError **error)
{
    g_autoptr(GArray) entries = weigh_samples(palette, 1);
    if (entries->len > 2 * MAX_EVIDENCE) {
        guint step = entries->len / MAX_EVIDENCE;
        g_array_unref(entries);
        entries = weigh_samples(palette, step);
    }
    palette->flat_count = palette->count - 1;
    bool all_fit = (int)entries->len + palette->flat_count <= max_colors;
    for (guint i = 0; all_fit && i < entries->len; i++)
        add_color(palette, fx_color_at(&g_array_index(entries, liq_histogram_entry, i).color.r));
    if (!all_fit && !quantise(palette, entries, max_colors))
        return fx_fail(error, "cannot make a palette");
    for (int round = 0; !all_fit && round < refinements; round++) {
        if (palette->count <= max_colors)
            set_color(palette, palette->count++, palette->colors[1]);
        refine(palette, entries);
    }
    if (palette->count == 1)
        add_color(palette, 0);
    order_coarse_first(palette);
    find_axis(palette);
    palette->far = LEAST_SURPRISE;
    for (guint i = 0; i < entries->len; i++) {
        liq_color color = g_array_index(entries, liq_histogram_entry, i).color;
        int32_t nearest = rank(palette, (int32_t[]){color.r, color.g, color.b}, 1, palette->count);
        palette->far = MAX(palette->far, 3 * (nearest >> 8));
    }
    return true;
}

// Mixes the nearest entry with one on the colour's other side.
static void choose_dither(const FxPalette *palette, const int32_t rgb[3], int nearest,
                          FxMatch *match)
{
    int32_t beyond[3];
    for (int c = 0; c < 3; c++)
        beyond[c] = 3 * rgb[c] - 2 * palette->channels[c][nearest];
    match->other = rank(palette, beyond, 1, palette->count) & 255;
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
    const int32_t rgb[] = {(int32_t)(color & 255), (int32_t)(color >> 8 & 255),
                           (int32_t)(color >> 16)};
    *match = (FxMatch){.key = color | 1 << 24};
    int32_t best = INT32_MAX;
    for (int step = 0; step < FX_PALETTE_STEPS; step++) {
        int32_t found = rank(palette, rgb, step ? 8 << step : 1, MIN(16 << step, palette->count));
        best = MIN(best, found);
        match->nearest[step] = best & 255;
        match->distances[step] = MIN(best >> 8, UINT16_MAX);
    }
    if (best >> 8 > palette->far && palette->surprises->len < MAX_SURPRISES)
        g_array_append_val(palette->surprises, color);
    if (best >> 8 > LEAST_DITHERED)
        choose_dither(palette, rgb, best & 255, match);
}
