// GeoJSON, as in RFC 7946. Rings may run either way round, and need not be cut at the 180th
// meridian.
#include "base/file.h"
#include "base/limits.h"
#include "geo/land.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static FxLonLat *position_at(const FxLand *land, guint index)
{
    return &g_array_index(land->positions, FxLonLat, index);
}

static bool read_position(FxLand *land, const json_t *pair, GError **error)
{
    const json_t *lon = json_array_get(pair, 0), *lat = json_array_get(pair, 1);
    if (!json_is_number(lon) || !json_is_number(lat))
        return fx_refuse(error, "a position is not [longitude, latitude]");
    FxLonLat position = {.lon = json_number_value(lon), .lat = json_number_value(lat)};
    const double rounding = 1e-3;
    if (fabs(position.lon) > 360 + rounding || fabs(position.lat) > 90 + rounding)
        return fx_refuse(error,
                         "[%g, %g] is not a longitude and a latitude, in that order and in "
                         "degrees (WGS 84)",
                         position.lon, position.lat);
    position.lat = CLAMP(position.lat, -90, 90);
    g_array_append_val(land->positions, position);
    return true;
}

// A step goes the short way round, unless it is along the whole width of a map.
static double continue_from(FxLonLat before, double typed_before, FxLonLat position)
{
    double step = position.lon - typed_before;
    bool spans_map = fabs(fabs(step) - 360) < 0.01 && fabs(position.lat - before.lat) < 0.01;
    return before.lon + (spans_map ? step : fx_longitude_near(step, 0));
}

static bool read_positions(FxLand *land, const json_t *list, bool closes, GError **error)
{
    size_t count = json_array_size(list);
    double typed_before = 0;
    for (size_t i = 0; i < count + closes; i++) {
        if (!read_position(land, json_array_get(list, i % count), error))
            return false;
        FxLonLat *position = position_at(land, land->positions->len - 1);
        double typed = position->lon;
        if (i > 0)
            position->lon = continue_from(position[-1], typed_before, *position);
        typed_before = typed;
        if (fabs(position->lon) > 900)
            return fx_refuse(error, "a line goes round the Earth more than twice");
    }
    return true;
}

static double signed_area(const FxLonLat *ring, guint count)
{
    double area = 0;
    for (guint i = 0; i < count; i++) {
        FxLonLat next = ring[(i + 1) % count];
        area += (ring[i].lon - next.lon) * (ring[i].lat + next.lat - 2 * ring[0].lat);
    }
    return area;
}

static bool read_ring(FxLand *land, const json_t *list, bool is_hole, GError **error)
{
    guint first = land->positions->len;
    if (json_array_size(list) < 3)
        return fx_refuse(error, "a polygon's ring is not a list of three positions or more");
    if (!read_positions(land, list, true, error))
        return false;
    FxLonLat start = *position_at(land, first), end = *position_at(land, land->positions->len - 1);
    if (fabs(end.lon - start.lon) > 180) { // it goes round a pole
        double pole = start.lat < 0 ? -90 : 90;
        FxLonLat corners[] = {{.lon = end.lon, .lat = pole}, {.lon = start.lon, .lat = pole}};
        g_array_append_vals(land->positions, corners, G_N_ELEMENTS(corners));
    }
    FxLonLat *ring = position_at(land, first);
    guint count = land->positions->len - first;
    bool is_backwards = (signed_area(ring, count) < 0) != is_hole;
    for (guint i = 0; is_backwards && i < count / 2; i++) {
        FxLonLat swapped = ring[i];
        ring[i] = ring[count - 1 - i];
        ring[count - 1 - i] = swapped;
    }
    fx_land_end_part(land, FX_PART_RING);
    return true;
}

static bool read_polygon(FxLand *land, const json_t *rings, GError **error)
{
    for (size_t i = 0; i < json_array_size(rings); i++)
        if (!read_ring(land, json_array_get(rings, i), i > 0, error))
            return false;
    return true;
}

static bool read_line(FxLand *land, const json_t *list, GError **error)
{
    if (json_array_size(list) < 2)
        return fx_refuse(error, "a line is not a list of two positions or more");
    if (!read_positions(land, list, false, error))
        return false;
    fx_land_end_part(land, FX_PART_LINE);
    return true;
}

static bool read_point(FxLand *land, const json_t *pair, GError **error)
{
    if (!read_position(land, pair, error))
        return false;
    fx_land_end_part(land, FX_PART_POINT);
    return true;
}

