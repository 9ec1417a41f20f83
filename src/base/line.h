// Polylines: arrays of FxPoint.
#pragma once

#include "base/frame.h"

#include <math.h>

typedef GArray FxLine;

FxLine *fx_line_create(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxLine, g_array_unref)

static inline FxPoint *fx_line_points(const FxLine *line)
{
    return &g_array_index(line, FxPoint, 0);
}

// Its first point, or with `last` its last. It must have one.
static inline FxPoint fx_line_end(const FxLine *line, bool last)
{
    return fx_line_points(line)[last ? line->len - 1 : 0];
}

static inline double fx_distance(FxPoint a, FxPoint b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

static inline FxPoint fx_point_mix(FxPoint from, FxPoint to, double mix)
{
    return (FxPoint){fx_mix(from.x, to.x, mix), fx_mix(from.y, to.y, mix)};
}

static inline FxBox fx_point_box(FxPoint point)
{
    return (FxBox){.x = point.x, .y = point.y};
}

// The square that reaches that far from the point each way.
static inline FxBox fx_point_square(FxPoint point, double radius)
{
    return fx_box_grow(fx_point_box(point), radius);
}

// Each adds only points that differ from the one before.
void fx_line_add(FxLine *line, FxPoint point);
void fx_line_append(FxLine *line, const FxLine *more);

void fx_line_reverse(FxLine *line);
double fx_line_length(const FxLine *line);
FxBox fx_line_bounds(const FxLine *line);

// The point that lies `along` the line from its start, or its nearer end.
FxPoint fx_line_at(const FxLine *line, double along);

// How far the point is from the nearest part of the line.
double fx_line_distance(const FxLine *line, FxPoint point);

// Returns a new line with fewer points, which strays at most `tolerance` from this one.
FxLine *fx_line_simplify(const FxLine *line, double tolerance);

// Returns a new line round all the points, clockwise on screen, that ends where it starts.
FxLine *fx_line_hull(const FxLine *points);

// Returns a new line round the box, likewise.
FxLine *fx_line_round_box(FxBox box);
