// From the sphere to a flat picture, whose y runs down.
#pragma once

#include "base/frame.h"
#include "geo/sphere.h"

typedef enum {
    FX_PROJECTION_EQUAL_EARTH, // Šavrič, Patterson and Jenny's, for the world or much of it
    FX_PROJECTION_AZIMUTHAL,   // Lambert's equal-area, for a continent or less
    FX_PROJECTION_CYLINDRICAL, // longitude and latitude as they are
} FxProjectionKind;

typedef struct {
    FxProjectionKind kind;
    FxLonLat centre; // only an azimuthal one heeds its latitude
    double radius;   // of the Earth, in the picture's pixels
    FxPoint origin;  // where the centre lies in the picture
} FxProjection;

// Where the position lies, on the one copy of the world that is round the centre.
FxPoint fx_project(const FxProjection *projection, FxLonLat position);

// The position at a point. One that is beyond the world's edge gives a position on that edge.
FxLonLat fx_unproject(const FxProjection *projection, FxPoint point);

// Bounds a little wider than all that lies in the box, and within 180 degrees of the centre.
FxGeoBounds fx_projection_bounds(const FxProjection *projection, FxBox box);
