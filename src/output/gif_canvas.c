#include "output/gif_canvas.h"

#include <libavutil/common.h>
#include <math.h>
#include <string.h>

enum {
    EDGE_SHARE = 32,  // of an edge's contrast, as a distance, that its pixels may be off by
    STEEP_FACTOR = 4, // times the tolerance of a gentle slope
    MEASURED_PIXELS = 4096,
    COLOR = 0xffffff,
    RECHECK = 1 << 24, // cleared in a wanted alpha, so that the pixel counts as changed next time
};

void fx_canvas_init(FxCanvas *canvas, FxSize size, const FxPalette *palette, bool erased)
{
    size_t count = (size_t)size.width * size.height;
    *canvas = (FxCanvas){size,
                         palette,
                         erased,
                         g_new0(uint32_t, count),
                         g_malloc0(count),
                         g_malloc0(count),
                         g_new(FxDemand, count),
                         g_new(uint16_t, size.width)};
}

void fx_canvas_clear(FxCanvas *canvas)
{
    g_free(canvas->wanted);
    g_free(canvas->shown);
    g_free(canvas->changed);
    g_free(canvas->demands);
    g_free(canvas->limits);
}

static const uint32_t *frame_row(const FxFrame *frame, int y)
{
    return (const uint32_t *)fx_frame_at(frame, 0, CLAMP(y, 0, frame->size.height - 1));
}

FX_VECTORISED static void find_changes(const uint32_t *restrict now,
                                       const uint32_t *restrict before, bool erased, size_t count,
                                       uint8_t *restrict changed)
{
    for (size_t x = 0; x < count; x++) {
        uint32_t pixel = GUINT32_FROM_LE(now[x]);
        changed[x] = pixel >> 24 && (erased || pixel != before[x]);
    }
}

// Bands on a steep slope are too narrow to see. A larger error hides on an edge, but only while
// that edge moves: a still one is looked at for longer.
// `now` has a pixel to spare on each side.
FX_VECTORISED static void allow_for_edges(const uint32_t *now, const uint32_t *above,
                                          const uint32_t *below, const uint32_t *before,
                                          ptrdiff_t count, FxTolerance tolerance,
                                          uint16_t *restrict limits)
{
    for (ptrdiff_t x = 0; x < count; x++) {
        int across = fx_color_distance(GUINT32_FROM_LE(now[x - 1]), GUINT32_FROM_LE(now[x + 1]));
        int down = fx_color_distance(GUINT32_FROM_LE(above[x]), GUINT32_FROM_LE(below[x]));
        int in_time = fx_color_distance(GUINT32_FROM_LE(now[x]), before[x]);
        int contrast = MAX(across, down);
        limits[x] = tolerance.smooth + MIN(2 * contrast, (STEEP_FACTOR - 1) * tolerance.smooth) +
                    MIN(MIN(contrast, 8 * in_time) / EDGE_SHARE, tolerance.edge);
    }
}

static void find_limits(FxCanvas *canvas, const FxFrame *frame, int y, int first, int end,
                        FxTolerance tolerance)
{
    canvas->limits[first] = canvas->limits[end - 1] = tolerance.smooth;
    first = MAX(first, 1);
    end = MIN(end, frame->size.width - 1);
    allow_for_edges(frame_row(frame, y) + first, frame_row(frame, y - 1) + first,
                    frame_row(frame, y + 1) + first,
                    canvas->wanted + (size_t)y * frame->size.width + first, end - first, tolerance,
                    canvas->limits + first);
}

static bool is_flat_color(const FxPalette *palette, uint32_t color)
{
    for (int i = 1; i <= palette->flat_count; i++)
        if (palette->colors[i] == color)
            return true;
    return false;
}

// Coarse entries would draw a gentle slope as bands. Aiming a little high in some rows and low in
// others blurs the bands' edges, and unlike other dithers leaves the runs that LZW lives on.
static void find_row_dither(const FxPalette *palette, int y, int tolerance, int offsets[3])
{
    static const double pattern[] = {-7, 5, -3, 1, -5, 7, -1, 3};
    double size = pattern[y % 8] / 8 * sqrt(tolerance) * 0.5;
    for (int c = 0; c < 3; c++)
        offsets[c] = (int)lround(size * palette->axis[c]);
}

