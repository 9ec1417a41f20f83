#include "geo/projection.h"

#include <math.h>

static const double a1 = 1.340264, a2 = -0.081106, a3 = 0.000893, a4 = 0.003796;
static const double sin_60 = 0.86602540378443865;

// Equal Earth's height at the parametric latitude `t`, and its slope there.
static double height(double t)
{
    double t2 = t * t, t6 = t2 * t2 * t2;
    return t * (a1 + a2 * t2 + t6 * (a3 + a4 * t2));
}

static double slope(double t)
{
    double t2 = t * t, t6 = t2 * t2 * t2;
    return a1 + 3 * a2 * t2 + t6 * (7 * a3 + 9 * a4 * t2);
}

// Turns a vector about the x axis, so that what was at `degrees` north is on the equator.
static FxVector tip(FxVector v, double degrees)
{
    double s = sin(degrees * FX_DEGREE), c = cos(degrees * FX_DEGREE);
    return (FxVector){.x = v.x, .y = v.y * c - v.z * s, .z = v.y * s + v.z * c};
}

// In radii, with y up. The longitude is from the centre's.
static FxPoint flatten(const FxProjection *projection, FxLonLat position)
{
    if (projection->kind == FX_PROJECTION_CYLINDRICAL)
        return (FxPoint){position.lon * FX_DEGREE, position.lat * FX_DEGREE};
    if (projection->kind == FX_PROJECTION_EQUAL_EARTH) {
        double t = asin(sin_60 * sin(position.lat * FX_DEGREE));
        return (FxPoint){position.lon * FX_DEGREE * cos(t) / (sin_60 * slope(t)), height(t)};
    }
    FxVector v = tip(fx_vector_of(position), projection->centre.lat);
    double stretch = sqrt(2 / MAX(1 + v.z, 1e-12));
    return (FxPoint){stretch * v.x, stretch * v.y};
}

static FxLonLat unflatten(const FxProjection *projection, FxPoint point)
{
    if (projection->kind == FX_PROJECTION_CYLINDRICAL)
        return (FxLonLat){.lon = point.x / FX_DEGREE, .lat = point.y / FX_DEGREE};
    if (projection->kind == FX_PROJECTION_EQUAL_EARTH) {
        double y = CLAMP(point.y, -height(G_PI / 3), height(G_PI / 3)), t = y / a1;
        for (int i = 0; i < 6; i++)
            t -= (height(t) - y) / slope(t);
        return (FxLonLat){.lon = point.x * sin_60 * slope(t) / cos(t) / FX_DEGREE,
                          .lat = asin(CLAMP(sin(t) / sin_60, -1, 1)) / FX_DEGREE};
    }
    double squared = MIN(point.x * point.x + point.y * point.y, 4), shrink = sqrt(1 - squared / 4);
    FxVector v = {.x = point.x * shrink, .y = point.y * shrink, .z = 1 - squared / 2};
    v = tip(v, -projection->centre.lat);
    return (FxLonLat){.lon = atan2(v.x, v.z) / FX_DEGREE,
                      .lat = atan2(v.y, hypot(v.x, v.z)) / FX_DEGREE};
}

FxPoint fx_project(const FxProjection *projection, FxLonLat position)
{
    position.lon = fx_longitude_near(position.lon, projection->centre.lon) - projection->centre.lon;
    FxPoint flat = flatten(projection, position);
    return (FxPoint){projection->origin.x + projection->radius * flat.x,
                     projection->origin.y - projection->radius * flat.y};
}

FxLonLat fx_unproject(const FxProjection *projection, FxPoint point)
{
    FxLonLat position =
        unflatten(projection, (FxPoint){(point.x - projection->origin.x) / projection->radius,
                                        (projection->origin.y - point.y) / projection->radius});
    return (FxLonLat){.lon = projection->centre.lon + CLAMP(position.lon, -180, 180),
                      .lat = CLAMP(position.lat, -90, 90)};
}

FxGeoBounds fx_projection_bounds(const FxProjection *projection, FxBox box)
{
    enum { STEPS = 32 };
    double west = projection->centre.lon - 180, east = projection->centre.lon + 180;
    FxGeoBounds seen = {.west = east, .south = 90, .east = west, .north = -90};
    for (int row = 0; row <= STEPS; row++) {
        for (int column = 0; column <= STEPS; column++) {
            FxLonLat position =
                fx_unproject(projection, (FxPoint){box.x + box.width * column / STEPS,
                                                   box.y + box.height * row / STEPS});
            seen.west = MIN(seen.west, position.lon);
            seen.east = MAX(seen.east, position.lon);
            seen.south = MIN(seen.south, position.lat);
            seen.north = MAX(seen.north, position.lat);
        }
    }
    double across = (seen.east - seen.west) / 12, down = (seen.north - seen.south) / 12;
    return (FxGeoBounds){.west = MAX(seen.west - across, west),
                         .south = MAX(seen.south - down, -90),
                         .east = MIN(seen.east + across, east),
                         .north = MIN(seen.north + down, 90)};
}
