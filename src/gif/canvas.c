#include "gif/canvas.h"

#include <libavutil/common.h>
#include <math.h>
#include <string.h>

enum {
    EDGE_SHARE = 32,    // of an edge's contrast, as a distance, that its pixels may be off by
    STEEP_FACTOR = 4,   // times the tolerance of a gentle slope
    UNSEEN_RETURN = 12, // how far a pixel may miss its first colour with no pop at the seam
    FLICKER = 1 << 16,  // what it costs that a pixel which stands still would change at all
};

static size_t pixel_count(const FxCanvas *canvas)
{
    return (size_t)canvas->size.width * canvas->size.height;
}

void fx_canvas_init(FxCanvas *canvas, FxSize size, bool erased)
{
    size_t count = (size_t)size.width * size.height;
    size_t blocks = (size_t)(size.width / FX_BLOCK + 1) * (size.height / FX_BLOCK + 1);
    *canvas = (FxCanvas){.size = size,
                         .erased = erased,
                         .wanted = g_new0(uint32_t, count),
                         .shown = g_new0(uint32_t, count),
                         .parts = g_array_new(FALSE, FALSE, sizeof(FxRect)),
                         .due = g_malloc0(count),
                         .demands = g_new(FxDemand, count),
                         .limits = g_new(uint16_t, size.width),
                         .aims = g_new(uint32_t, size.width),
                         .unsettled = g_new(uint8_t, size.width),
                         .columns = g_new(int, size.width),
                         .block_errors = g_new0(int32_t, blocks)};
}

void fx_canvas_clear(FxCanvas *canvas)
{
    g_free(canvas->wanted);
    g_free(canvas->shown);
    g_free(canvas->first_wanted);
    g_free(canvas->first_shown);
    g_clear_pointer(&canvas->parts, g_array_unref);
    g_free(canvas->due);
    g_free(canvas->demands);
    g_free(canvas->limits);
    g_free(canvas->aims);
    g_free(canvas->columns);
    g_free(canvas->unsettled);
    g_free(canvas->block_errors);
}

FX_VECTORISED static void take_changes(const uint32_t *restrict now, size_t count,
                                       uint32_t *restrict wanted, uint8_t *restrict due)
{
    for (size_t x = 0; x < count; x++) {
        due[x] = now[x] != wanted[x];
        wanted[x] = now[x];
    }
}

// All that is visible is due. What has not changed keeps its shown colour, to be drawn in again.
FX_VECTORISED static void take_visible(const uint32_t *restrict now, size_t count,
                                       uint32_t *restrict wanted, uint32_t *restrict shown,
                                       uint8_t *restrict due)
{
    for (size_t x = 0; x < count; x++) {
        due[x] = now[x] != 0;
        shown[x] = now[x] == wanted[x] ? shown[x] : 0;
        wanted[x] = now[x];
    }
}

void fx_canvas_want(FxCanvas *canvas, const uint32_t *pixels, const FxRect *parts, int count)
{
    for (guint i = 0; i < canvas->parts->len; i++) {
        FxRect old = g_array_index(canvas->parts, FxRect, i);
        for (int y = old.y; y < old.y + old.height; y++)
            memset(canvas->due + (size_t)y * canvas->size.width + old.x, 0, old.width);
    }
    g_array_append_vals(g_array_set_size(canvas->parts, 0), parts, count);
    for (int i = 0; i < count; i++) {
        for (int y = parts[i].y; y < parts[i].y + parts[i].height; y++) {
            size_t at = (size_t)y * canvas->size.width + parts[i].x;
            if (canvas->erased)
                take_visible(pixels + at, parts[i].width, canvas->wanted + at, canvas->shown + at,
                             canvas->due + at);
            else
                take_changes(pixels + at, parts[i].width, canvas->wanted + at, canvas->due + at);
        }
    }
}

