#include "plot/sites.h"

#include "base/names.h"
#include "plot/whereabouts.h"

typedef const char *const Names[];

static Names from_names = {"from", "origin", "source", "start", NULL};
static Names to_names = {"to", "destination", "target", "end", "dest", NULL};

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

static bool read_place(Reader *reader, int row, FxWhereabouts where, GError **error)
{
    FxMark *mark = fx_columns_add_mark(&reader->columns, row, reader->plot, error);
    if (*fx_table_cell(reader->columns.table, row, reader->columns.city))
        where.name = reader->columns.city;
    if (!mark)
        return false;
    FxSite site;
    if (!fx_whereabouts_locate(&reader->columns, row, where, reader->guesses, &site, error))
        return fx_whereabouts_list_later_faults(&reader->columns, row, where, error);
    mark->site = site.position;
    if (mark->amount < 0)
        mark->importance = site.thousands;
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
static bool find_end(Reader *reader, int row, FxWhereabouts where, int *index, GError **error)
{
    const FxTable *table = reader->columns.table;
    const char *name = fx_table_cell(table, row, where.name);
    *index = -1;
    if (!fx_whereabouts_has_coordinates(table, row, where) &&
        !find_named(reader, name, index, error))
        return fx_table_blame(table, row, error);
    if (*index >= 0)
        return true;
    FxSite site;
    if (!fx_columns_check_name(&reader->columns, row, where.name, error) ||
        !fx_whereabouts_locate(&reader->columns, row, where, reader->guesses, &site, error))
        return false;
    g_autofree char *own_name = fx_name_fold(site.thousands ? "" : name);
    g_autofree char *key =
        g_strdup_printf("%a %a %s", site.position.lat, site.position.lon, own_name);
    *index = GPOINTER_TO_INT(g_hash_table_lookup(reader->ends, key)) - 1;
    if (*index < 0) {
        *index = add_plain_mark(reader->plot, name, site.position);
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
static bool read_route(Reader *reader, int row, const FxWhereabouts ends[2], bool has_places,
                       GError **error)
{
    const FxColumns *columns = &reader->columns;
    int marks[] = {row, row};
    for (int i = 0; i < 2; i++) {
        bool is_given = *fx_table_cell(columns->table, row, ends[i].name) ||
                        fx_whereabouts_has_coordinates(columns->table, row, ends[i]);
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

static bool read_table(Reader *reader, GError **error)
{
    static Names ends_coordinates = {"from lat",  "origin lat", "source lat",
                                     "start lat", "lat from",   NULL};
    const char *const *const others[] = {
        fx_lat_names, fx_lon_names, fx_country_names, from_names, to_names, ends_coordinates, NULL};
    if (!fx_columns_read(&reader->columns, reader->plot, reader->params, others, error))
        return false;
    const FxTable *table = reader->columns.table;
    FxWhereabouts place = {.name = reader->columns.name}, ends[2];
    if (!fx_whereabouts_find(table, NULL, &place, error) ||
        !fx_table_find(table, from_names, &ends[0].name, error) ||
        !fx_whereabouts_find(table, from_names, &ends[0], error) ||
        !fx_table_find(table, to_names, &ends[1].name, error) ||
        !fx_whereabouts_find(table, to_names, &ends[1], error))
        return false;
    if (ends[0].lat == FX_NO_COLUMN && ends[1].lat == FX_NO_COLUMN)
        fx_whereabouts_find_loosely(table, &place, reader->params->notes);
    // Beside both ends, a name is the route's. A "source" or a "target" alone is no end.
    bool has_both = fx_whereabouts_exist(ends[0]) && fx_whereabouts_exist(ends[1]);
    bool has_places = has_both ? place.lat != FX_NO_COLUMN : fx_whereabouts_exist(place);
    int to;
    fx_table_find(table, (Names){"to", NULL}, &to, NULL);
    if (!has_places && !has_both) {
        const char *wanted = fx_whereabouts_exist(ends[0])
                                 ? "'to'"
                                 : "'name' or 'city', nor 'lat' and 'lon', nor 'from' and 'to'";
        return fx_table_refuse_missing(table, fx_whereabouts_exist(ends[1]) ? "'from'" : wanted,
                                       error);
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
        fx_city_guess((FxCityQuery){.name = name}, reader->guesses, shared ? NULL : error);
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
    fx_city_note_guesses(reader.guesses, params->notes);
    fx_plot_size(plot);
    return true;
}
