#include "video/yuv.h"

#include <string.h>

// BT.709 for limited range, times 2^16. Each chroma row adds up to 0, so that greys stay grey.
enum { YR = 11966, YG = 40254, YB = 4064 };
enum { UR = -6596, UG = -22188, UB = 28784 };
enum { VR = 28784, VG = -26145, VB = -2639 };

// A pixel as one number, red lowest: a form that compilers vectorise well.
static inline uint32_t load(const uint8_t *row, size_t x)
{
    uint32_t pixel;
    memcpy(&pixel, row + 4 * x, 4);
    return GUINT32_FROM_LE(pixel);
}

static inline int32_t dot(uint32_t pixel, int32_t r, int32_t g, int32_t b)
{
    return r * (int32_t)(pixel & 255) + g * (int32_t)(pixel >> 8 & 255) +
           b * (int32_t)(pixel >> 16 & 255);
}

FX_VECTORISED static void luma_row(const uint8_t *restrict row, size_t width,
                                   uint8_t *restrict luma)
{
    for (size_t x = 0; x < width; x++)
        luma[x] = (dot(load(row, x), YR, YG, YB) + (16 << 16) + (1 << 15)) >> 16;
}

// Each sample is the mean of 2x2 pixels.
FX_VECTORISED static void chroma_row(const uint8_t *restrict upper, const uint8_t *restrict lower,
                                     size_t samples, uint8_t *restrict u, uint8_t *restrict v)
{
    const uint32_t red_blue = 0x00ff00ff, green = 0x0000ff00;
    for (size_t x = 0; x < samples; x++) {
        uint32_t p = load(upper, 2 * x), q = load(upper, 2 * x + 1);
        uint32_t s = load(lower, 2 * x), t = load(lower, 2 * x + 1);
        uint32_t both = (p & red_blue) + (q & red_blue) + (s & red_blue) + (t & red_blue);
        int32_t r = (int32_t)(both & 0xffff), b = (int32_t)(both >> 16);
        int32_t g = (int32_t)(((p & green) + (q & green) + (s & green) + (t & green)) >> 8);
        u[x] = (UR * r + UG * g + UB * b + (128 << 18) + (1 << 17)) >> 18;
        v[x] = (VR * r + VG * g + VB * b + (128 << 18) + (1 << 17)) >> 18;
    }
}

// Likewise, but each pixel counts by its alpha, so that a faint one cannot tint a solid one.
FX_VECTORISED static void weighted_chroma_row(const uint8_t *restrict upper,
                                              const uint8_t *restrict lower, size_t samples,
                                              uint8_t *restrict u, uint8_t *restrict v)
{
    for (size_t x = 0; x < samples; x++) {
        const uint32_t pixels[] = {load(upper, 2 * x), load(upper, 2 * x + 1), load(lower, 2 * x),
                                   load(lower, 2 * x + 1)};
        float total = 0, sum_u = 0, sum_v = 0;
        for (int i = 0; i < 4; i++) {
            float weight = (float)(int32_t)(pixels[i] >> 24) + 0.01F;
            total += weight;
            sum_u += weight * (float)dot(pixels[i], UR, UG, UB);
            sum_v += weight * (float)dot(pixels[i], VR, VG, VB);
        }
        u[x] = (uint8_t)(int32_t)(sum_u / (total * 65536) + 128.5F);
        v[x] = (uint8_t)(int32_t)(sum_v / (total * 65536) + 128.5F);
    }
}

FX_VECTORISED static void alpha_row(const uint8_t *restrict row, size_t width,
                                    uint8_t *restrict alpha)
{
    for (size_t x = 0; x < width; x++)
        alpha[x] = load(row, x) >> 24;
}

FX_VECTORISED static void ten_bit_row(const uint8_t *restrict row, size_t width,
                                      uint16_t *restrict y, uint16_t *restrict u,
                                      uint16_t *restrict v)
{
    for (size_t x = 0; x < width; x++) {
        uint32_t pixel = load(row, x);
        y[x] = (dot(pixel, YR, YG, YB) + (64 << 14) + (1 << 13)) >> 14;
        u[x] = (dot(pixel, UR, UG, UB) + (512 << 14) + (1 << 13)) >> 14;
        v[x] = (dot(pixel, VR, VG, VB) + (512 << 14) + (1 << 13)) >> 14;
    }
}

FX_VECTORISED static void fill_clear(const uint8_t *restrict row, size_t width, FxColor fill,
                                     uint32_t *restrict filled)
{
    uint32_t clear = fill.r | fill.g << 8 | fill.b << 16;
    for (size_t x = 0; x < width; x++)
        filled[x] = GUINT32_TO_LE(load(row, x) >> 24 ? load(row, x) : clear);
}