// Bands on a steep slope are too narrow to see. A larger error hides on an edge, but only if that
// edge is gone in the next frame: one that stays is looked at for longer.
// `now` has a pixel to spare on each side.
FX_VECTORISED static void allow_for_edges(const uint32_t *now, const uint32_t *above,
                                          const uint32_t *below, const uint32_t *next,
                                          ptrdiff_t count, FxTolerance tolerance,
                                          uint16_t *restrict limits)
{
    for (ptrdiff_t x = 0; x < count; x++) {
        int across = fx_color_distance(now[x - 1], now[x + 1]);
        int down = fx_color_distance(above[x], below[x]);
        int in_time = fx_color_distance(now[x], next[x]);
        int contrast = MAX(across, down);
        limits[x] = tolerance.smooth + MIN(2 * contrast, (STEEP_FACTOR - 1) * tolerance.smooth) +
                    MIN(MIN(contrast, 8 * in_time) / EDGE_SHARE, tolerance.edge);
    }
}

// One call of fx_canvas_demand().
typedef struct {
    FxCanvas *canvas;
    const FxPalette *palette;
    const uint32_t *next;
    FxTolerance tolerance;
    int reach;
    int64_t error, strays;
} Demander;

static void find_limits(const Demander *demander, int y, int first, int end)
{
    FxCanvas *canvas = demander->canvas;
    size_t width = canvas->size.width;
    canvas->limits[first] = canvas->limits[end - 1] = demander->tolerance.smooth;
    first = MAX(first, 1);
    end = MIN(end, canvas->size.width - 1);
    const uint32_t *column = canvas->wanted + first;
    allow_for_edges(column + y * width, column + MAX(y - 1, 0) * width,
                    column + MIN(y + 1, canvas->size.height - 1) * width,
                    demander->next + y * width + first, end - first, demander->tolerance,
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

FX_VECTORISED static void add_offsets(const uint32_t *restrict colors, int count,
                                      const int offsets[3], uint32_t *restrict sums)
{
    int red = offsets[0], green = offsets[1], blue = offsets[2];
    for (int x = 0; x < count; x++)
        sums[x] = CLAMP(fx_color_channel(colors[x], 0) + red, 0, 255) |
                  CLAMP(fx_color_channel(colors[x], 1) + green, 0, 255) << 8 |
                  CLAMP(fx_color_channel(colors[x], 2) + blue, 0, 255) << 16;
}

// Most pixels that are due have changed too little to be drawn. This finds the rest, among which
// are those that may have to be exact: what is back at its first colour, and what has a flat
// area's.
FX_VECTORISED static void find_unsettled(const FxCanvas *canvas, const FxPalette *palette,
                                         size_t row, int start, int end)
{
    const uint32_t *restrict wanted = canvas->wanted + row, *restrict shown = canvas->shown + row;
    const uint32_t *restrict first = canvas->first_wanted + row, *restrict aims = canvas->aims;
    const uint16_t *restrict limits = canvas->limits;
    const uint8_t *restrict due = canvas->due + row;
    uint8_t *restrict unsettled = canvas->unsettled;
    for (int x = start; x < end; x++)
        unsettled[x] =
            due[x] & ((wanted[x] == first[x]) | (fx_color_distance(shown[x], aims[x]) > limits[x]));
    for (int i = 1; i <= palette->flat_count; i++) {
        uint32_t flat = FX_OPAQUE | palette->colors[i];
        for (int x = start; x < end; x++)
            unsettled[x] |= due[x] & (wanted[x] == flat);
    }
}

static bool is_in_flat_area(const FxCanvas *canvas, int x, int y)
{
    const uint32_t *pixel = canvas->wanted + (size_t)y * canvas->size.width + x;
    return x >= FX_BLOCK && y >= FX_BLOCK && *pixel == pixel[-1] && *pixel == pixel[-FX_BLOCK] &&
           *pixel == pixel[-(ptrdiff_t)FX_BLOCK * canvas->size.width];
}

// `standing` is what the pixel shows if it is not drawn, or 0.
static inline FxDemand demand_near(Demander *demander, uint32_t aim, uint32_t standing, int limit,
                                   int x, int y)
{
    int staying = standing ? fx_color_distance(standing, aim) : INT_MAX;
    if (staying <= limit)
        return (FxDemand){.aim = aim, .limit = limit, .may_stay = true};
    const FxMatch *match = fx_palette_match(demander->palette, aim);
    int least = match->distances[FX_PALETTE_STEPS - 1];
    uint8_t pick = fx_match_pick(match, limit / 2, x, y);
    demander->error += least;
    bool is_flat = least > FX_FLAT_REACH && is_in_flat_area(demander->canvas, x, y);
    demander->strays += MAX(least - (is_flat ? FX_FLAT_REACH : demander->reach), 0);
    return (FxDemand){.aim = aim,
                      .limit = limit,
                      .pick = pick,
                      .may_stay = standing == (FX_OPAQUE | demander->palette->colors[pick])};
}

static FxDemand demand_exactly(Demander *demander, uint32_t color, uint32_t standing, bool is_still)
{
    uint32_t aim = color & FX_COLOR_MASK;
    if (standing == color)
        return (FxDemand){.aim = aim, .may_stay = true, .exact = true};
    const FxMatch *match = fx_palette_match(demander->palette, aim);
    int least = match->distances[FX_PALETTE_STEPS - 1];
    demander->strays += is_still && least > 0 ? FLICKER : MAX(least - UNSEEN_RETURN, 0);
    return (FxDemand){.aim = aim, .pick = match->nearest[FX_PALETTE_STEPS - 1], .exact = true};
}

// The colour that the pixel has shown before and should show again, or 0.
static inline uint32_t exact_color(const FxCanvas *canvas, size_t at)
{
    if (canvas->erased && canvas->shown[at])
        return canvas->shown[at];
    bool is_back = canvas->first_wanted && canvas->wanted[at] == canvas->first_wanted[at];
    return is_back ? canvas->first_shown[at] : 0;
}

static inline FxDemand demand_pixel(Demander *demander, int x, int y)
{
    const FxCanvas *canvas = demander->canvas;
    size_t at = (size_t)y * canvas->size.width + x;
    uint32_t pixel = canvas->wanted[at], exact = exact_color(canvas, at);
    uint32_t standing = canvas->erased ? 0 : canvas->shown[at];
    if (exact)
        return demand_exactly(demander, exact, standing, exact == canvas->shown[at]);
    // Anything less than exact on a flat area would be left behind as a trail.
    if (is_flat_color(demander->palette, pixel & FX_COLOR_MASK))
        return demand_near(demander, pixel & FX_COLOR_MASK, standing, 0, x, y);
    return demand_near(demander, canvas->aims[x], standing, canvas->limits[x], x, y);
}

static void let_stay(const uint32_t *restrict aims, const uint16_t *restrict limits, int count,
                     FxDemand *restrict demands)
{
    for (int x = 0; x < count; x++)
        demands[x] = (FxDemand){.aim = aims[x], .limit = limits[x], .may_stay = true};
}

// Lists their columns, and has the processor fetch their matches, which lie all over its memory.
static int list_unsettled(const Demander *demander, const uint8_t *unsettled, int start, int end)
{
    FxCanvas *canvas = demander->canvas;
    int count = 0;
    for (int x = start; x < end; x++) {
        if (!unsettled[x]) {
            const uint8_t *next = memchr(unsettled + x, 1, end - x);
            if (!next)
                break;
            x = (int)(next - unsettled);
        }
        __builtin_prefetch(fx_palette_slot(demander->palette, canvas->aims[x]));
        canvas->columns[count++] = x;
    }
    return count;
}

static FxRect demand_row(Demander *demander, FxRect part, int y)
{
    FxCanvas *canvas = demander->canvas;
    size_t row = (size_t)y * canvas->size.width;
    const uint8_t *due = canvas->due + row;
    const uint8_t *first = memchr(due + part.x, 1, part.width);
    if (!first)
        return (FxRect){0};
    int start = (int)(first - due);
    int end = (int)((const uint8_t *)memrchr(first, 1, part.x + part.width - start) - due) + 1;
    find_limits(demander, y, start, end);
    int offsets[3];
    find_row_dither(demander->palette, y, demander->tolerance.smooth, offsets);
    add_offsets(canvas->wanted + row + start, end - start, offsets, canvas->aims + start);

    const uint8_t *unsettled = due;
    if (!canvas->erased && canvas->first_wanted) {
        find_unsettled(canvas, demander->palette, row, start, end);
        unsettled = canvas->unsettled;
        let_stay(canvas->aims + start, canvas->limits + start, end - start,
                 canvas->demands + row + start);
    }
    int count = list_unsettled(demander, unsettled, start, end), left = end, right = start;
    for (int i = 0; i < count; i++) {
        int x = canvas->columns[i];
        FxDemand demand = canvas->demands[row + x] = demand_pixel(demander, x, y);
        left = demand.may_stay ? left : MIN(left, x);
        right = demand.may_stay ? right : x + 1;
    }
    return left < right ? (FxRect){left, y, right - left, 1} : (FxRect){0};
}

FxRect fx_canvas_demand(FxCanvas *canvas, const FxPalette *palette, const uint32_t *next,
                        FxTolerance tolerance, double most_strays, FxMisfit *misfit)
{
    // The evidence was a sample, so a colour a little farther off than all of it is no stranger.
    Demander demander = {.canvas = canvas,
                         .palette = palette,
                         .next = next,
                         .tolerance = tolerance,
                         .reach = 2 * palette->reach + tolerance.smooth};
    FxRect bounds = {0};
    for (guint i = 0; i < canvas->parts->len; i++) {
        FxRect part = g_array_index(canvas->parts, FxRect, i);
        for (int y = part.y; y < part.y + part.height && (double)demander.strays <= most_strays;
             y++)
            bounds = fx_rect_union(bounds, demand_row(&demander, part, y));
    }
    *misfit = (FxMisfit){.error = (double)demander.error, .strays = (double)demander.strays};
    return bounds;
}

// Makes the row's claims, and lists in `colors` those of the pixels that need no exact one.
static int gather_row(const FxCanvas *canvas, FxRect part, int y, bool coded, FxEvidence *evidence,
                      uint32_t *colors)
{
    int count = 0;
    uint32_t last_flat = 0;
    for (int x = part.x; x < part.x + part.width; x++) {
        size_t at = (size_t)y * canvas->size.width + x;
        if (!canvas->due[at])
            continue;
        uint32_t exact = exact_color(canvas, at), wanted = canvas->wanted[at];
        if (exact && (!coded || canvas->demands[at].exact)) {
            bool is_still = canvas->erased && canvas->shown[at];
            fx_evidence_claim(evidence, is_still ? FX_CLAIM_STILL : FX_CLAIM_RETURNING, exact);
            continue;
        }
        colors[count++] = wanted;
        if (wanted != last_flat && is_in_flat_area(canvas, x, y)) {
            fx_evidence_claim(evidence, FX_CLAIM_FLAT, wanted);
            last_flat = wanted;
        }
    }
    return count;
}

void fx_canvas_gather(const FxCanvas *canvas, bool coded, FxEvidence *evidence)
{
    int area = 0;
    for (guint i = 0; i < canvas->parts->len; i++) {
        FxRect part = g_array_index(canvas->parts, FxRect, i);
        area += part.width * part.height;
    }
    g_autofree uint32_t *colors = g_new(uint32_t, canvas->size.width);
    for (guint i = 0; i < canvas->parts->len; i++) {
        FxRect part = g_array_index(canvas->parts, FxRect, i);
        for (int y = part.y; y < part.y + part.height; y++) {
            int count = gather_row(canvas, part, y, coded, evidence, colors);
            fx_evidence_add(evidence, colors, count, fx_evidence_stride(area));
        }
    }
}

void fx_canvas_mark_start(FxCanvas *canvas)
{
    canvas->first_wanted = g_memdup2(canvas->wanted, sizeof(uint32_t) * pixel_count(canvas));
    canvas->first_shown = g_memdup2(canvas->shown, sizeof(uint32_t) * pixel_count(canvas));
}

FxRect fx_canvas_demand_start(FxCanvas *canvas, const FxPalette *palette)
{
    FxRect bounds = {0};
    memset(canvas->due, 0, pixel_count(canvas));
    for (int y = 0; y < canvas->size.height; y++) {
        for (int x = 0; x < canvas->size.width; x++) {
            size_t at = (size_t)y * canvas->size.width + x;
            if (canvas->shown[at] == canvas->first_shown[at])
                continue;
            fx_canvas_demand_entry(canvas, at, palette,
                                   fx_palette_entry(palette, canvas->first_shown[at]));
            bounds = fx_rect_union(bounds, (FxRect){x, y, 1, 1});
        }
    }
    return bounds;
}
