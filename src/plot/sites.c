#include "plot/sites.h"

#include "base/names.h"
#include "plot/columns.h"

#include <string.h>

typedef const char *const Names[];

static Names lat_names = {"lat", "latitude", NULL};
static Names lon_names = {"lon", "lng", "long", "longitude", NULL};
static Names country_names = {"country", "country code", "country name", NULL};
static Names state_names = {"state", "province", NULL};
static Names from_names = {"from", "origin", "source", "start", NULL};
static Names to_names = {"to", "destination", "target", "end", "dest", NULL};

// The columns that say where one place is.
typedef struct {
    int name, lat, lon, country, state;
} Whereabouts;

typedef struct {
    FxPlot *plot;
    const FxPlotParams *params;
    FxColumns columns;
    GHashTable *by_name; // the index of each folded name's mark, plus 1; -1 if several have it
    GHashTable *ends;    // likewise for the marks that routes have added, by where they are
    GPtrArray *guesses;  // FxCity: the largest of several with a name
} Reader;

static void clear_reader(Reader *reader)
{
    fx_columns_clear(&reader->columns);
    g_hash_table_unref(reader->by_name);
    g_hash_table_unref(reader->ends);
    g_ptr_array_unref(reader->guesses);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, clear_reader)

static const FxCity *find_city(FxCityQuery query, GPtrArray *guesses, GError **error)
{
    bool is_shared;
    const FxCity *city = fx_city_find(query, &is_shared, error);
    if (city && is_shared && !g_ptr_array_find(guesses, city, NULL))
        g_ptr_array_add(guesses, (FxCity *)city);
    return city;
}

static void note_guesses(const GPtrArray *guesses, GPtrArray *notes)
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

static bool find_whereabouts(const FxTable *table, const char *const *ends, Whereabouts *where,
                             GError **error)
{
    bool are_found = find_column(table, ends, lat_names, &where->lat, error) &&
                     find_column(table, ends, lon_names, &where->lon, error) &&
                     find_column(table, ends, country_names, &where->country, error) &&
                     find_column(table, ends, state_names, &where->state, error);
    if (!are_found || (where->lat == FX_NO_COLUMN) == (where->lon == FX_NO_COLUMN))
        return are_found;
    g_autofree char *wanted = g_strdup_printf("'%s%s%s'", ends ? *ends : "", ends ? " " : "",
                                              where->lat == FX_NO_COLUMN ? "lat" : "lon");
    return fx_table_refuse_missing(table, wanted, error);
}

static bool has_coordinates(const FxTable *table, int row, Whereabouts where)
{
    return *fx_table_cell(table, row, where.lat) || *fx_table_cell(table, row, where.lon);
}

// `*thousands` is how many people the city has, or 0 if coordinates are given.
static bool locate(Reader *reader, int row, Whereabouts where, FxLonLat *site, int *thousands,
                   GError **error)
{
    const FxTable *table = reader->columns.table;
    *thousands = 0;
    if (has_coordinates(table, row, where))
        return fx_table_angle(table, row, where.lat, FX_ANGLE_LATITUDE, &site->lat, error) &&
               fx_table_angle(table, row, where.lon, FX_ANGLE_LONGITUDE, &site->lon, error);
    FxCityQuery query = {.name = fx_table_cell(table, row, where.name),
                         .state = fx_table_cell(table, row, where.state),
                         .country = fx_table_cell(table, row, where.country)};
    if (!*query.name)
        return fx_table_refuse(table, row, error, "the cell under '%s' is empty",
                               fx_table_cell(table, FX_HEADER_ROW,
                                             where.lat == FX_NO_COLUMN ? where.name : where.lat));
    if (!fx_columns_check_name(&reader->columns, row, where.name, error))
        return false;
    const FxCity *city = find_city(query, reader->guesses, error);
    if (!city) {
        if (where.lat != FX_NO_COLUMN)
            g_prefix_error(error, "its coordinates are empty: ");
        return fx_table_blame(table, row, error);
    }
    *site = city->position;
    *thousands = city->thousands;
    return true;
}

static void remember_name(Reader *reader, int index)
{
    char *key = fx_name_fold(fx_plot_mark(reader->plot, index)->name);
    bool is_shared = g_hash_table_contains(reader->by_name, key);
    g_hash_table_insert(reader->by_name, key, GINT_TO_POINTER(is_shared ? -1 : index + 1));
}

