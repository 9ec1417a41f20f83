#include "geo/framing.h"

#include <math.h>

// With this meridian in the middle, the map's edge runs through the Bering Strait.
static const double usual_meridian = 11;

// Positions that span more degrees than this are all over the world.
static const double widest_region = 200;

// Of a projection with a radius of 1 about the point 0, 0.
static FxBox measure(FxProjection projection, const FxLonLat *positions, size_t count)
{
    projection.radius = 1;
    projection.origin = (FxPoint){0};
    FxPoint first = fx_project(&projection, positions[0]), last = first;
    for (size_t i = 1; i < count; i++) {
        FxPoint point = fx_project(&projection, positions[i]);
        first = (FxPoint){MIN(first.x, point.x), MIN(first.y, point.y)};
        last = (FxPoint){MAX(last.x, point.x), MAX(last.y, point.y)};
    }
    return (FxBox){first.x, first.y, last.x - first.x, last.y - first.y};
}

// Shows at least `least_height` radians.
static void fit(FxProjection *projection, FxBox extent, FxBox box, double least_height)
{
    projection->radius = MIN(box.width / MAX(extent.width, least_height),
                             box.height / MAX(extent.height, least_height));
    projection->origin.x =
        box.x + box.width / 2 - projection->radius * (extent.x + extent.width / 2);
    projection->origin.y =
        box.y + box.height / 2 - projection->radius * (extent.y + extent.height / 2);
}

static FxBox shrink(FxBox box, double share)
{
    return (FxBox){box.x + share * box.width, box.y + share * box.height,
                   (1 - 2 * share) * box.width, (1 - 2 * share) * box.height};
}

// The empty Pacific at either side is cut off, if nothing has to be seen there.
static FxProjection frame_world(FxFraming framing, const FxLonLat *positions, size_t count,
                                double meridian)
{
    FxProjection world = {.kind = FX_PROJECTION_EQUAL_EARTH, .centre.lon = meridian};
    bool needs_far_south = count > 0 && fx_bounds_around(positions, count).south < FX_FAR_SOUTH;
    FxLonLat edges[] = {{.lon = meridian - 179.999},
                        {.lon = meridian + 179.999},
                        {.lon = meridian, .lat = needs_far_south ? -90 : FX_FAR_SOUTH},
                        {.lon = meridian, .lat = 90}};
    FxBox extent = measure(world, edges, G_N_ELEMENTS(edges));
    if (count > 0 && meridian == usual_meridian && framing.has_coasts && !framing.needs_edges &&
        !needs_far_south) {
        static const FxLonLat continents[] = {
            {.lon = -168, .lat = 54}, {.lon = 179, .lat = -38}, {.lat = 90}, {.lat = FX_FAR_SOUTH}};
        const double label_room = 0.3; // radians
        FxBox places = measure(world, positions, count);
        double left = MAX(places.x - label_room, extent.x),
               right = MIN(places.x + places.width + label_room, extent.x + extent.width);
        extent = fx_box_union(measure(world, continents, G_N_ELEMENTS(continents)),
                              (FxBox){left, places.y, right - left, places.height});
    }
    framing.box.height -= framing.footer;
    fit(&world, extent, shrink(framing.box, framing.needs_edges ? 0.02 : 0.035), 0);
    return world;
}

// A lone place gets its surroundings. Several get some, but not so much that they run together.
static double choose_least_height(FxFraming framing, FxBox extent)
{
    double span = MAX(extent.width, extent.height);
    if (span < 1e-7)
        return 12 * FX_DEGREE;
    return framing.has_coasts ? MIN(2.5 * FX_DEGREE, 3 * span) : 0;
}

// Far from its centre it bends the world, and it has no place for the point opposite.
static bool suits_azimuthal(const FxProjection *projection, FxBox box)
{
    double across = MAX(projection->origin.x - box.x, box.x + box.width - projection->origin.x);
    double down = MAX(projection->origin.y - box.y, box.y + box.height - projection->origin.y);
    double reach = 2 * asin(MIN(hypot(across, down) / projection->radius / 2, 1)) / FX_DEGREE;
    double latitude = fabs(projection->centre.lat);
    return reach < 0.85 * MIN(MAX(90 - latitude, 2 * latitude), 120);
}

FxProjection fx_projection_frame(FxFraming framing, const FxLonLat *positions, size_t count,
                                 bool *is_world)
{
    *is_world = true;
    if (count == 0)
        return frame_world(framing, NULL, 0, usual_meridian);
    FxGeoBounds bounds = fx_bounds_around(positions, count);
    double span = bounds.east - bounds.west;
    FxProjection projection = {.kind = FX_PROJECTION_AZIMUTHAL,
                               .centre = {.lon = fx_longitude_near(bounds.west + span / 2, 0),
                                          .lat = (bounds.south + bounds.north) / 2}};
    if (span > 180 && (bounds.south > 55 || bounds.north < -55))
        projection.centre = (FxLonLat){.lat = copysign(90, bounds.north)};
    FxBox inner = shrink(framing.box, framing.margin),
          extent = measure(projection, positions, count);
    inner.height -= framing.footer;
    fit(&projection, extent, inner, choose_least_height(framing, extent));
    *is_world = false;
    if (suits_azimuthal(&projection, framing.box))
        return projection;

    projection.kind = FX_PROJECTION_EQUAL_EARTH;
    extent = measure(projection, positions, count);
    fit(&projection, extent, inner, choose_least_height(framing, extent));
    bool crosses_edge =
        fx_longitude_near(bounds.west, usual_meridian) + span > usual_meridian + 180;
    FxProjection world =
        frame_world(framing, positions, count,
                    span <= widest_region && crosses_edge ? projection.centre.lon : usual_meridian);
    *is_world = span > widest_region || projection.radius < 1.2 * world.radius;
    return *is_world ? world : projection;
}
