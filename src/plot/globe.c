#include "plot/globe.h"

#include "plot/sites.h"

#include <math.h>

// A great circle that rises from the ground, the higher the longer it is.
static void trace_route(const FxPlot *plot, FxRoute *route)
{
    FxVector from = fx_plot_mark(plot, route->from)->at, to = fx_plot_mark(plot, route->to)->at;
    double angle = fx_vector_angle(from, to), height = 0.13 * (1 - exp(-1.5 * angle));
    double finest = plot->routes->len > 200 ? 0.1 : 0.05; // radians
    int segments = 6 + (int)(angle / finest);
    route->waypoints = g_array_new(FALSE, FALSE, sizeof(FxWaypoint));
    for (int i = 0; i <= segments; i++) {
        double share = (double)i / segments, radius = 1 + height * sin(G_PI * share);
        FxVector at = fx_great_circle(from, to, share);
        FxWaypoint waypoint = {.at = {.x = radius * at.x, .y = radius * at.y, .z = radius * at.z},
                               .along = (float)share,
                               .starts_piece = i == 0};
        g_array_append_val(route->waypoints, waypoint);
    }
}

FxPlot *fx_globe_create(const FxPlotParams *params, GError **error)
{
    g_autoptr(FxPlot) plot = fx_plot_create(FX_PLOT_GLOBE, params);
    if (!fx_plot_read_sites(plot, params, error))
        return NULL;
    for (guint i = 0; i < plot->marks->len; i++)
        fx_plot_mark(plot, i)->at = fx_vector_of(fx_plot_mark(plot, i)->site);
    for (guint i = 0; i < plot->routes->len; i++)
        trace_route(plot, fx_plot_route(plot, i));
    return g_steal_pointer(&plot);
}

// A hub counts for a third of the others.
double fx_globe_find_middle(const FxPlot *plot, FxLonLat *middle)
{
    FxVector sum = {0};
    double total = 0;
    for (guint i = 0; i < plot->marks->len; i++) {
        const FxMark *mark = fx_plot_mark(plot, i);
        double weight = mark->is_hub ? 1 + plot->marks->len / 3.0 : 1;
        sum = (FxVector){.x = sum.x + weight * mark->at.x,
                         .y = sum.y + weight * mark->at.y,
                         .z = sum.z + weight * mark->at.z};
        total += weight;
    }
    *middle = (FxLonLat){.lon = atan2(sum.x, sum.z) / FX_DEGREE,
                         .lat = atan2(sum.y, hypot(sum.x, sum.z)) / FX_DEGREE};
    return hypot(hypot(sum.x, sum.z), sum.y) / total;
}