// `*index` is -1 if no mark has the name.
static bool find_named(const Reader *reader, const char *name, int *index, GError **error)
{
    g_autofree char *key = fx_name_fold(name);
    *index = *key ? GPOINTER_TO_INT(g_hash_table_lookup(reader->by_name, key)) - 1 : -1;
    if (*index < -1)
        return fx_refuse(error, "several rows are called '%s'; give them different names", name);
    return true;
}

static bool read_place(Reader *reader, int row, Whereabouts where, GError **error)
{
    FxMark *mark = fx_columns_add_mark(&reader->columns, row, reader->plot, error);
    if (*fx_table_cell(reader->columns.table, row, reader->columns.city))
        where.name = reader->columns.city;
    int thousands;
    if (!mark || !locate(reader, row, where, &mark->site, &thousands, error))
        return false;
    if (mark->amount < 0)
        mark->importance = thousands;
    remember_name(reader, row);
    return true;
}

static int add_plain_mark(FxPlot *plot, const char *name, FxLonLat site)
{
    FxMark mark = {.name = fx_name_tidy(name),
                   .label = fx_name_tidy(name),
                   .site = site,
                   .amount = -1,
                   .color = plot->color};
    g_array_append_val(plot->marks, mark);
    return (int)plot->marks->len - 1;
}

// An end is a row of the table, or else it gets a mark, which all routes to there share.
static bool find_end(Reader *reader, int row, Whereabouts where, int *index, GError **error)
{
    const FxTable *table = reader->columns.table;
    const char *name = fx_table_cell(table, row, where.name);
    *index = -1;
    if (!has_coordinates(table, row, where) && !find_named(reader, name, index, error))
        return fx_table_blame(table, row, error);
    if (*index >= 0)
        return true;
    FxLonLat site = {0};
    int thousands;
    if (!fx_columns_check_name(&reader->columns, row, where.name, error) ||
        !locate(reader, row, where, &site, &thousands, error))
        return false;
    g_autofree char *own_name = fx_name_fold(thousands ? "" : name);
    g_autofree char *key = g_strdup_printf("%a %a %s", site.lat, site.lon, own_name);
    *index = GPOINTER_TO_INT(g_hash_table_lookup(reader->ends, key)) - 1;
    if (*index < 0) {
        *index = add_plain_mark(reader->plot, name, site);
        fx_plot_mark(reader->plot, *index)->origin = fx_table_origin(table, row);
        g_hash_table_insert(reader->ends, g_steal_pointer(&key), GINT_TO_POINTER(*index + 1));
    }
    return true;
}

static void add_route(Reader *reader, FxRoute route)
{
    if (reader->params->reverse) {
        int from = route.from;
        route.from = route.to;
        route.to = from;
    }
    g_array_append_val(reader->plot->routes, route);
}

// With `has_places`, each row is a place too, and need not have a route.
static bool read_route(Reader *reader, int row, const Whereabouts ends[2], bool has_places,
                       GError **error)
{
    const FxColumns *columns = &reader->columns;
    int marks[] = {row, row};
    for (int i = 0; i < 2; i++) {
        bool is_given = *fx_table_cell(columns->table, row, ends[i].name) ||
                        has_coordinates(columns->table, row, ends[i]);
        if ((is_given || !has_places) && !find_end(reader, row, ends[i], &marks[i], error))
            return false;
    }
    if (marks[0] == marks[1] && !has_places)
        fx_notes_add(reader->params->notes,
                     "a route that ends where it starts is shown only by its place");
    if (marks[0] == marks[1])
        return true;
    double amount = has_places ? -1 : columns->amounts[row];
    add_route(reader, (FxRoute){.from = marks[0],
                                .to = marks[1],
                                .amount = amount,
                                .color = columns->colors[row]});
    for (int i = 0; i < 2 && !has_places; i++)
        fx_plot_mark(reader->plot, marks[i])->importance += amount < 0 ? 1 : amount;
    return true;
}

static bool is_present(Whereabouts where)
{
    return where.name != FX_NO_COLUMN || where.lat != FX_NO_COLUMN;
}

