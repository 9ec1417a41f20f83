#include "plot/placer.h"

#include "base/line.h"

#include <math.h>

enum { MOST_ROUTES_AVOIDED = 100, NOBODY = -2 };

static const double least_facing = 0.12; // of a place on the globe whose label is shown

// What a label should keep off. A ring further from its mark does harm of 1.
static const double mark_harm = 6, route_harm = 0.12, layer_harm = 30;
static const double absence_harm = 18;  // of never being shown on a globe
static const double leader_share = 0.1; // of that harm, for each quarter of an em of a leader
static const double neighbour_harm = 3; // of standing so near another mark as to seem its label

// In order of preference: the four sides, the corners, and what lies between.
static const FxPoint directions[] = {
    {1, 0},    {-1, 0},    {0, -1},  {0, 1},    {1, -1},   {-1, -1},   {1, 1},   {-1, 1},
    {1, -0.5}, {-1, -0.5}, {1, 0.5}, {-1, 0.5}, {0.5, -1}, {-0.5, -1}, {0.5, 1}, {-0.5, 1}};
enum { NEAR_DIRECTIONS = 8 };

void fx_placer_clear(FxPlacer *placer)
{
    for (int i = 0; i < placer->moments; i++)
        fx_room_destroy(placer->rooms[i]);
}

static FxBox moved(FxBox box, FxPoint by)
{
    return (FxBox){box.x + by.x, box.y + by.y, box.width, box.height};
}

bool fx_placer_sees(const FxPlacer *placer, FxSight sight)
{
    FxBox bounds = placer->bounds;
    return sight.facing > least_facing && sight.point.x >= bounds.x && sight.point.y >= bounds.y &&
           sight.point.x <= bounds.x + bounds.width && sight.point.y <= bounds.y + bounds.height;
}

static void add_routes(const FxPlot *plot, const FxCamera *camera, FxRoom *room, double width)
{
    for (guint i = 0; i < plot->routes->len; i++) {
        const GArray *waypoints = fx_plot_route(plot, i)->waypoints;
        const FxWaypoint *points = (const FxWaypoint *)waypoints->data;
        for (guint k = 1; k < waypoints->len; k++)
            if (!points[k].starts_piece)
                fx_room_add_line(room, fx_camera_see(camera, points[k - 1].at).point,
                                 fx_camera_see(camera, points[k].at).point, width,
                                 route_harm / sqrt(plot->routes->len), NOBODY);
    }
}

static void add_clearing(const FxClearing *clearing, const FxCamera *camera, FxRoom *room)
{
    FxSight sight = fx_camera_see(camera, clearing->anchor);
    if (!clearing->is_carried)
        fx_room_add(room, clearing->box, layer_harm, NOBODY);
    else if (sight.facing > least_facing)
        fx_room_add(room, moved(clearing->box, sight.point), layer_harm, NOBODY);
}

static void furnish_rooms(FxPlacer *placer, const FxLetteringParams *params, const FxLegend *legend)
{
    const FxPlot *plot = placer->plot;
    for (int moment = 0; moment < placer->moments; moment++) {
        FxCamera *camera = &placer->cameras[moment];
        *camera = params->motion ? fx_camera_on_globe(params->camera, params->motion,
                                                      (double)moment / placer->moments)
                                 : params->camera;
        FxRoom *room = placer->rooms[moment] =
            fx_room_create(fx_box_grow(params->bounds, -2 * plot->pen));
        for (guint i = 0; i < plot->marks->len; i++) {
            const FxMark *mark = fx_plot_mark(plot, i);
            FxSight sight = fx_camera_see(camera, mark->at);
            if (sight.facing <= least_facing || mark->is_hidden)
                continue;
            double weight = 1 + mark->is_hub + mark->radius / (12 * plot->pen);
            fx_room_add(room, fx_point_square(sight.point, 0.85 * mark->radius), mark_harm * weight,
                        (int)i);
            if (plot->marks->len <= placer->few)
                fx_room_add(room, fx_point_square(sight.point, mark->radius + 0.45 * placer->em),
                            neighbour_harm, (int)i);
        }
        for (guint i = 0; i < params->kept_clear->len; i++)
            add_clearing(&g_array_index(params->kept_clear, FxClearing, i), camera, room);
        if (legend->entries->len > 0)
            fx_room_add(room, fx_box_grow(legend->box, placer->spacing), FX_ROOM_TAKEN, NOBODY);
        if (!params->motion && plot->routes->len <= MOST_ROUTES_AVOIDED)
            add_routes(plot, camera, room, 0.3 * placer->em);
    }
}

void fx_placer_init(FxPlacer *placer, const FxPlot *plot, const FxLetteringParams *params,
                    const FxLegend *legend, double em)
{
    const double square_ems_each = 56;
    double room_for = fx_box_area(params->bounds) / (square_ems_each * em * em);
    *placer = (FxPlacer){.plot = plot,
                         .bounds = params->bounds,
                         .em = em,
                         .spacing = 0.06 * em + (params->motion ? 2 * plot->pen : 0) + 1,
                         .few = (guint)CLAMP(room_for, 10, FX_FEW_LABELS),
                         .moments = params->motion ? FX_GLOBE_MOMENTS : 1};
    furnish_rooms(placer, params, legend);
}

static double most_harm(const FxTrial *trial)
{
    return trial->rings > 1 ? FX_ROOM_TAKEN : mark_harm;
}

