// Land, or the user's own polygons, lines and points.
#pragma once

#include "base/error.h"
#include "geo/sphere.h"

typedef enum { FX_PART_RING, FX_PART_LINE, FX_PART_POINT } FxPartKind;

// Its longitudes run on past 180 where it crosses that meridian. A ring's last position joins its
// first, and holes run the other way round from shores.
typedef struct {
    FxPartKind kind;
    guint first, count; // among the positions
    FxGeoBounds bounds;
} FxPart;

// It is immutable once it is made, and so any thread can use it.
typedef struct {
    GArray *positions; // FxLonLat
    GArray *parts;     // FxPart
    bool has_lines;    // or points
} FxLand;

FxLand *fx_land_create(void);
FxLand *fx_land_ref(FxLand *land);
void fx_land_unref(FxLand *land);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxLand, fx_land_unref)

// Makes a part of the positions that have been added since the last, of which there must be some.
void fx_land_end_part(FxLand *land, FxPartKind kind);

// Each of these returns a new reference. The first is Natural Earth's land.
FxLand *fx_land_of_earth(void);
FxLand *fx_land_read_geojson(const char *path, GError **error);
