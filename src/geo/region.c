#include "geo/region.h"

#include "base/names.h"
#include "base/parse.h"
#include "geo/cities.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *name;
    FxGeoBounds bounds;
} regions[] = {
    {"world", {.west = -169, .south = -56, .east = 191, .north = 80}},
    {"africa", {.west = -18, .south = -34, .east = 52, .north = 37}},
    {"americas", {.west = -165, .south = -55, .east = -34, .north = 70}},
    {"asia", {.west = 35, .south = -9, .east = 146, .north = 56}},
    {"asia-pacific", {.west = 66, .south = -46, .east = 179, .north = 48}},
    {"europe", {.west = -10, .south = 36, .east = 36, .north = 66}},
    {"middle-east", {.west = 26, .south = 13, .east = 62, .north = 41}},
    {"north-america", {.west = -132, .south = 14, .east = -60, .north = 60}},
    {"oceania", {.west = 112, .south = -47, .east = 182, .north = -3}},
    {"pacific", {.west = 100, .south = -50, .east = 292, .north = 62}},
    {"south-america", {.west = -82, .south = -55, .east = -34, .north = 12}},
};

static void outline_bounds(FxGeoBounds bounds, GArray *positions)
{
    enum { STEPS = 12 };
    for (int row = 0; row <= STEPS; row++) {
        for (int column = 0; column <= STEPS; column++) {
            FxLonLat position = {.lon = fx_mix(bounds.west, bounds.east, (double)column / STEPS),
                                 .lat = fx_mix(bounds.south, bounds.north, (double)row / STEPS)};
            g_array_append_val(positions, position);
        }
    }
}

static bool outline_box(const char *text, GArray *positions, GError **error)
{
    FxLength sides[4];
    int count;
    bool is_box = fx_parse_lengths(text, 4, sides, &count, NULL) && count == 4;
    for (int i = 0; is_box && i < 4; i++)
        is_box = !sides[i].percent && fabs(sides[i].amount) <= (i % 2 ? 180 : 90);
    if (!is_box || sides[0].amount >= sides[2].amount || sides[1].amount == sides[3].amount)
        return fx_refuse(
            error, "'%s' is not SOUTH,WEST,NORTH,EAST in degrees, such as 36,-10,60,30", text);
    FxGeoBounds bounds = {.south = sides[0].amount,
                          .west = sides[1].amount,
                          .north = sides[2].amount,
                          .east = sides[3].amount};
    bounds.east += bounds.east < bounds.west ? 360 : 0;
    outline_bounds(bounds, positions);
    return true;
}

// Leaves out what lies overseas, by taking only the cities that short hops reach from the largest.
static void outline_mainland(GArray *cities, GArray *positions)
{
    const double hop = 6 * FX_DEGREE;
    guint first = positions->len;
    g_array_append_vals(positions, cities->data, 1);
    for (guint reached = first; reached < positions->len; reached++) {
        FxVector from = fx_vector_of(g_array_index(positions, FxLonLat, reached));
        for (guint i = cities->len; i-- > 0;) {
            FxLonLat city = g_array_index(cities, FxLonLat, i);
            if (fx_vector_angle(from, fx_vector_of(city)) < hop) {
                g_array_append_val(positions, city);
                g_array_remove_index_fast(cities, i);
            }
        }
    }
}

bool fx_geo_region_outline(const char *text, GArray *positions, GError **error)
{
    if (g_ascii_isdigit(text[strspn(text, " +-.")]))
        return outline_box(text, positions, error);
    g_autofree char *spaced = g_strdelimit(g_strdup(text), "-_", ' ');
    g_autofree char *wanted = fx_name_fold(spaced);
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(regions); i++) {
        g_autofree char *name = g_strdelimit(g_strdup(regions[i].name), "-", ' ');
        g_autofree char *key = fx_name_fold(name);
        g_string_append_printf(known, "%s, ", regions[i].name);
        if (g_str_equal(key, wanted)) {
            outline_bounds(regions[i].bounds, positions);
            return true;
        }
    }
    g_autoptr(GArray) cities = g_array_new(FALSE, FALSE, sizeof(FxLonLat));
    fx_cities_list(text, cities);
    if (cities->len == 0)
        return fx_refuse(error,
                         "unknown region '%s'; use %sa country, a state, or SOUTH,WEST,NORTH,EAST",
                         text, known->str);
    outline_mainland(cities, positions);
    return true;
}