// Row `y` of `part` as the converters want it: `width` pixels, with the edge repeated and clear
// pixels filled. It is copied to `spare` only if it has to change.
static const uint8_t *source_row(const FxFrame *frame, FxRect part, int y, size_t width,
                                 const FxColor *fill, uint32_t *spare)
{
    const uint8_t *row = fx_frame_at(frame, part.x, MIN(y, frame->size.height - 1));
    if (!fill && width == (size_t)part.width)
        return row;
    if (fill)
        fill_clear(row, part.width, *fill, spare);
    else
        memcpy(spare, row, (size_t)4 * part.width);
    for (size_t x = part.width; x < width; x++)
        spare[x] = spare[x - 1];
    return (const uint8_t *)spare;
}

static void *plane_at(const AVFrame *picture, int plane, size_t offset, int y)
{
    return picture->data[plane] + (size_t)y * picture->linesize[plane] + offset;
}

// The part, with any of the picture's padding that lies beyond it.
static FxRect with_padding(const FxFrame *frame, FxRect part, const AVFrame *picture)
{
    if (part.x + part.width == frame->size.width)
        part.width = picture->width - part.x;
    if (part.y + part.height == frame->size.height)
        part.height = picture->height - part.y;
    return part;
}

static void convert_420(const FxFrame *frame, FxRect part, const FxColor *fill, AVFrame *picture)
{
    FxRect padded = with_padding(frame, part, picture);
    int end = padded.y + padded.height;
    size_t width = padded.width, samples = (width + 1) / 2;
    g_autofree uint32_t *spare = g_new(uint32_t, 4 * samples);
    for (int y = part.y; y < end; y += 2) {
        const uint8_t *rows[2];
        for (int i = 0; i < 2; i++) {
            rows[i] = source_row(frame, part, y + i, 2 * samples, fill, spare + 2 * samples * i);
            if (y + i < end)
                luma_row(rows[i], width, plane_at(picture, 0, part.x, y + i));
            if (y + i < end && fill)
                alpha_row(rows[i], width, plane_at(picture, 3, part.x, y + i));
        }
        (fill ? weighted_chroma_row : chroma_row)(rows[0], rows[1], samples,
                                                  plane_at(picture, 1, part.x / 2, y / 2),
                                                  plane_at(picture, 2, part.x / 2, y / 2));
    }
}

static void convert_444(const FxFrame *frame, FxRect part, const FxColor *fill, AVFrame *picture)
{
    FxRect padded = with_padding(frame, part, picture);
    g_autofree uint32_t *spare = g_new0(uint32_t, padded.width);
    size_t offset = sizeof(uint16_t) * part.x;
    for (int y = part.y; y < part.y + padded.height; y++) {
        const uint8_t *row = source_row(frame, part, y, padded.width, fill, spare);
        ten_bit_row(row, padded.width, plane_at(picture, 0, offset, y),
                    plane_at(picture, 1, offset, y), plane_at(picture, 2, offset, y));
        uint16_t *alpha = fill ? plane_at(picture, 3, offset, y) : NULL;
        for (size_t x = 0; alpha && x < (size_t)padded.width; x++)
            alpha[x] = row[4 * x + 3] << 2 | row[4 * x + 3] >> 6;
    }
}

static void convert_rgb32(const FxFrame *frame, FxRect part, AVFrame *picture)
{
    for (int y = part.y; y < part.y + part.height; y++) {
        const uint8_t *row = fx_frame_at(frame, part.x, y);
        uint32_t *argb = plane_at(picture, 0, sizeof(uint32_t) * part.x, y);
        for (size_t x = 0; x < (size_t)part.width; x++) {
            uint32_t abgr = load(row, x);
            argb[x] = (abgr & 0xff00ff00) | (abgr & 255) << 16 | (abgr >> 16 & 255);
        }
    }
}

void fx_yuv_convert(const FxFrame *frame, FxRect part, FxColor fill, AVFrame *picture)
{
    const FxColor *fill_if_alpha = picture->data[3] ? &fill : NULL;
    if (picture->format == AV_PIX_FMT_YUV420P || picture->format == AV_PIX_FMT_YUVA420P)
        convert_420(frame, part, fill_if_alpha, picture);
    else if (picture->format == AV_PIX_FMT_YUV444P10 || picture->format == AV_PIX_FMT_YUVA444P10)
        convert_444(frame, part, fill_if_alpha, picture);
    else
        convert_rgb32(frame, part, picture);
}
