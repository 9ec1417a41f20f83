#include "geo/sphere.h"

#include <math.h>
#include <stdbool.h>

double fx_longitude_near(double lon, double near)
{
    return fabs(lon - near) <= 180 ? lon : lon - 360 * round((lon - near) / 360);
}

FxVector fx_vector_of(FxLonLat position)
{
    double lon = position.lon * FX_DEGREE, lat = position.lat * FX_DEGREE;
    return (FxVector){.x = cos(lat) * sin(lon), .y = sin(lat), .z = cos(lat) * cos(lon)};
}

static double dot(FxVector a, FxVector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static FxVector combine(FxVector a, double of_a, FxVector b, double of_b)
{
    return (FxVector){
        .x = a.x * of_a + b.x * of_b, .y = a.y * of_a + b.y * of_b, .z = a.z * of_a + b.z * of_b};
}

// What is left of `b` at right angles to `a`.
static FxVector across(FxVector a, FxVector b)
{
    return combine(b, 1, a, -dot(a, b));
}

double fx_vector_angle(FxVector a, FxVector b)
{
    FxVector side = across(a, b);
    return atan2(sqrt(dot(side, side)), dot(a, b));
}

FxVector fx_great_circle(FxVector from, FxVector to, double share)
{
    FxVector heading = across(from, to);
    if (dot(heading, heading) < 1e-20)
        heading = across(from, fabs(from.y) < 0.999999 ? (FxVector){.y = 1} : (FxVector){.z = 1});
    double angle = share * fx_vector_angle(from, to);
    return combine(from, cos(angle), heading, sin(angle) / sqrt(dot(heading, heading)));
}

// The longitudes lie on the far side of the widest gap between them.
FxGeoBounds fx_bounds_around(const FxLonLat *positions, size_t count)
{
    enum { SLICES = 360 };
    struct {
        double west, east;
        bool is_used;
    } slices[SLICES] = {0};
    FxGeoBounds bounds = {.south = 90, .north = -90};
    double last = -180;
    for (const FxLonLat *each = positions; each < positions + count; each++) {
        double lon = fx_longitude_near(each->lon, 0);
        int i = CLAMP((int)floor(lon + 180), 0, SLICES - 1);
        slices[i].west = slices[i].is_used ? MIN(slices[i].west, lon) : lon;
        slices[i].east = slices[i].is_used ? MAX(slices[i].east, lon) : lon;
        slices[i].is_used = true;
        last = MAX(last, lon);
        bounds.south = MIN(bounds.south, each->lat);
        bounds.north = MAX(bounds.north, each->lat);
    }
    double widest = -1, before = last - 360;
    for (int i = 0; i < SLICES; i++) {
        if (!slices[i].is_used)
            continue;
        if (slices[i].west - before > widest) {
            widest = slices[i].west - before;
            bounds.west = slices[i].west;
            bounds.east = before + 360;
        }
        before = slices[i].east;
    }
    return bounds;
}
