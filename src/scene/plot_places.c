#include "scene/plot_places.h"

#include "plot/map.h"
#include "plot/radar.h"
#include "plot/whereabouts.h"
#include "scene/plot_layer.h"

typedef struct {
    const FxPlot *plot;
    FxCamera camera; // of frame 0, in the scene
    GPtrArray *notes;
} Finder;

static FxBox box_round(const FxCamera *camera, FxVector at, double radius)
{
    return fx_point_square(fx_camera_see(camera, at).point, radius);
}

static bool find_position(const Finder *finder, const char *words, FxVector *at, GError **error)
{
    const FxPlot *plot = finder->plot;
    if (plot->kind == FX_PLOT_RADAR)
        return fx_radar_locate(plot, words, at, error);
    FxLonLat site;
    if (!fx_site_parse(words, &site, finder->notes, error)) {
        if (plot->marks->len == 0 && error && !*error)
            fx_city_find((FxCityQuery){.name = words}, &(bool){0}, error); // for its advice
        return false;
    }
    *at = fx_vector_of(site);
    if (plot->kind == FX_PLOT_MAP && !fx_map_locate(plot, site, at))
        return fx_refuse(error, "'%s' is outside the map; give the map a 'region' that holds it",
                         words);
    return true;
}

static bool locate(const FxPlaces *places, const char *words, FxBox *box, GError **error)
{
    const Finder *finder = places->data;
    FxVector at;
    if (!find_position(finder, words, &at, error))
        return false;
    *box = box_round(&finder->camera, at, 10 * finder->plot->pen);
    return true;
}

// A route that crosses the map's edge is an edge for each piece, with a loose end there.
static void add_edges(FxPlaces *places, const FxRoute *route, const FxCamera *camera)
{
    FxEdge edge = {.from = route->from, .to = FX_LOOSE_END, .points = fx_line_create()};
    for (guint i = 0; i < route->waypoints->len; i++) {
        const FxWaypoint *waypoint = &g_array_index(route->waypoints, FxWaypoint, i);
        if (waypoint->starts_piece && i > 0) {
            fx_places_add_edge(places, edge);
            edge = (FxEdge){.from = FX_LOOSE_END, .points = fx_line_create()};
        }
        FxPoint point = fx_camera_see(camera, waypoint->at).point;
        g_array_append_val(edge.points, point);
    }
    edge.to = route->to;
    fx_places_add_edge(places, edge);
}

FxPlaces *fx_plot_places_create(const FxJob *job, const FxLayer *layer)
{
    const FxPlot *plot = fx_layer_plot_part(layer)->plot;
    Finder finder = {.plot = plot,
                     .camera = fx_plot_camera(layer, layer->box, fx_plot_first_turn(job, layer)),
                     .notes = job->notes};
    FxPlaces *places = fx_places_create();
    places->locate = locate;
    places->data = g_memdup2(&finder, sizeof finder);
    places->destroy_data = g_free;
    for (guint i = 0; i < plot->marks->len; i++) {
        const FxMark *mark = fx_plot_mark(plot, i);
        fx_places_add(places, (FxPlace){.name = g_strdup(mark->name),
                                        .id = g_strdup_printf("%u", i + 1),
                                        .box = box_round(&finder.camera, mark->at, mark->radius)});
    }
    for (guint i = 0; i < plot->routes->len; i++)
        add_edges(places, fx_plot_route(plot, i), &finder.camera);
    return places;
}

void fx_plot_places_take_labels(const FxJob *job, const FxLayer *layer)
{
    const FxPlotPart *part = fx_layer_plot_part(layer);
    const Finder *finder = layer->places->data;
    for (guint i = 0; i < part->plot->marks->len; i++) {
        const FxMark *mark = fx_plot_mark(part->plot, i);
        fx_place_at(layer->places, i)->box =
            box_round(&finder->camera, mark->at, mark->radius / part->zoom);
        fx_place_at(layer->places, i)->label = (FxBox){0};
    }
    for (guint i = 0; i < part->lettering->labels->len; i++) {
        const FxLabel *label = &g_array_index(part->lettering->labels, FxLabel, i);
        if (label->mark == FX_NO_MARK ||
            fx_label_opacity(label, fx_plot_first_turn(job, layer)) == 0)
            continue;
        FxPoint anchor = fx_camera_see(&finder->camera, label->anchor).point;
        FxBox box = label->box;
        fx_place_at(layer->places, label->mark)->label =
            (FxBox){anchor.x + box.x / part->zoom, anchor.y + box.y / part->zoom,
                    box.width / part->zoom, box.height / part->zoom};
    }
}

bool fx_globe_find_spot(const FxLayer *layer, const char *words, FxRide *ride)
{
    const Finder *finder = layer->places->data;
    g_autoptr(GArray) indices = fx_places_match(layer->places, words);
    FxVector at;
    if (indices->len == 1)
        at = fx_plot_mark(finder->plot, g_array_index(indices, int, 0))->at;
    else if (!find_position(finder, words, &at, NULL))
        return false;
    ride->spot[0] = at.x;
    ride->spot[1] = at.y;
    ride->spot[2] = at.z;
    return true;
}

double fx_globe_follow_spot(const FxJob *job, const FxLayer *layer, const FxRide *ride,
                            const FxPass *pass, const FxMoment *moment, FxPoint *point)
{
    FxCamera camera = fx_plot_camera(layer, layer->box, fx_plot_turn(job, layer, pass, moment));
    FxSight sight = fx_camera_see(
        &camera, (FxVector){.x = ride->spot[0], .y = ride->spot[1], .z = ride->spot[2]});
    *point = sight.point;
    return fx_sight_opacity(sight);
}
