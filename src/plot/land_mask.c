#include "plot/land_mask.h"

#include <math.h>

typedef enum { AREAS, COASTS, LINES } Stage;

typedef struct {
    cairo_t *cairo;
    const FxLandMask *mask;
    Stage stage;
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

static void add_path(void *data, FxPartKind kind, const FxPathPoint *points, guint count)
{
    const Drawing *drawing = data;
    if ((kind == FX_PART_RING) == (drawing->stage == LINES) ||
        (drawing->stage == COASTS && is_speck(drawing, points, count)))
        return;
    cairo_t *cairo = drawing->cairo;
    for (guint i = 0; i < count; i++) {
        FxPoint point = to_mask(drawing, points[i].point);
        if (kind == FX_PART_POINT) {
            cairo_new_sub_path(cairo);
            cairo_arc(cairo, point.x, point.y, drawing->mask->line_width / 2, 0, 2 * G_PI);
        } else if (i == 0 || (points[i].is_cut && drawing->stage != AREAS)) {
            cairo_move_to(cairo, point.x, point.y);
        } else {
            cairo_line_to(cairo, point.x, point.y);
        }
    }
}

cairo_surface_t *fx_land_mask_draw(const FxLandMask *mask, FxSize size)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, size.width, size.height);
    Drawing drawing = {.cairo = cairo_create(surface), .mask = mask};
    cairo_set_line_join(drawing.cairo, CAIRO_LINE_JOIN_BEVEL);
    double scale =
        MAX(hypot(mask->to_mask.xx, mask->to_mask.yx), hypot(mask->to_mask.xy, mask->to_mask.yy));
    const double opacities[] = {[AREAS] = mask->fill, [COASTS] = mask->coast, [LINES] = mask->line};
    for (; drawing.stage <= LINES; drawing.stage++) {
        if (opacities[drawing.stage] == 0 || (drawing.stage == LINES && !mask->land->has_lines))
            continue;
        fx_land_trace(mask->land, &mask->projection, mask->bounds, mask->tolerance / scale,
                      add_path, &drawing);
        cairo_set_source_rgba(drawing.cairo, 0, 0, 0, opacities[drawing.stage]);
        cairo_set_line_width(drawing.cairo,
                             drawing.stage == COASTS ? mask->coast_width : mask->line_width);
        if (drawing.stage == AREAS)
            cairo_fill(drawing.cairo);
        else
            cairo_stroke(drawing.cairo);
    }
    cairo_destroy(drawing.cairo);
    cairo_surface_flush(surface);
    return surface;
}
