#include "base/line.h"

FxLine *fx_line_create(void)
{
    return g_array_new(FALSE, FALSE, sizeof(FxPoint));
}

void fx_line_add(FxLine *line, FxPoint point)
{
    if (line->len == 0 || fx_distance(fx_line_end(line, true), point) > 1e-6)
        g_array_append_val(line, point);
}

void fx_line_append(FxLine *line, const FxLine *more)
{
    for (guint i = 0; i < more->len; i++)
        fx_line_add(line, fx_line_points(more)[i]);
}

void fx_line_reverse(FxLine *line)
{
    FxPoint *points = fx_line_points(line);
    for (guint i = 0; i < line->len / 2; i++) {
        FxPoint kept = points[i];
        points[i] = points[line->len - 1 - i];
        points[line->len - 1 - i] = kept;
    }
}

double fx_line_length(const FxLine *line)
{
    const FxPoint *points = fx_line_points(line);
    double length = 0;
    for (guint i = 1; i < line->len; i++)
        length += fx_distance(points[i - 1], points[i]);
    return length;
}

FxBox fx_line_bounds(const FxLine *line)
{
    FxPoint least = fx_line_end(line, false), most = least;
    for (guint i = 1; i < line->len; i++) {
        FxPoint point = fx_line_points(line)[i];
        least = (FxPoint){MIN(least.x, point.x), MIN(least.y, point.y)};
        most = (FxPoint){MAX(most.x, point.x), MAX(most.y, point.y)};
    }
    return (FxBox){least.x, least.y, most.x - least.x, most.y - least.y};
}

FxPoint fx_line_at(const FxLine *line, double along)
{
    const FxPoint *points = fx_line_points(line);
    for (guint i = 1; i < line->len; i++) {
        double length = fx_distance(points[i - 1], points[i]);
        if (along < length)
            return fx_point_mix(points[i - 1], points[i], along > 0 ? along / length : 0);
        along -= length;
    }
    return fx_line_end(line, true);
}

static double distance_to_segment(FxPoint point, FxPoint from, FxPoint to)
{
    double across = to.x - from.x, down = to.y - from.y, square = across * across + down * down;
    double along = (point.x - from.x) * across + (point.y - from.y) * down;
    return fx_distance(point, fx_point_mix(from, to, square > 0 ? CLAMP(along / square, 0, 1) : 0));
}

double fx_line_distance(const FxLine *line, FxPoint point)
{
    const FxPoint *points = fx_line_points(line);
    double least = fx_distance(point, points[0]);
    for (guint i = 1; i < line->len; i++)
        least = fmin(least, distance_to_segment(point, points[i - 1], points[i]));
    return least;
}

static bool is_straight(const FxPoint *first, const FxPoint *last, double tolerance)
{
    for (const FxPoint *point = first + 1; point < last; point++)
        if (distance_to_segment(*point, *first, *last) > tolerance)
            return false;
    return true;
}

FxLine *fx_line_simplify(const FxLine *line, double tolerance)
{
    enum { LONGEST_RUN = 64 }; // keeps the time linear
    const FxPoint *points = fx_line_points(line), *kept = points;
    FxLine *simple = fx_line_create();
    fx_line_add(simple, *kept);
    for (const FxPoint *next = points + 2; next < points + line->len; next++) {
        if (next - kept <= LONGEST_RUN && is_straight(kept, next, tolerance))
            continue;
        kept = next - 1;
        fx_line_add(simple, *kept);
    }
    fx_line_add(simple, fx_line_end(line, true));
    return simple;
}

static int leftmost_first(const void *one, const void *other)
{
    const FxPoint *a = one, *b = other;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

static bool turns_clockwise(FxPoint a, FxPoint b, FxPoint c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x) > 1e-9;
}

// Andrew's monotone chain: the top from left to right, and then the bottom back again.
FxLine *fx_line_hull(const FxLine *points)
{
    g_autoptr(FxLine) sorted = g_array_copy((FxLine *)points);
    g_array_sort(sorted, leftmost_first);
    FxLine *hull = fx_line_create();
    for (int half = 0; half < 2; half++) {
        guint fixed = MAX(hull->len, 1);
        for (guint i = 0; i < sorted->len; i++) {
            FxPoint point = fx_line_points(sorted)[i];
            while (hull->len > fixed && !turns_clockwise(fx_line_points(hull)[hull->len - 2],
                                                         fx_line_end(hull, true), point))
                g_array_set_size(hull, hull->len - 1);
            fx_line_add(hull, point);
        }
        fx_line_reverse(sorted);
    }
    return hull;
}

FxLine *fx_line_round_box(FxBox box)
{
    double right = box.x + box.width, bottom = box.y + box.height;
    FxPoint corners[] = {
        {box.x, box.y}, {right, box.y}, {right, bottom}, {box.x, bottom}, {box.x, box.y}};
    FxLine *line = fx_line_create();
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        fx_line_add(line, corners[i]);
    return line;
}
