// Stored manifests depend on every constant here; man/fxrender-fxhash.5 gives the method.
#include "manifest/fingerprint.h"

#include "base/limits.h"

#include <libavutil/intreadwrite.h>
#include <pthread.h>
#include <string.h>
#include <xxhash.h>

enum { SUMS = FX_SIGNATURE_SUMS, SIGN_STARTS = 1 << 13, LONGEST_ROW = 4 * FX_MAX_SIDE };

static int16_t signs[SIGN_STARTS + LONGEST_ROW];

static uint64_t scramble(uint32_t number, int seed)
{
    return XXH3_64bits_withSeed(&(uint32_t){GUINT32_TO_LE(number)}, 4, seed);
}

static void choose_signs(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        signs[i] = scramble(i, 0) & 1 ? 1 : -1;
}

FX_VECTORISED static void add_row(const uint8_t *restrict row, const int16_t *restrict sign,
                                  size_t size, int32_t *restrict lanes)
{
    enum { BLOCK = 128 * SUMS }; // as many samples as 16-bit sums can take
    for (size_t start = 0; start < size; start += BLOCK) {
        int16_t partial[SUMS] = {0};
        size_t at = start, end = MIN(size, start + BLOCK);
        for (; at + SUMS <= end; at += SUMS)
#pragma GCC unroll 1
            for (size_t lane = 0; lane < SUMS; lane++)
                partial[lane] = (int16_t)(partial[lane] + row[at + lane] * sign[at + lane]);
        for (size_t lane = 0; lane < SUMS; lane++)
            lanes[lane] += partial[lane] + (at + lane < end ? row[at + lane] * sign[at + lane] : 0);
    }
}

FX_VECTORISED static int count_detail(const uint8_t *row, size_t size)
{
    uint16_t count = 0; // a row has at most 32,768 samples
    for (size_t i = 4; i < size; i++)
        count += row[i] != row[i - 4];
    return count;
}

FX_VECTORISED static void premultiply(const uint8_t *restrict row, size_t size,
                                      uint8_t *restrict to)
{
    for (size_t i = 0; i < size; i += 4) {
        for (size_t c = 0; c < 3; c++)
            to[i + c] = (uint16_t)(row[i + c] * row[i + 3] + 127) / 255;
        to[i + 3] = row[i + 3];
    }
}

typedef struct {
    int32_t lanes[SUMS];
    int detail;
    bool is_known;
} Row;

struct FxFingerprinter {
    bool transparent;
    Row *rows;
    FxFingerprint latest;
};

FxFingerprinter *fx_fingerprinter_create(FxSize size, bool transparent)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose_signs);
    FxFingerprinter *printer = g_new0(FxFingerprinter, 1);
    *printer = (FxFingerprinter){.transparent = transparent, .rows = g_new0(Row, size.height)};
    return printer;
}

void fx_fingerprinter_destroy(FxFingerprinter *printer)
{
    if (!printer)
        return;
    g_free(printer->rows);
    g_free(printer);
}

static Row sum_row(const FxFrame *frame, int y, bool transparent)
{
    size_t size = (size_t)4 * frame->size.width;
    uint8_t premultiplied[LONGEST_ROW];
    const uint8_t *samples = fx_frame_at(frame, 0, y);
    if (transparent) {
        premultiply(samples, size, premultiplied);
        samples = premultiplied;
    }
    Row row = {.detail = count_detail(samples, size), .is_known = true};
    add_row(samples, signs + scramble(y, 1) % SIGN_STARTS, size, row.lanes);
    return row;
}

FxFingerprint fx_fingerprinter_take(FxFingerprinter *printer, const FxFrame *frame)
{
    const FxRegion *damage = &frame->damage;
    if (damage->count == 0 && printer->latest.hash[0])
        return printer->latest;
    FX_EACH_RECT (rect, damage)
        for (int y = rect->y; y < rect->y + rect->height; y++)
            printer->rows[y].is_known = false;

    FxFingerprint print = {0};
    XXH128_hash_t hash = XXH3_128bits(frame->pixels, fx_frame_bytes(frame));
    g_snprintf(print.hash, sizeof print.hash, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    for (int y = 0; y < frame->size.height; y++) {
        Row *row = &printer->rows[y];
        if (!row->is_known)
            *row = sum_row(frame, y, printer->transparent);
        uint64_t turn = scramble(y, 1) >> 32;
        for (size_t lane = 0; lane < SUMS; lane++)
            print.sums[(lane + turn) % SUMS] += row->lanes[lane];
        print.detail += row->detail;
    }
    for (int i = 0; i < SUMS; i++)
        print.sums[i] %= 1 << FX_SIGNATURE_BITS;
    return printer->latest = print;
}

double fx_fingerprint_distance(const FxFingerprint *a, const FxFingerprint *b)
{
    const uint32_t wrap = 1 << FX_SIGNATURE_BITS;
    double distance = 0;
    for (int i = 0; i < SUMS; i++) {
        uint32_t up = (a->sums[i] - b->sums[i]) % wrap;
        double step = MIN(up, wrap - up);
        distance += step * step;
    }
    return distance;
}

char *fx_fingerprint_to_text(const FxFingerprint *print)
{
    uint8_t packed[3 * SUMS];
    for (size_t i = 0; i < SUMS; i++)
        AV_WB24(packed + 3 * i, print->sums[i]);
    g_autofree char *sums = g_base64_encode(packed, sizeof packed);
    return g_strdup_printf("%s %" PRId64 " %s", print->hash, print->detail, sums);
}

bool fx_fingerprint_parse(const char *text, FxFingerprint *print)
{
    g_auto(GStrv) fields = g_strsplit(text, " ", 4);
    if (g_strv_length(fields) != 3 || strspn(fields[0], "0123456789abcdef") != 32 ||
        fields[0][32] ||
        !g_ascii_string_to_signed(fields[1], 10, 0, G_MAXINT, &print->detail, NULL))
        return false;
    size_t size;
    g_autofree uint8_t *packed = g_base64_decode(fields[2], &size);
    if (size != (size_t)3 * SUMS)
        return false;
    g_strlcpy(print->hash, fields[0], sizeof print->hash);
    for (size_t i = 0; i < SUMS; i++)
        print->sums[i] = AV_RB24(packed + 3 * i);
    return true;
}
