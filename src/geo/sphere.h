// Positions on the Earth, which is taken for a sphere.
#pragma once

#include <glib.h>

#define FX_DEGREE (G_PI / 180)

typedef struct {
    double lon, lat; // degrees east and north
} FxLonLat;

// `east` is past 180 if the bounds cross that meridian.
typedef struct {
    double west, south, east, north;
} FxGeoBounds;

// From the Earth's centre, in radii: x is toward 90° east, y north, and z toward 0° on the equator.
typedef struct {
    double x, y, z;
} FxVector;

// The same meridian, within 180 degrees of `near`.
double fx_longitude_near(double lon, double near);

FxVector fx_vector_of(FxLonLat position);

// In radians, along the great circle.
double fx_vector_angle(FxVector a, FxVector b);

// The point that is `share` of the way along the shorter great circle between two on the surface.
// Between opposite points, that is one through the north pole if any is.
FxVector fx_great_circle(FxVector from, FxVector to, double share);

// The narrowest bounds round one position or more.
FxGeoBounds fx_bounds_around(const FxLonLat *positions, size_t count);
