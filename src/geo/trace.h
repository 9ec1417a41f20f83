// Shapes as paths in a projection's picture, cut at the edge of the world.
#pragma once

#include "geo/land.h"
#include "geo/projection.h"

typedef struct {
    FxPoint point;
    bool is_cut; // the line to here from the point before is no coast, but where the shape was cut
} FxPathPoint;

// A ring's path ends with its first point again.
typedef void (*FxPathFn)(void *data, FxPartKind kind, const FxPathPoint *points, guint count);

// Emits what lies within `bounds`, which are within 180 degrees of the projection's centre, to
// within about `tolerance` pixels.
void fx_land_trace(const FxLand *land, const FxProjection *projection, FxGeoBounds bounds,
                   double tolerance, FxPathFn emit, void *data);
