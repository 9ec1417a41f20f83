#include "picture/outline.h"

#include <math.h>

static FxPoint mix(FxPoint a, FxPoint b, double t)
{
    return (FxPoint){.x = a.x + (b.x - a.x) * t, .y = a.y + (b.y - a.y) * t};
}

static FxPoint last_point(const GArray *curves)
{
    return g_array_index(curves, FxCurve, curves->len - 1).end;
}

static double between(double value, double a, double b)
{
    return CLAMP(value, MIN(a, b), MAX(a, b));
}

static void add_one_way(GArray *curves, FxPoint control, FxPoint end)
{
    FxPoint start = last_point(curves);
    FxCurve curve = {.control = {.x = between(control.x, start.x, end.x),
                                 .y = between(control.y, start.y, end.y)},
                     .end = end};
    if (start.x != end.x || start.y != end.y)
        g_array_append_val(curves, curve);
}

// Where one coordinate of a quadratic curve turns back by more than `tolerance`, or else 1.
static double find_turn(double start, double control, double end, double tolerance)
{
    if (control == between(control, start, end))
        return 1;
    double t = (start - control) / (start - 2 * control + end);
    double furthest = start + (control - start) * t;
    return fabs(furthest - between(furthest, start, end)) > tolerance ? t : 1;
}

static void add_quadratic(GArray *curves, FxPoint control, FxPoint end, double tolerance)
{
    FxPoint start = last_point(curves);
    double t = MIN(find_turn(start.x, control.x, end.x, tolerance),
                   find_turn(start.y, control.y, end.y, tolerance));
    FxPoint before = mix(start, control, t), after = mix(control, end, t);
    add_one_way(curves, before, t < 1 ? mix(before, after, t) : end);
    if (t < 1)
        add_quadratic(curves, after, end, tolerance);
}

static void add_cubic(GArray *curves, FxPoint first, FxPoint second, FxPoint end, double tolerance)
{
    // The two ends each suggest a control point. They agree if the curve is really a quadratic.
    FxPoint start = last_point(curves);
    FxPoint from_start = mix(start, first, 1.5), from_end = mix(end, second, 1.5);
    double error = hypot(from_start.x - from_end.x, from_start.y - from_end.y) * sqrt(3) / 18;
    double pieces = ceil(cbrt(error / tolerance));
    if (pieces <= 1) {
        add_quadratic(curves, mix(from_start, from_end, 0.5), end, tolerance);
        return;
    }
    double t = 1 / pieces;
    FxPoint a = mix(start, first, t), b = mix(first, second, t), c = mix(second, end, t);
    FxPoint ab = mix(a, b, t), bc = mix(b, c, t);
    add_cubic(curves, a, ab, mix(ab, bc, t), tolerance);
    add_cubic(curves, bc, c, end, tolerance);
}

static FxPoint point_of(const cairo_path_data_t *data)
{
    return (FxPoint){.x = data->point.x, .y = data->point.y};
}

static void drop_idle_move(GArray *curves)
{
    if (curves->len > 0 && g_array_index(curves, FxCurve, curves->len - 1).is_move)
        g_array_set_size(curves, curves->len - 1);
}

GArray *fx_outline_from_path(const cairo_path_t *path, double tolerance)
{
    GArray *curves = g_array_new(FALSE, FALSE, sizeof(FxCurve));
    FxCurve move = {.is_move = true};
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *data = &path->data[i];
        if (data->header.type == CAIRO_PATH_MOVE_TO) {
            drop_idle_move(curves);
            move.end = point_of(data + 1);
            g_array_append_val(curves, move);
        } else if (data->header.type == CAIRO_PATH_CURVE_TO) {
            add_cubic(curves, point_of(data + 1), point_of(data + 2), point_of(data + 3),
                      tolerance / 2);
        } else {
            FxPoint end = data->header.type == CAIRO_PATH_LINE_TO ? point_of(data + 1) : move.end;
            add_one_way(curves, mix(last_point(curves), end, 0.5), end);
        }
    }
    drop_idle_move(curves);
    return curves;
}
