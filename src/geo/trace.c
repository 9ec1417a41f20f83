#include "geo/trace.h"

#include <math.h>

typedef struct {
    const FxProjection *projection;
    FxGeoBounds bounds;
    double tolerance; // degrees
    GArray *positions, *spare, *path;
    FxPathFn emit;
    void *data;
} Tracer;

// Files cut their shapes at the 180th meridian and close them along the poles.
static bool is_on_seam(FxLonLat position)
{
    return fabs(fabs(fx_longitude_near(position.lon, 0)) - 180) < 1e-3;
}

static bool is_cut(const Tracer *tracer, FxLonLat from, FxLonLat to)
{
    FxGeoBounds bounds = tracer->bounds;
    if (from.lon == to.lon && (to.lon == bounds.west || to.lon == bounds.east))
        return true;
    if (from.lat == to.lat && (to.lat == bounds.south || to.lat == bounds.north))
        return true;
    return (is_on_seam(from) && is_on_seam(to)) || MIN(fabs(from.lat), fabs(to.lat)) > 89.99;
}

// Takes the part's positions, moved east by `shift`, without those that are too close to matter.
static void take(Tracer *tracer, const FxLonLat *positions, guint count, double shift)
{
    g_array_set_size(tracer->positions, 0);
    FxLonLat last = positions[0];
    for (guint i = 0; i < count; i++) {
        FxLonLat position = positions[i];
        bool is_near = fabs(position.lon - last.lon) < tracer->tolerance &&
                       fabs(position.lat - last.lat) < tracer->tolerance;
        if (is_near && i > 0 && i + 1 < count && !is_on_seam(position))
            continue;
        last = position;
        position.lon += shift;
        g_array_append_val(tracer->positions, position);
    }
}

// Sutherland and Hodgman's clipping, by one side: `inward` is 1 to keep what is above the limit.
static void clip(Tracer *tracer, bool by_latitude, double limit, double inward, bool closes)
{
    const FxLonLat *all = (const FxLonLat *)tracer->positions->data;
    guint count = tracer->positions->len;
    GArray *kept = g_array_set_size(tracer->spare, 0);
    for (guint i = 0; i < count; i++) {
        FxLonLat from = all[i > 0 ? i - 1 : closes * (count - 1)], to = all[i];
        double before = inward * ((by_latitude ? from.lat : from.lon) - limit);
        double after = inward * ((by_latitude ? to.lat : to.lon) - limit);
        if ((before < 0) != (after < 0)) {
            double share = before / (before - after);
            FxLonLat crossing = {.lon = by_latitude ? fx_mix(from.lon, to.lon, share) : limit,
                                 .lat = by_latitude ? limit : fx_mix(from.lat, to.lat, share)};
            g_array_append_val(kept, crossing);
        }
        if (after >= 0)
            g_array_append_val(kept, to);
    }
    tracer->spare = tracer->positions;
    tracer->positions = kept;
}

// A long step follows the curve that the projection makes of it.
static void add_step(Tracer *tracer, FxLonLat from, FxLonLat to)
{
    const double longest = 1; // degrees
    int pieces = 1 + (int)(MAX(fabs(to.lon - from.lon), fabs(to.lat - from.lat)) / longest);
    FxPathPoint next = {.is_cut = is_cut(tracer, from, to)};
    double middle = tracer->projection->centre.lon;
    for (int i = 1; i <= pieces; i++) {
        double share = (double)i / pieces;
        double east = CLAMP(fx_mix(from.lon, to.lon, share) - middle, -180 + 1e-9, 180 - 1e-9);
        next.point =
            fx_project(tracer->projection,
                       (FxLonLat){.lon = middle + east, .lat = fx_mix(from.lat, to.lat, share)});
        g_array_append_val(tracer->path, next);
    }
}

static void trace_part(Tracer *tracer, const FxLand *land, const FxPart *part, double shift)
{
    FxGeoBounds bounds = tracer->bounds;
    bool closes = part->kind == FX_PART_RING;
    take(tracer, &g_array_index(land->positions, FxLonLat, part->first), part->count, shift);
    if (part->bounds.west + shift < bounds.west)
        clip(tracer, false, bounds.west, 1, closes);
    if (part->bounds.east + shift > bounds.east)
        clip(tracer, false, bounds.east, -1, closes);
    if (part->bounds.south < bounds.south)
        clip(tracer, true, bounds.south, 1, closes);
    if (part->bounds.north > bounds.north)
        clip(tracer, true, bounds.north, -1, closes);

    const FxLonLat *kept = (const FxLonLat *)tracer->positions->data;
    guint count = tracer->positions->len;
    if (count < (closes ? 3U : 1U))
        return;
    g_array_set_size(tracer->path, 0);
    for (guint i = 0; i < count + closes; i++)
        add_step(tracer, kept[i > 0 ? i - 1 : 0], kept[i % count]);
    tracer->emit(tracer->data, part->kind, (const FxPathPoint *)tracer->path->data,
                 tracer->path->len);
}

void fx_land_trace(const FxLand *land, const FxProjection *projection, FxGeoBounds bounds,
                   double tolerance, FxPathFn emit, void *data)
{
    Tracer tracer = {.projection = projection,
                     .bounds = bounds,
                     .tolerance = tolerance / projection->radius / FX_DEGREE,
                     .positions = g_array_new(FALSE, FALSE, sizeof(FxLonLat)),
                     .spare = g_array_new(FALSE, FALSE, sizeof(FxLonLat)),
                     .path = g_array_new(FALSE, FALSE, sizeof(FxPathPoint)),
                     .emit = emit,
                     .data = data};
    for (guint i = 0; i < land->parts->len; i++) {
        const FxPart *part = &g_array_index(land->parts, FxPart, i);
        if (part->bounds.north < bounds.south || part->bounds.south > bounds.north)
            continue;
        int last = (int)floor((bounds.east - part->bounds.west) / 360);
        for (int turns = (int)ceil((bounds.west - part->bounds.east) / 360); turns <= last; turns++)
            trace_part(&tracer, land, part, 360.0 * turns);
    }
    g_array_unref(tracer.positions);
    g_array_unref(tracer.spare);
    g_array_unref(tracer.path);
}