static bool read_geometry(FxLand *land, const char *type, const json_t *coordinates, GError **error)
{
    static const struct {
        const char *type;
        bool (*read)(FxLand *land, const json_t *coordinates, GError **error);
    } kinds[] = {{"Point", read_point}, {"LineString", read_line}, {"Polygon", read_polygon}};
    bool is_multiple = g_str_has_prefix(type, "Multi");
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        if (!g_str_equal(type + (is_multiple ? strlen("Multi") : 0), kinds[kind].type))
            continue;
        for (size_t i = 0; i < (is_multiple ? MAX(json_array_size(coordinates), 1) : 1); i++) {
            const json_t *each = is_multiple && json_array_size(coordinates)
                                     ? json_array_get(coordinates, i)
                                     : coordinates;
            if (!json_is_array(each))
                return fx_refuse(
                    error, "a %s's 'coordinates' are missing, or not nested as they should be",
                    type);
            if (json_array_size(each) > 0 && !kinds[kind].read(land, each, error))
                return false;
        }
        return true;
    }
    if (g_str_equal(type, "Topology"))
        return fx_refuse(error, "this is TopoJSON; convert it to GeoJSON");
    return fx_refuse(error, "'%.40s' is not a type of GeoJSON", type);
}

static bool read_object(FxLand *land, const json_t *object, GError **error);

static bool read_members(FxLand *land, const json_t *object, const char *key, const char *noun,
                         GError **error)
{
    const json_t *members = json_object_get(object, key);
    if (!json_is_array(members))
        return fx_refuse(error, "there is no list of '%s'", key);
    for (size_t i = 0; i < json_array_size(members); i++) {
        if (!read_object(land, json_array_get(members, i), error)) {
            g_prefix_error(error, "%s %zu: ", noun, i + 1);
            return false;
        }
    }
    return true;
}

static bool read_object(FxLand *land, const json_t *object, GError **error)
{
    const char *type = json_string_value(json_object_get(object, "type"));
    if (!type)
        return fx_refuse(error, "this is not GeoJSON: it has no 'type'");
    if (g_str_equal(type, "FeatureCollection"))
        return read_members(land, object, "features", "feature", error);
    if (g_str_equal(type, "GeometryCollection"))
        return read_members(land, object, "geometries", "geometry", error);
    if (!g_str_equal(type, "Feature"))
        return read_geometry(land, type, json_object_get(object, "coordinates"), error);
    const json_t *geometry = json_object_get(object, "geometry");
    if (!geometry)
        return fx_refuse(error, "a feature has no 'geometry'");
    return json_is_null(geometry) || read_object(land, geometry, error);
}

// The time that it takes to draw goes with the length of its lines in the picture.
static bool check_land(const FxLand *land, GError **error)
{
    if (land->parts->len == 0)
        return fx_refuse(error, "there is nothing in it to draw");
    FxGeoBounds bounds = fx_bounds_around(position_at(land, 0), land->positions->len);
    double length = 0, across = hypot(bounds.east - bounds.west, bounds.north - bounds.south);
    for (guint i = 0; i < land->parts->len; i++) {
        const FxPart *part = &g_array_index(land->parts, FxPart, i);
        across = MAX(across, part->bounds.east - part->bounds.west); // it may go right round
        const FxLonLat *at = position_at(land, part->first);
        for (guint k = 1; k < part->count; k++)
            length += hypot(at[k].lon - at[k - 1].lon, at[k].lat - at[k - 1].lat);
    }
    if (length > FX_MAX_TANGLE * across)
        return fx_refuse(
            error, "its lines are past the limit of %d times the distance across it; simplify them",
            FX_MAX_TANGLE);
    return true;
}

static json_t *parse(const char *path, GError **error)
{
    g_autofree char *text = fx_file_read_text(path, FX_MAX_DATA_BYTES, error);
    json_error_t fault;
    json_t *root = text ? json_loads(text, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault) : NULL;
    if (text && !root)
        fx_refuse(error, "%s:%d: this is not JSON: %s", path, MAX(fault.line, 1), fault.text);
    return root;
}

FxLand *fx_land_read_geojson(const char *path, GError **error)
{
    json_t *root = parse(path, error);
    if (!root)
        return NULL;
    g_autoptr(FxLand) land = fx_land_create();
    bool is_read = read_object(land, root, error);
    json_decref(root);
    if (is_read && check_land(land, error))
        return g_steal_pointer(&land);
    g_prefix_error(error, "%s: ", path);
    return NULL;
}