// A label is missed less near the globe's edge, where places run together, and most round the start
// of its turn, which is the picture that stands for the loop.
static double exposure_at(const FxTrial *trial, int moment)
{
    bool is_at_start = MIN(moment, FX_GLOBE_MOMENTS - moment) <= FX_FADE_MOMENTS;
    double facing = trial->sights[moment].facing;
    return facing * facing * (is_at_start ? 4 : 1);
}

static FxBox box_beside(const FxTrial *trial, FxPoint way, double distance)
{
    FxBox box = trial->label.box;
    double reach = distance / hypot(way.x, way.y);
    double x = way.x * reach + (fabs(way.x) == 1 ? way.x : way.x / 2) * box.width / 2;
    double y = way.y * reach + (fabs(way.y) == 1 ? way.y : way.y / 2) * box.height / 2;
    return (FxBox){x - box.width / 2, y - box.height / 2, box.width, box.height};
}

static double harm_at(const FxPlacer *placer, const FxTrial *trial, int moment)
{
    FxSight sight = trial->sights[moment];
    if (!fx_placer_sees(placer, sight))
        return FX_ROOM_TAKEN;
    const FxRoom *room = placer->rooms[moment];
    double harm = fx_room_harm(room, moved(trial->label.box, sight.point), trial->label.mark,
                               most_harm(trial));
    if (!trial->label.has_leader)
        return harm;
    FxPoint from, to;
    fx_label_leader(&trial->label, trial->radius, &from, &to);
    double step = placer->em / 4, length = hypot(to.x - from.x, to.y - from.y);
    for (int i = 1; i * step < length && harm < most_harm(trial); i++) {
        FxPoint point = {sight.point.x + fx_mix(from.x, to.x, i * step / length),
                         sight.point.y + fx_mix(from.y, to.y, i * step / length)};
        double crossed =
            fx_room_harm(room, fx_point_square(point, 0.01), trial->label.mark, FX_ROOM_TAKEN);
        harm += crossed < FX_ROOM_TAKEN ? leader_share * crossed : crossed;
    }
    return harm;
}

// Finds the run of moments that shows the label best. It must be long enough to be worth having.
double fx_placer_try(const FxPlacer *placer, FxTrial *trial)
{
    double harms[FX_GLOBE_MOMENTS];
    for (int moment = 0; moment < placer->moments; moment++)
        harms[moment] = harm_at(placer, trial, moment);
    typedef struct {
        int length;
        double harm, exposure;
    } Run;
    Run run = {0}, best = {0};
    for (int end = 0; end < 2 * placer->moments && run.length < placer->moments; end++) {
        int moment = end % placer->moments;
        if (harms[moment] >= most_harm(trial)) {
            run = (Run){0};
            continue;
        }
        run.length++;
        run.harm += harms[moment];
        run.exposure += exposure_at(trial, moment);
        if (run.exposure > best.exposure) {
            best = run;
            trial->first = end + 1 - run.length;
        }
    }
    trial->length = best.length;
    double share = best.exposure / trial->exposure;
    if (best.length < placer->moments && (share < 0.33 || best.length <= 2 * FX_FADE_MOMENTS))
        return FX_ROOM_TAKEN;
    return best.harm / best.length + absence_harm * MAX(1 - share, 0);
}

double fx_placer_find(const FxPlacer *placer, FxTrial *trial)
{
    FxTrial best = *trial;
    double least = FX_ROOM_TAKEN, em = placer->em;
    for (int ring = 0; ring < trial->rings && ring < least; ring++) {
        int ways = ring == 0 ? NEAR_DIRECTIONS : (int)G_N_ELEMENTS(directions);
        for (int way = 0; way < ways; way++) {
            double cost = ring + (ring == 0 ? 0.05 : 0.01) * way;
            if (cost >= least)
                break;
            trial->label.box =
                box_beside(trial, directions[way],
                           trial->radius + (ring == 0 ? 0.08 : 0.2 + 0.95 * ring) * em);
            trial->label.has_leader = ring > 0;
            cost += fx_placer_try(placer, trial);
            if (cost < least) {
                least = cost;
                best = *trial;
            }
        }
    }
    *trial = best;
    return least;
}

void fx_placer_take(FxPlacer *placer, FxTrial *trial)
{
    trial->label.first = (double)trial->first / placer->moments;
    trial->label.span =
        trial->length == placer->moments ? 1 : (trial->length - 1.0) / placer->moments;
    FxPoint from, to;
    fx_label_leader(&trial->label, trial->radius + placer->em / 3, &from, &to);
    for (int i = 0; i < trial->length; i++) {
        int moment = (trial->first + i) % placer->moments;
        FxPoint at = trial->sights[moment].point;
        fx_room_add(placer->rooms[moment],
                    fx_box_grow(moved(trial->label.box, at), placer->spacing), FX_ROOM_TAKEN,
                    NOBODY);
        if (placer->plot->marks->len > placer->few) // so that lesser labels do not fill every gap
            fx_room_add(placer->rooms[moment], fx_box_grow(moved(trial->label.box, at), placer->em),
                        mark_harm, NOBODY);
        if (trial->label.has_leader)
            fx_room_add_line(placer->rooms[moment], (FxPoint){at.x + from.x, at.y + from.y},
                             (FxPoint){at.x + to.x, at.y + to.y}, placer->em / 3, FX_ROOM_TAKEN,
                             NOBODY);
    }
}

void fx_placer_look(const FxPlacer *placer, FxTrial *trial)
{
    for (int moment = 0; moment < placer->moments; moment++) {
        trial->sights[moment] = fx_camera_see(&placer->cameras[moment], trial->label.anchor);
        if (fx_placer_sees(placer, trial->sights[moment]))
            trial->exposure += exposure_at(trial, moment);
    }
}
