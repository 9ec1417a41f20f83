#include "picture/resample.h"

#include <math.h>
#include <string.h>

typedef float Pixel __attribute__((vector_size(16), aligned(4))); // premultiplied, 0 to 255

typedef struct {
    double start, length;
} Span;

// How the pixels along one side of the result are mixed from the source's.
typedef struct {
    int start, count; // the pixels of the result that the picture touches
    int taps;         // how many of the source's make each of them
    int *first;       // for each, the first of those
    float *weights;   // and for each, `taps` weights
} Filter;

static void clear_filter(Filter *filter)
{
    g_free(filter->first);
    g_free(filter->weights);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Filter, clear_filter)

// Keys' cubic, as sharp as swscale's, so that a part looks like the whole.
static double cubic(double distance)
{
    const double a = -0.6, d = fabs(distance);
    if (d < 1)
        return ((a + 2) * d - (a + 3)) * d * d + 1;
    return d < 2 ? a * (d - 1) * (d - 2) * (d - 2) : 0;
}

static Filter create_filter(Span from, int source_pixels, Span to, int result_pixels)
{
    int lowest = MIN((int)from.start, source_pixels - 1);
    int highest = MIN((int)ceil(from.start + from.length), source_pixels) - 1;
    double step = from.length / to.length, stretch = MAX(step, 1);
    int reach = (int)ceil(4 * stretch);
    Filter filter = {.start = (int)CLAMP(floor(to.start), 0, result_pixels),
                     .taps = MIN(reach, highest - lowest + 1)};
    filter.count = (int)CLAMP(ceil(to.start + to.length), 0, result_pixels) - filter.start;
    filter.first = g_new0(int, filter.count);
    filter.weights = g_new0(float, (size_t)filter.count *filter.taps);

    for (int i = 0; i < filter.count; i++) {
        double left = filter.start + i;
        double centre = from.start + (left + 0.5 - to.start) * step - 0.5;
        int nearest = (int)floor(centre - 2 * stretch) + 1;
        filter.first[i] = CLAMP(nearest, lowest, highest + 1 - filter.taps);
        float *weights = filter.weights + (size_t)i * filter.taps;
        double sum = 0;
        for (int at = nearest; at < nearest + reach; at++) {
            double weight = cubic((at - centre) / stretch);
            weights[CLAMP(at, lowest, highest) - filter.first[i]] += (float)weight;
            sum += weight;
        }
        double covered = MIN(left + 1, to.start + to.length) - MAX(left, to.start);
        for (int tap = 0; tap < filter.taps; tap++)
            weights[tap] *= (float)(covered / sum);
    }
    return filter;
}

// `sums` holds a row of each channel in turn, which suits vector instructions.
FX_VECTORISED static void add_row(float *restrict sums, const uint8_t *restrict row, size_t width,
                                  float weight)
{
    for (size_t x = 0; x < width; x++) {
        uint32_t rgba;
        memcpy(&rgba, row + 4 * x, 4);
        rgba = GUINT32_FROM_LE(rgba);
        float alpha = (float)(int)(rgba >> 24) * weight, share = alpha * (1.0F / 255);
        sums[x] += (float)(int)(rgba & 0xff) * share;
        sums[width + x] += (float)(int)(rgba >> 8 & 0xff) * share;
        sums[2 * width + x] += (float)(int)(rgba >> 16 & 0xff) * share;
        sums[3 * width + x] += alpha;
    }
}

FX_VECTORISED static void interleave(float *restrict pixels, const float *restrict sums,
                                     size_t width)
{
    for (size_t x = 0; x < width; x++)
        for (size_t channel = 0; channel < 4; channel++)
            pixels[4 * x + channel] = sums[channel * width + x];
}

// `row` starts at the first pixel that the filter reads.
FX_VECTORISED static void scale_row(Pixel *restrict scaled, const Pixel *restrict row,
                                    const Filter *filter)
{
    const float *weight = filter->weights;
    enum { ENLARGING_TAPS = 4 };
    for (int x = 0; x < filter->count && filter->taps == ENLARGING_TAPS; x++, weight += 4) {
        const Pixel *source = row + (filter->first[x] - filter->first[0]);
        scaled[x] = source[0] * weight[0] + source[1] * weight[1] + source[2] * weight[2] +
                    source[3] * weight[3];
    }
    for (int x = 0; x < filter->count && filter->taps != ENLARGING_TAPS; x++) {
        const Pixel *source = row + (filter->first[x] - filter->first[0]);
        Pixel sum = {0};
        for (int tap = 0; tap < filter->taps; tap++)
            sum += source[tap] * *weight++;
        scaled[x] = sum;
    }
}

FX_VECTORISED static void store_row(uint8_t *restrict bytes, const float *restrict pixels,
                                    size_t width)
{
    for (size_t i = 0; i < 4 * width; i++) {
        float rounded = pixels[i] + 0.5F;
        int level = (int)rounded;
        bytes[i] = (uint8_t)CLAMP(level, 0, 255);
    }
    // The filter can overshoot.
    for (size_t x = 0; x < width; x++) {
        uint32_t rgba;
        memcpy(&rgba, bytes + 4 * x, 4);
        rgba = GUINT32_FROM_LE(rgba);
        uint32_t alpha = rgba >> 24;
        rgba = GUINT32_TO_LE(MIN(rgba & 0xff, alpha) | MIN(rgba >> 8 & 0xff, alpha) << 8 |
                             MIN(rgba >> 16 & 0xff, alpha) << 16 | alpha << 24);
        memcpy(bytes + 4 * x, &rgba, 4);
    }
}

FxFrame *fx_resample(const FxFrame *picture, FxBox from, FxBox to, FxSize size)
{
    FxFrame *frame = fx_frame_create(size);
    g_auto(Filter) across =
        create_filter((Span){.start = from.x, .length = from.width}, picture->size.width,
                      (Span){.start = to.x, .length = to.width}, size.width);
    g_auto(Filter) down =
        create_filter((Span){.start = from.y, .length = from.height}, picture->size.height,
                      (Span){.start = to.y, .length = to.height}, size.height);
    if (across.count <= 0)
        return frame;

    size_t width = across.first[across.count - 1] + across.taps - across.first[0];
    g_autofree float *sums = g_new(float, 4 * width);
    g_autofree Pixel *row = g_new(Pixel, width);
    g_autofree Pixel *scaled = g_new0(Pixel, across.count);
    const float *weight = down.weights;
    for (int y = 0; y < down.count; y++) {
        memset(sums, 0, 4 * width * sizeof *sums);
        for (int tap = 0; tap < down.taps; tap++)
            add_row(sums, fx_frame_at(picture, across.first[0], down.first[y] + tap), width,
                    *weight++);
        interleave((float *)row, sums, width);
        scale_row(scaled, row, &across);
        store_row(fx_frame_at(frame, across.start, down.start + y), (float *)scaled, across.count);
    }
    return frame;
}
