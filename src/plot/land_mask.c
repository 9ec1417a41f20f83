#include "plot/land_mask.h"

#include <math.h>

typedef struct {
    cairo_t *cairo;
    const FxLandMask *mask;
    FxSize size;
    bool *has_point; // for each pixel, so that it gets only one
} Drawing;

static FxPoint to_mask(const Drawing *drawing, FxPoint point)
{
    const double farthest = 4e6; // cairo's coordinates have 24 bits
    cairo_matrix_transform_point(&drawing->mask->to_mask, &point.x, &point.y);
    return (FxPoint){CLAMP(point.x, -farthest, farthest), CLAMP(point.y, -farthest, farthest)};
}

// The outline of a speck would be larger than the speck.
static bool is_speck(const Drawing *drawing, const FxPathPoint *points, guint count)
{
    FxPoint first = to_mask(drawing, points->point);
    for (guint i = 1; i < count; i++) {
        FxPoint point = to_mask(drawing, points[i].point);
        if (hypot(point.x - first.x, point.y - first.y) > 1.5 * drawing->mask->coast_width)
            return false;
    }
    return true;
}

static void add_path(const Drawing *drawing, const FxPathPoint *points, guint count,
                     bool skips_cuts)
{
    for (guint i = 0; i < count; i++) {
        FxPoint point = to_mask(drawing, points[i].point);
        if (i == 0 || (points[i].is_cut && skips_cuts))
            cairo_move_to(drawing->cairo, point.x, point.y);
        else
            cairo_line_to(drawing->cairo, point.x, point.y);
    }
}

static void add_area(void *drawing, FxPartKind kind, const FxPathPoint *points, guint count)
{
    if (kind == FX_PART_RING)
        add_path(drawing, points, count, false);
}

static void add_coast(void *drawing, FxPartKind kind, const FxPathPoint *points, guint count)
{
    if (kind == FX_PART_RING && !is_speck(drawing, points, count))
        add_path(drawing, points, count, true);
}

static void draw_point(const Drawing *drawing, FxPoint point)
{
    FxSize size = drawing->size;
    if (point.x < 0 || point.y < 0 || point.x >= size.width || point.y >= size.height)
        return;
    bool *is_drawn = &drawing->has_point[(size_t)point.y * size.width + (size_t)point.x];
    if (*is_drawn)
        return;
    *is_drawn = true;
    cairo_arc(drawing->cairo, point.x, point.y, 1.6 * drawing->mask->line_width, 0, 2 * G_PI);
    cairo_fill(drawing->cairo);
}

// A line is drawn in short pieces, since cairo slows with each crossing within a path.
static void draw_line(void *data, FxPartKind kind, const FxPathPoint *points, guint count)
{
    enum { PIECE = 64 };
    const Drawing *drawing = data;
    if (kind == FX_PART_POINT)
        draw_point(drawing, to_mask(drawing, points->point));
    for (guint first = 0; kind == FX_PART_LINE && first + 1 < count; first += PIECE) {
        add_path(drawing, points + first, MIN(count - first, PIECE + 2), true);
        cairo_stroke(drawing->cairo);
    }
}

static void trace(Drawing *drawing, FxPathFn emit)
{
    const FxLandMask *mask = drawing->mask;
    double scale =
        MAX(hypot(mask->to_mask.xx, mask->to_mask.yx), hypot(mask->to_mask.xy, mask->to_mask.yy));
    fx_land_trace(mask->land, &mask->projection, mask->bounds, mask->tolerance / scale, emit,
                  drawing);
}

// They are made opaque first, so that they are no darker where they cross.
static void draw_lines(Drawing *drawing)
{
    g_autofree bool *has_point = g_new0(bool, (size_t)drawing->size.width * drawing->size.height);
    drawing->has_point = has_point;
    cairo_push_group_with_content(drawing->cairo, CAIRO_CONTENT_ALPHA);
    cairo_set_source_rgb(drawing->cairo, 0, 0, 0);
    cairo_set_line_width(drawing->cairo, drawing->mask->line_width);
    trace(drawing, draw_line);
    cairo_pop_group_to_source(drawing->cairo);
    cairo_paint_with_alpha(drawing->cairo, drawing->mask->line);
}

cairo_surface_t *fx_land_mask_draw(const FxLandMask *mask, FxSize size)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, size.width, size.height);
    cairo_t *cairo = cairo_create(surface);
    Drawing drawing = {.cairo = cairo, .mask = mask, .size = size};
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_BEVEL);
    if (mask->fill > 0) {
        trace(&drawing, add_area);
        cairo_set_source_rgba(cairo, 0, 0, 0, mask->fill);
        cairo_fill(cairo);
    }
    if (mask->coast > 0) {
        trace(&drawing, add_coast);
        cairo_set_source_rgba(cairo, 0, 0, 0, mask->coast);
        cairo_set_line_width(cairo, mask->coast_width);
        cairo_stroke(cairo);
    }
    if (mask->line > 0 && mask->land->has_lines)
        draw_lines(&drawing);
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
    return surface;
}
