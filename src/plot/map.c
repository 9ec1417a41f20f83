#include "plot/map.h"

#include "geo/framing.h"
#include "plot/sites.h"

#include <math.h>

// In box units, about its centre.
static FxBox own_box(const FxPlot *plot)
{
    double width = plot->box.width / fx_plot_unit(plot),
           height = plot->box.height / fx_plot_unit(plot);
    return (FxBox){-width / 2, -height / 2, width, height};
}

bool fx_map_locate(const FxPlot *plot, FxLonLat site, FxVector *at)
{
    FxPoint point = fx_project(&plot->projection, site);
    *at = (FxVector){.x = point.x, .y = -point.y, .z = 1};
    return fabs(point.x) <= own_box(plot).width / 2 && fabs(point.y) <= own_box(plot).height / 2;
}

// Whether its shorter way leads over the edge of the map.
static bool goes_round_back(const FxPlot *plot, const FxProjection *projection,
                            const FxRoute *route)
{
    double from =
        fx_longitude_near(fx_plot_mark(plot, route->from)->site.lon, projection->centre.lon);
    double to = fx_longitude_near(fx_plot_mark(plot, route->to)->site.lon, projection->centre.lon);
    return projection->kind == FX_PROJECTION_EQUAL_EARTH && fabs(to - from) > 180;
}

static FxProjection frame_positions(const FxPlot *plot, const GArray *positions, double margin,
                                    bool has_coasts, bool *is_world)
{
    bool has_legend = plot->color_title || plot->amount_title;
    FxFraming framing = {.box = own_box(plot),
                         .footer = has_legend ? MIN(100 * plot->pen / fx_plot_unit(plot), 0.4) : 0,
                         .margin = margin,
                         .has_coasts = has_coasts};
    const FxLonLat *all = (const FxLonLat *)positions->data;
    FxProjection projection = fx_projection_frame(framing, all, positions->len, is_world);
    for (guint i = 0; i < plot->routes->len; i++)
        framing.needs_edges |= goes_round_back(plot, &projection, fx_plot_route(plot, i));
    return framing.needs_edges ? fx_projection_frame(framing, all, positions->len, is_world)
                               : projection;
}

// The user's own land is shown whole, unless it is the world and there are places to go closer to.
static void choose_projection(FxPlot *plot, FxMapParams map)
{
    const double round_areas = 0.08, round_places = 0.14;
    g_autoptr(GArray) sites = g_array_new(FALSE, FALSE, sizeof(FxLonLat));
    for (guint i = 0; i < plot->marks->len; i++)
        g_array_append_val(sites, fx_plot_mark(plot, i)->site);
    g_autoptr(GArray) all = g_array_copy(map.region->len > 0 ? (GArray *)map.region : sites);
    if (map.own_land && map.region->len == 0)
        g_array_append_vals(all, map.own_land->positions->data, map.own_land->positions->len);
    bool is_area = map.own_land || map.region->len > 0, is_world;
    plot->projection =
        frame_positions(plot, all, is_area ? round_areas : round_places, !map.own_land, &is_world);
    if (map.own_land && map.region->len == 0 && is_world && sites->len > 0) {
        FxProjection closer = frame_positions(plot, sites, round_places, false, &is_world);
        if (!is_world)
            plot->projection = closer;
    }
    if (map.has_edges)
        plot->edge_fade = is_world || (map.own_land && map.region->len == 0) ? 0.02 : 0.16;
    plot->shows_far_south =
        map.own_land || plot->projection.kind == FX_PROJECTION_AZIMUTHAL ||
        (all->len > 0 && fx_bounds_around((FxLonLat *)all->data, all->len).south < FX_FAR_SOUTH);
}

static void add_waypoint(FxRoute *route, FxPoint point, bool starts_piece)
{
    FxWaypoint next = {.at = {.x = point.x, .y = -point.y, .z = 1}, .starts_piece = starts_piece};
    if (route->waypoints->len > 0) {
        const FxWaypoint *last =
            &g_array_index(route->waypoints, FxWaypoint, route->waypoints->len - 1);
        next.along =
            last->along +
            (starts_piece ? 0 : (float)hypot(next.at.x - last->at.x, next.at.y - last->at.y));
    }
    g_array_append_val(route->waypoints, next);
}

// Enough for a chord to stray less than a quarter of a pixel from the arc.
static int count_segments(const FxPlot *plot, double length)
{
    return (int)CLAMP(sqrt(length * fx_plot_unit(plot)), 4, 64);
}

