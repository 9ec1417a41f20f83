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

FxFingerprint fx_fingerprint_take(const FxFrame *frame, bool transparent)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose_signs);

    FxFingerprint print = {0};
    XXH128_hash_t hash = XXH3_128bits(frame->pixels, fx_frame_bytes(frame));
    g_snprintf(print.hash, sizeof print.hash, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);

    size_t size = (size_t)4 * frame->size.width;
    uint8_t premultiplied[LONGEST_ROW];
    for (int y = 0; y < frame->size.height; y++) {
        const uint8_t *row = fx_frame_at(frame, 0, y);
        if (transparent) {
            premultiply(row, size, premultiplied);
            row = premultiplied;
        }
        uint64_t shuffle = scramble(y, 1);
        int32_t lanes[SUMS] = {0};
        add_row(row, signs + shuffle % SIGN_STARTS, size, lanes);
        for (size_t lane = 0; lane < SUMS; lane++)
            print.sums[(lane + (shuffle >> 32)) % SUMS] += lanes[lane];
        print.detail += count_detail(row, size);
    }
    for (int i = 0; i < SUMS; i++)
        print.sums[i] %= 1 << FX_SIGNATURE_BITS;
    return print;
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