static bool read_table(Reader *reader, GError **error)
{
    static Names ends_coordinates = {"from lat",  "origin lat", "source lat",
                                     "start lat", "lat from",   NULL};
    const char *const *const others[] = {lat_names, lon_names,        country_names, from_names,
                                         to_names,  ends_coordinates, NULL};
    if (!fx_columns_read(&reader->columns, reader->plot, reader->params, others, error))
        return false;
    const FxTable *table = reader->columns.table;
    Whereabouts place = {.name = reader->columns.name}, ends[2];
    if (!find_whereabouts(table, NULL, &place, error) ||
        !fx_table_find(table, from_names, &ends[0].name, error) ||
        !find_whereabouts(table, from_names, &ends[0], error) ||
        !fx_table_find(table, to_names, &ends[1].name, error) ||
        !find_whereabouts(table, to_names, &ends[1], error))
        return false;
    // Beside both ends, a name is the route's. A "source" or a "target" alone is no end.
    bool has_both = is_present(ends[0]) && is_present(ends[1]);
    bool has_places = has_both ? place.lat != FX_NO_COLUMN : is_present(place);
    int to;
    fx_table_find(table, (Names){"to", NULL}, &to, NULL);
    if (!has_places && !has_both) {
        const char *wanted = is_present(ends[0])
                                 ? "'to'"
                                 : "'name' or 'city', nor 'lat' and 'lon', nor 'from' and 'to'";
        return fx_table_refuse_missing(table, is_present(ends[1]) ? "'from'" : wanted, error);
    }
    if (!has_both)
        ends[0].name = ends[0].lat = ends[0].lon = FX_NO_COLUMN;
    for (int row = 0; has_places && row < fx_table_row_count(table); row++)
        if (!read_place(reader, row, place, error))
            return false;
    for (int row = 0; (has_both || to != FX_NO_COLUMN) && row < fx_table_row_count(table); row++)
        if (!read_route(reader, row, ends, has_places, error))
            return false;
    for (guint i = has_places ? fx_table_row_count(table) : 0; i < reader->plot->marks->len; i++)
        remember_name(reader, (int)i);
    reader->plot->sizes_routes = !has_places;
    return true;
}

// The mark that stands for the city: one that is exactly there, or near and of its name; or -1.
static int find_mark_of(const FxPlot *plot, const FxCity *city)
{
    g_autofree char *wanted = fx_name_fold(city->name);
    for (guint i = 0; i < plot->marks->len; i++) {
        const FxMark *mark = fx_plot_mark(plot, i);
        double away = fx_vector_angle(fx_vector_of(mark->site), fx_vector_of(city->position));
        g_autofree char *name = away < FX_DEGREE / 2 ? fx_name_fold(mark->name) : NULL;
        if (away < 1e-9 || g_strcmp0(name, wanted) == 0)
            return (int)i;
    }
    return -1;
}

// Among rows that share its name, it is the one that is that city.
static bool find_hub(Reader *reader, const char *name, int *hub, GError **error)
{
    g_autoptr(GError) shared = NULL;
    if (find_named(reader, name, hub, &shared) && *hub >= 0)
        return true;
    const FxCity *city =
        find_city((FxCityQuery){.name = name}, reader->guesses, shared ? NULL : error);
    *hub = city ? find_mark_of(reader->plot, city) : -1;
    if (*hub < 0 && shared)
        g_propagate_error(error, g_steal_pointer(&shared));
    else if (*hub < 0 && city)
        *hub = add_plain_mark(reader->plot, name, city->position);
    return *hub >= 0;
}

static bool add_hub(Reader *reader, GError **error)
{
    FxPlot *plot = reader->plot;
    int hub;
    if (!find_hub(reader, reader->params->hub, &hub, error))
        return fx_blame(error, "hub");
    fx_plot_mark(plot, hub)->is_hub = true;
    fx_plot_mark(plot, hub)->importance = G_MAXDOUBLE;
    bool has_routes = plot->routes->len > 0;
    for (int i = 0; !has_routes && i < (int)plot->marks->len; i++)
        if (i != hub)
            add_route(reader, (FxRoute){.from = hub,
                                        .to = i,
                                        .amount = -1,
                                        .color = fx_plot_mark(plot, i)->color});
    return true;
}

bool fx_plot_read_sites(FxPlot *plot, const FxPlotParams *params, GError **error)
{
    g_auto(Reader)
        reader = {.plot = plot,
                  .params = params,
                  .by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                  .ends = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                  .guesses = g_ptr_array_new()};
    if (*params->data && !read_table(&reader, error))
        return false;
    if (*params->hub && !add_hub(&reader, error))
        return false;
    note_guesses(reader.guesses, params->notes);
    fx_plot_size(plot);
    return true;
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
    const FxCity *city = find_city((FxCityQuery){.name = words}, guesses, error);
    if (city)
        *site = city->position;
    note_guesses(guesses, notes);
    return city != NULL;
}