// An arc bows upward, as far as the box allows, and so one that runs due north bows aside.
static void trace_arc(const FxPlot *plot, FxRoute *route)
{
    FxVector from = fx_plot_mark(plot, route->from)->at, to = fx_plot_mark(plot, route->to)->at;
    double across = to.x - from.x, up = to.y - from.y, bow = across < 0 ? -0.2 : 0.2;
    double headroom = 0.96 * own_box(plot).height / 2 - (from.y + to.y) / 2 - fabs(up) / 4;
    if (fabs(bow * across) > headroom && headroom > 0)
        bow *= headroom / fabs(bow * across);
    int segments = count_segments(plot, hypot(across, up));
    for (int i = 0; i <= segments; i++) {
        double share = (double)i / segments, lift = 4 * bow * share * (1 - share);
        add_waypoint(
            route,
            (FxPoint){from.x + share * across - lift * up, -(from.y + share * up + lift * across)},
            i == 0);
    }
}

// It leaves the map at one edge, and comes back at the other on the same parallel.
static void trace_round_back(const FxPlot *plot, FxRoute *route, FxLonLat from, FxLonLat to)
{
    double middle = plot->projection.centre.lon, side = to.lon > from.lon ? 1 : -1;
    double crossing = (middle + 180 * side - from.lon) / (to.lon - from.lon);
    double bow = MIN(0.13 * fabs(to.lon - from.lon), (88 - MAX(from.lat, to.lat)) / 2);
    for (int piece = 0; piece < 2; piece++) {
        double first = piece ? crossing : 0, last = piece ? 1 : crossing;
        int segments = count_segments(plot, (last - first) * fabs(to.lon - from.lon) * FX_DEGREE *
                                                plot->projection.radius);
        for (int i = 0; i <= segments; i++) {
            double share = fx_mix(first, last, (double)i / segments);
            double east = fx_mix(from.lon, to.lon, share) - middle - 360 * side * piece;
            FxLonLat site = {.lon = middle + CLAMP(east, -180 + 1e-9, 180 - 1e-9),
                             .lat = fx_mix(from.lat, to.lat, share) +
                                    4 * MAX(bow, 0) * share * (1 - share)};
            add_waypoint(route, fx_project(&plot->projection, site), i == 0);
        }
    }
}

static void trace_route(const FxPlot *plot, FxRoute *route)
{
    FxLonLat from = fx_plot_mark(plot, route->from)->site, to = fx_plot_mark(plot, route->to)->site;
    from.lon = fx_longitude_near(from.lon, plot->projection.centre.lon);
    to.lon = fx_longitude_near(to.lon, from.lon);
    route->waypoints = g_array_new(FALSE, FALSE, sizeof(FxWaypoint));
    if (goes_round_back(plot, &plot->projection, route))
        trace_round_back(plot, route, from, to);
    else
        trace_arc(plot, route);
    FxWaypoint *points = (FxWaypoint *)route->waypoints->data;
    float length = points[route->waypoints->len - 1].along;
    for (guint i = 0; i < route->waypoints->len && length > 0; i++)
        points[i].along /= length;
}

FxPlot *fx_map_create(const FxPlotParams *params, FxMapParams map, GError **error)
{
    g_autoptr(FxPlot) plot = fx_plot_create(FX_PLOT_MAP, params);
    plot->land = map.own_land ? fx_land_ref(map.own_land) : fx_land_of_earth();
    plot->style = map.style;
    plot->land_color = map.land_color;
    if (!fx_plot_read_sites(plot, params, error))
        return NULL;
    choose_projection(plot, map);
    int outside = 0;
    for (guint i = 0; i < plot->marks->len; i++) {
        FxMark *mark = fx_plot_mark(plot, i);
        mark->is_hidden = !fx_map_locate(plot, mark->site, &mark->at);
        outside += mark->is_hidden;
    }
    if (outside > 0)
        fx_notes_add(params->notes, "%d of the %u places %s outside the region", outside,
                     plot->marks->len, outside == 1 ? "lies" : "lie");
    for (guint i = 0; i < plot->routes->len; i++) {
        trace_route(plot, fx_plot_route(plot, i));
        plot->shows_sides |= goes_round_back(plot, &plot->projection, fx_plot_route(plot, i));
    }
    return g_steal_pointer(&plot);
}