static uint32_t add_offsets(uint32_t color, const int offsets[3])
{
    uint32_t sum = 0;
    for (int c = 0; c < 3; c++)
        sum |= av_clip_uint8((int)(color >> 8 * c & 255) + offsets[c]) << 8 * c;
    return sum;
}

static FxDemand make_demand(const FxPalette *palette, uint32_t aim, int shown, int limit, int x,
                            int y)
{
    if (shown && fx_color_distance(palette->colors[shown], aim) <= limit)
        return (FxDemand){aim, limit, shown, true};
    uint8_t pick = fx_match_pick(fx_palette_match(palette, aim), limit / 2, x, y);
    return (FxDemand){aim, limit, pick, pick == shown};
}

static FxRect demand_row(FxCanvas *canvas, const FxFrame *frame, FxRect part, int y,
                         FxTolerance tolerance)
{
    size_t row = (size_t)y * frame->size.width;
    const uint32_t *now = frame_row(frame, y);
    uint8_t *changed = canvas->changed + row;
    find_changes(now + part.x, canvas->wanted + row + part.x, canvas->erased, part.width,
                 changed + part.x);
    const uint8_t *first = memchr(changed + part.x, 1, part.width);
    if (!first)
        return (FxRect){0};
    int start = (int)(first - changed);
    int end = (int)((const uint8_t *)memrchr(first, 1, part.x + part.width - start) - changed) + 1;
    find_limits(canvas, frame, y, start, end, tolerance);

    int offsets[3];
    find_row_dither(canvas->palette, y, tolerance.smooth, offsets);

    int left = end, right = start;
    for (int x = start; x < end; x++) {
        if (!changed[x])
            continue;
        uint32_t pixel = GUINT32_FROM_LE(now[x]);
        // Anything less than exact on a flat area would be left behind as a trail.
        bool flat = is_flat_color(canvas->palette, pixel & COLOR);
        FxDemand demand = canvas->demands[row + x] = make_demand(
            canvas->palette, flat ? pixel & COLOR : add_offsets(pixel, offsets),
            canvas->erased ? 0 : canvas->shown[row + x], flat ? 0 : canvas->limits[x], x, y);
        canvas->wanted[row + x] =
            demand.limit > STEEP_FACTOR * tolerance.smooth ? pixel & ~RECHECK : pixel;
        left = demand.may_stay ? left : MIN(left, x);
        right = demand.may_stay ? right : x + 1;
    }
    return left < right ? (FxRect){left, y, right - left, 1} : (FxRect){0};
}

FxRect fx_canvas_demand(FxCanvas *canvas, const FxFrame *frame, FxRect part, FxTolerance tolerance)
{
    FxRect bounds = {0};
    for (int y = part.y; y < part.y + part.height; y++)
        bounds = fx_rect_union(bounds, demand_row(canvas, frame, part, y, tolerance));
    return bounds;
}

FxRect fx_canvas_demand_entries(FxCanvas *canvas, const uint8_t *entries)
{
    FxRect bounds = {0};
    for (int y = 0; y < canvas->size.height; y++) {
        for (int x = 0; x < canvas->size.width; x++) {
            size_t at = (size_t)y * canvas->size.width + x;
            canvas->changed[at] = canvas->shown[at] != entries[at];
            if (!canvas->changed[at])
                continue;
            canvas->demands[at] =
                (FxDemand){canvas->palette->colors[entries[at]], 0, entries[at], false};
            bounds = fx_rect_union(bounds, (FxRect){x, y, 1, 1});
        }
    }
    return bounds;
}

void fx_canvas_measure(const FxCanvas *canvas, int seed, double *actual, double *least)
{
    uint64_t count = (uint64_t)canvas->size.width * canvas->size.height;
    *actual = *least = 0;
    for (uint32_t i = 0; i < MEASURED_PIXELS; i++) {
        size_t at = (uint32_t)((seed * MEASURED_PIXELS + i) * 2654435769U) * count >> 32;
        if (canvas->erased && !canvas->changed[at])
            continue;
        uint32_t color = canvas->wanted[at] & COLOR;
        *actual += fx_color_distance(canvas->palette->colors[canvas->shown[at]], color);
        *least += fx_palette_match(canvas->palette, color)->distances[FX_PALETTE_STEPS - 1];
    }
    *actual /= MEASURED_PIXELS;
    *least /= MEASURED_PIXELS;
}
