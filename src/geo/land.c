#include "geo/land.h"

FxLand *fx_land_create(void)
{
    FxLand *land = g_atomic_rc_box_new(FxLand);
    *land = (FxLand){.positions = g_array_new(FALSE, FALSE, sizeof(FxLonLat)),
                     .parts = g_array_new(FALSE, FALSE, sizeof(FxPart))};
    return land;
}

FxLand *fx_land_ref(FxLand *land)
{
    return g_atomic_rc_box_acquire(land);
}

static void clear(gpointer land)
{
    g_array_unref(((FxLand *)land)->positions);
    g_array_unref(((FxLand *)land)->parts);
}

void fx_land_unref(FxLand *land)
{
    if (land)
        g_atomic_rc_box_release_full(land, clear);
}

void fx_land_end_part(FxLand *land, FxPartKind kind)
{
    FxPart part = {
        .kind = kind,
        .bounds = {.west = G_MAXDOUBLE, .south = 90, .east = -G_MAXDOUBLE, .north = -90}};
    if (land->parts->len > 0) {
        const FxPart *last = &g_array_index(land->parts, FxPart, land->parts->len - 1);
        part.first = last->first + last->count;
    }
    part.count = land->positions->len - part.first;
    for (guint i = part.first; i < land->positions->len; i++) {
        FxLonLat position = g_array_index(land->positions, FxLonLat, i);
        part.bounds.west = MIN(part.bounds.west, position.lon);
        part.bounds.east = MAX(part.bounds.east, position.lon);
        part.bounds.south = MIN(part.bounds.south, position.lat);
        part.bounds.north = MAX(part.bounds.north, position.lat);
    }
    g_array_append_val(land->parts, part);
    land->has_lines |= kind != FX_PART_RING;
}
