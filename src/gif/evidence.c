#include "gif/evidence.h"

enum {
    SAMPLES_IN_FRAME = 24000,
    MOST_COLORS = 8192, // libimagequant's time grows with the distinct colours that it is given
};

FxEvidence fx_evidence_create(void)
{
    FxEvidence evidence = {.samples = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                           .rare = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                           .seen = g_new0(bool, FX_EVIDENCE_CELLS)};
    for (int claim = 0; claim < FX_CLAIMS; claim++)
        evidence.claims[claim] = g_hash_table_new(NULL, NULL);
    return evidence;
}

void fx_evidence_clear(FxEvidence *evidence)
{
    g_clear_pointer(&evidence->samples, g_array_unref);
    g_clear_pointer(&evidence->rare, g_array_unref);
    g_clear_pointer(&evidence->seen, g_free);
    for (int claim = 0; claim < FX_CLAIMS; claim++)
        g_clear_pointer(&evidence->claims[claim], g_hash_table_unref);
}

int fx_evidence_stride(int pixels)
{
    return 1 + pixels / SAMPLES_IN_FRAME;
}

void fx_evidence_add(FxEvidence *evidence, const uint32_t *pixels, int count, int stride)
{
    for (int x = 0; x < count; x++) {
        uint32_t color = pixels[x] & FX_COLOR_MASK;
        uint32_t cell = (color >> 3 & 31) | (color >> 6 & 31 << 5) | (color >> 9 & 31 << 10);
        if (!evidence->seen[cell] && pixels[x] >> 24) {
            evidence->seen[cell] = true;
            g_array_append_val(evidence->rare, color);
        }
    }
    // A different start in each row, so that the samples do not line up with a pattern.
    int first = (int)(++evidence->rows * 2654435761U >> 12) % stride;
    for (int x = first; x < count; x += stride) {
        uint32_t color = pixels[x] & FX_COLOR_MASK;
        if (pixels[x] >> 24)
            g_array_append_val(evidence->samples, color);
    }
}

static void tally(GHashTable *counts, uint32_t color)
{
    unsigned count = 1 + GPOINTER_TO_UINT(g_hash_table_lookup(counts, GUINT_TO_POINTER(color)));
    g_hash_table_insert(counts, GUINT_TO_POINTER(color), GUINT_TO_POINTER(count));
}

void fx_evidence_claim(FxEvidence *evidence, FxClaim claim, uint32_t color)
{
    tally(evidence->claims[claim], color & FX_COLOR_MASK);
}

static int commonest_first(const void *first, const void *second)
{
    const FxColorCount *a = first, *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return (int)a->color - (int)b->color;
}

static GArray *list_counts(GHashTable *counts)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(FxColorCount));
    GHashTableIter each;
    g_hash_table_iter_init(&each, counts);
    for (gpointer color, count; g_hash_table_iter_next(&each, &color, &count);) {
        FxColorCount entry = {.color = GPOINTER_TO_UINT(color), .count = GPOINTER_TO_UINT(count)};
        g_array_append_val(list, entry);
    }
    g_array_sort(list, commonest_first);
    return list;
}

static void tally_every(GHashTable *counts, const GArray *colors, guint step)
{
    for (guint i = 0; i < colors->len; i += step)
        tally(counts, g_array_index(colors, uint32_t, i));
}

GArray *fx_evidence_count_samples(const FxEvidence *evidence)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    tally_every(counts, evidence->samples, 1);
    guint step = g_hash_table_size(counts) / MOST_COLORS;
    if (step > 1) {
        g_hash_table_remove_all(counts);
        tally_every(counts, evidence->samples, step);
    }
    tally_every(counts, evidence->rare, 1);
    return list_counts(counts);
}

GArray *fx_evidence_count_claims(const FxEvidence *evidence, FxClaim claim)
{
    return list_counts(evidence->claims[claim]);
}
