#include "output/gif_palette.h"

#include <libimagequant.h>
#include <math.h>
#include <string.h>

enum {
    MAX_FLAT_COLORS = 16,
    FLAT_SHARE = 16,     // a colour with this fraction of the samples is a flat area's
    LEAST_DITHERED = 16, // squared levels; a smaller error shows less than a dither would
    MAX_EVIDENCE = 8192, // distinct colours given to libimagequant, whose time grows with them
};

void fx_palette_init(FxPalette *palette)
{
    palette->samples = g_array_new(FALSE, FALSE, sizeof(uint32_t));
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

static void add_color(FxPalette *palette, uint32_t color)
{
    for (int i = 0; i < palette->count; i++)
        if (palette->colors[i] == color)
            return;
    for (int channel = 0; channel < 3; channel++)
        palette->channels[channel][palette->count] = (int32_t)(color >> 8 * channel & 255);
    palette->colors[palette->count++] = color;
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
    liq_set_max_colors(settings, max_colors - palette->count);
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

bool fx_palette_build(FxPalette *palette, int max_colors, int tolerance, GError **error)
{
    palette->tolerance = tolerance;
    g_autoptr(GArray) entries = weigh_samples(palette, 1);
    if (entries->len > 2 * MAX_EVIDENCE) {
        guint step = entries->len / MAX_EVIDENCE;
        g_array_unref(entries);
        entries = weigh_samples(palette, step);
    }
    palette->flat_count = palette->count;
    if ((int)entries->len > max_colors)
        return quantise(palette, entries, max_colors) || fx_fail(error, "cannot make a palette");
    for (guint i = 0; i < entries->len; i++)
        add_color(palette, fx_color_at(&g_array_index(entries, liq_histogram_entry, i).color.r));
    if (palette->count == 0)
        add_color(palette, 0);
    return true;
}

// Each rank is an entry's squared distance, with its index in the low byte. Returns the least.
FX_VECTORISED static int32_t rank(const FxPalette *restrict palette, const int32_t rgb[3],
                                  int32_t *restrict ranks)
{
    int32_t least = INT32_MAX;
    for (int i = 0; i < palette->count; i++) {
        int32_t r = palette->channels[0][i] - rgb[0], g = palette->channels[1][i] - rgb[1];
        int32_t b = palette->channels[2][i] - rgb[2];
        ranks[i] = (r * r + g * g + b * b) << 8 | i;
        least = MIN(least, ranks[i]);
    }
    return least;
}

FX_VECTORISED static int32_t next_rank(const int32_t *ranks, int count, int32_t after)
{
    uint32_t least = INT32_MAX; // ranks up to `after` wrap round to more than this
    for (int i = 0; i < count; i++)
        least = MIN(least, (uint32_t)(ranks[i] - after - 1));
    return least == INT32_MAX ? INT32_MAX : (int32_t)least + after + 1;
}

// Mixes the nearest entry with one on the colour's other side.
static void choose_dither(const FxPalette *palette, const int32_t rgb[3], FxMatch *match)
{
    int32_t beyond[3], ranks[256];
    for (int c = 0; c < 3; c++)
        beyond[c] = 3 * rgb[c] - 2 * palette->channels[c][match->choices[0]];
    match->choices[1] = rank(palette, beyond, ranks) & 255;
    int along = 0, length = 0;
    for (int c = 0; c < 3; c++) {
        int nearest = palette->channels[c][match->choices[0]];
        int step = palette->channels[c][match->choices[1]] - nearest;
        along += (rgb[c] - nearest) * step;
        length += step * step;
    }
    match->dither = length ? CLAMP(64 * along / length, 0, 32) : 0;
}

void fx_palette_search(const FxPalette *palette, uint32_t color, FxMatch *match)
{
    const int32_t rgb[] = {(int32_t)(color & 255), (int32_t)(color >> 8 & 255),
                           (int32_t)(color >> 16)};
    int32_t ranks[256];
    int32_t choice = rank(palette, rgb, ranks);
    int distance = choice >> 8;
    *match = (FxMatch){color | 1 << 24, .count = 1, .choices = {choice & 255}};
    if (distance == 0 && match->choices[0] < palette->flat_count)
        return; // anything less than exact would leave a trail

    match->allowed = MIN(MAX(distance, palette->tolerance), UINT16_MAX);
    if (distance > MAX(palette->tolerance, LEAST_DITHERED))
        choose_dither(palette, rgb, match);
    while (distance <= palette->tolerance && match->count < FX_MATCH_CHOICES) {
        choice = next_rank(ranks, palette->count, choice);
        distance = choice >> 8;
        if (distance <= palette->tolerance)
            match->choices[match->count++] = choice & 255;
    }
}
