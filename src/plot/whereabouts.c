#include "plot/whereabouts.h"

const char *const fx_lat_names[] = {"lat", "latitude", NULL};
const char *const fx_lon_names[] = {"lon", "lng", "long", "longitude", NULL};
const char *const fx_country_names[] = {"country", "country code", "country name", NULL};
static const char *const state_names[] = {"state", "province", NULL};

const FxCity *fx_city_guess(FxCityQuery query, GPtrArray *guesses, GError **error)
{
    bool is_shared;
    const FxCity *city = fx_city_find(query, &is_shared, error);
    if (city && is_shared && !g_ptr_array_find(guesses, city, NULL))
        g_ptr_array_add(guesses, (FxCity *)city);
    return city;
}

void fx_city_note_guesses(const GPtrArray *guesses, GPtrArray *notes)
{
    enum { MOST_LISTED = 12 };
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(guesses->len, MOST_LISTED); i++) {
        const FxCity *city = guesses->pdata[i];
        g_string_append_printf(list, "%s%s (%s)", i ? ", " : "", city->name, city->country);
    }
    if (guesses->len > MOST_LISTED)
        g_string_append_printf(list, " and %u more", guesses->len - MOST_LISTED);
    if (guesses->len > 0)
        fx_notes_add(notes, "of the cities that share a name, the largest is taken: %s", list->str);
}

// Looks for "lat", or with the names of an end, for "from lat" and "lat from".
static bool find_column(const FxTable *table, const char *const *ends, const char *const *names,
                        int *column, GError **error)
{
    if (!ends)
        return fx_table_find(table, names, column, error);
    g_autoptr(GPtrArray) joined = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (; *ends; ends++) {
        for (const char *const *name = names; *name; name++) {
            g_ptr_array_add(joined, g_strconcat(*ends, " ", *name, NULL));
            g_ptr_array_add(joined, g_strconcat(*name, " ", *ends, NULL));
        }
    }
    return fx_table_find(table, (const char *const *)joined->pdata, column, error);
}

bool fx_whereabouts_find(const FxTable *table, const char *const *ends, FxWhereabouts *where,
                         GError **error)
{
    bool are_found = find_column(table, ends, fx_lat_names, &where->lat, error) &&
                     find_column(table, ends, fx_lon_names, &where->lon, error) &&
                     find_column(table, ends, fx_country_names, &where->country, error) &&
                     find_column(table, ends, state_names, &where->state, error);
    if (!are_found || (where->lat == FX_NO_COLUMN) == (where->lon == FX_NO_COLUMN))
        return are_found;
    g_autofree char *wanted = g_strdup_printf("'%s%s%s'", ends ? *ends : "", ends ? " " : "",
                                              where->lat == FX_NO_COLUMN ? "lat" : "lon");
    return fx_table_refuse_missing(table, wanted, error);
}

bool fx_whereabouts_has_coordinates(const FxTable *table, int row, FxWhereabouts where)
{
    return *fx_table_cell(table, row, where.lat) || *fx_table_cell(table, row, where.lon);
}

static FxCityQuery query_of(const FxTable *table, int row, FxWhereabouts where)
{
    return (FxCityQuery){.name = fx_table_cell(table, row, where.name),
                         .state = fx_table_cell(table, row, where.state),
                         .country = fx_table_cell(table, row, where.country)};
}

bool fx_whereabouts_locate(const FxColumns *columns, int row, FxWhereabouts where,
                           GPtrArray *guesses, FxSite *site, GError **error)
{
    const FxTable *table = columns->table;
    *site = (FxSite){0};
    if (fx_whereabouts_has_coordinates(table, row, where))
        return fx_table_angle(table, row, where.lat, FX_ANGLE_LATITUDE, &site->position.lat,
                              error) &&
               fx_table_angle(table, row, where.lon, FX_ANGLE_LONGITUDE, &site->position.lon,
                              error);
    FxCityQuery query = query_of(table, row, where);
    if (!*query.name)
        return fx_table_refuse_empty(table, row, where.lat == FX_NO_COLUMN ? where.name : where.lat,
                                     error);
    if (!fx_columns_check_name(columns, row, where.name, error))
        return false;
    const FxCity *city = fx_city_guess(query, guesses, error);
    if (!city) {
        if (where.lat != FX_NO_COLUMN)
            g_prefix_error(error, "its coordinates are empty: ");
        return fx_table_blame(table, row, error);
    }
    *site = (FxSite){.position = city->position, .thousands = city->thousands};
    return true;
}

bool fx_whereabouts_list_later_faults(const FxColumns *columns, int row, FxWhereabouts where,
                                      GError **error)
{
    enum { MOST_LISTED = 10 };
    const FxTable *table = columns->table;
    g_autoptr(GString) list = g_string_new(NULL);
    for (int listed = 0; ++row < fx_table_row_count(table) && listed <= MOST_LISTED;) {
        FxCityQuery query = query_of(table, row, where);
        if (!*query.name || fx_whereabouts_has_coordinates(table, row, where) ||
            !fx_columns_check_name(columns, row, where.name, NULL) ||
            fx_city_find(query, &(bool){0}, NULL))
            continue;
        if (++listed > MOST_LISTED)
            g_string_append(list, " and more");
        else
            g_string_append_printf(list, "%s'%s' (line %d)", list->len ? ", " : "", query.name,
                                   fx_table_line(table, row));
    }
    if (error && list->len > 0) {
        g_autoptr(GError) first = g_steal_pointer(error);
        fx_refuse(error, "%s. These cities are unknown or ambiguous too: %s", first->message,
                  list->str);
    }
    return false;
}

bool fx_whereabouts_exist(FxWhereabouts where)
{
    return where.name != FX_NO_COLUMN || where.lat != FX_NO_COLUMN;
}

void fx_whereabouts_find_loosely(const FxTable *table, FxWhereabouts *where, GPtrArray *notes)
{
    int lat = fx_table_find_ending(table, fx_lat_names),
        lon = fx_table_find_ending(table, fx_lon_names);
    if (where->lat != FX_NO_COLUMN || lat == FX_NO_COLUMN || lon == FX_NO_COLUMN)
        return;
    where->lat = lat;
    where->lon = lon;
    fx_notes_add(notes, "the columns '%s' and '%s' are taken for lat and lon",
                 fx_table_cell(table, FX_HEADER_ROW, lat),
                 fx_table_cell(table, FX_HEADER_ROW, lon));
}

bool fx_site_parse(const char *words, FxLonLat *site, GPtrArray *notes, GError **error)
{
    g_auto(GStrv) pair = g_strsplit(words, ",", 2);
    if (g_regex_match_simple("^[^\\pL]*[NS]?[^\\pL]*,[^\\pL]*[EW]?[^\\pL]*$", words,
                             G_REGEX_CASELESS, 0))
        return fx_angle_parse(g_strstrip(pair[0]), FX_ANGLE_LATITUDE, &site->lat, error) &&
               fx_angle_parse(g_strstrip(pair[1]), FX_ANGLE_LONGITUDE, &site->lon, error);
    if (!fx_city_exists(words) && !(pair[0] && fx_city_exists(pair[0])))
        return false;
    g_autoptr(GPtrArray) guesses = g_ptr_array_new();
    const FxCity *city = fx_city_guess((FxCityQuery){.name = words}, guesses, error);
    if (city)
        *site = city->position;
    fx_city_note_guesses(guesses, notes);
    return city != NULL;
}
