#include "plot/lettering.h"

#include "plot/room.h"

#include <math.h>

enum {
    GLOBE_MOMENTS = 96, // at which labels are tried round its turn
    FADE_MOMENTS = 4,
    FEW = 80, // the most labels that may each go far from its mark, and cover others
    MOST_TRIED = 1500,
    MOST_ROUTES_AVOIDED = 100,
    RINGS = 8,
    NOBODY = -2,
};

static const double least_facing = 0.12; // of a place on the globe whose label is shown

// What a label should keep off. A ring further from its mark does harm of 1.
static const double mark_harm = 6, route_harm = 0.12, layer_harm = 30;
static const double neighbour_harm = 2; // of standing so near another mark as to seem its label

// In order of preference: the four sides, the corners, and what lies between.
static const FxPoint directions[] = {
    {1, 0},    {-1, 0},    {0, -1},  {0, 1},    {1, -1},   {-1, -1},   {1, 1},   {-1, 1},
    {1, -0.5}, {-1, -0.5}, {1, 0.5}, {-1, 0.5}, {0.5, -1}, {-0.5, -1}, {0.5, 1}, {-0.5, 1}};
enum { NEAR_DIRECTIONS = 8 };

typedef struct {
    const FxPlot *plot;
    FxLettering *lettering;
    FxTextParams style;
    int moments;
    FxCamera cameras[GLOBE_MOMENTS];
    FxRoom *rooms[GLOBE_MOMENTS];
    FxBox bounds;
    double spacing; // kept clear round each label
    double cost;    // of those that have been placed
    guint few;      // up to FEW, as the room allows; of more, only half as many may do that
} Placer;

static void clear_placer(Placer *placer)
{
    for (int i = 0; i < placer->moments; i++)
        fx_room_destroy(placer->rooms[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Placer, clear_placer)

static FxBox square_at(FxPoint centre, double radius)
{
    return (FxBox){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
}

static FxBox moved(FxBox box, FxPoint by)
{
    return (FxBox){box.x + by.x, box.y + by.y, box.width, box.height};
}

static FxBox grown(FxBox box, double by)
{
    return (FxBox){box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

static bool is_in_view(const Placer *placer, FxSight sight)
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

static void furnish_rooms(Placer *placer, const FxLetteringParams *params)
{
    const FxPlot *plot = placer->plot;
    for (int moment = 0; moment < placer->moments; moment++) {
        FxCamera *camera = &placer->cameras[moment];
        *camera = params->motion ? fx_camera_on_globe(params->camera, params->motion,
                                                      (double)moment / placer->moments)
                                 : params->camera;
        FxRoom *room = placer->rooms[moment] =
            fx_room_create(grown(params->bounds, -2 * plot->pen));
        for (guint i = 0; i < plot->marks->len; i++) {
            const FxMark *mark = fx_plot_mark(plot, i);
            FxSight sight = fx_camera_see(camera, mark->at);
            if (sight.facing <= least_facing || mark->is_hidden)
                continue;
            double weight = 1 + mark->is_hub + mark->radius / (12 * plot->pen);
            fx_room_add(room, square_at(sight.point, 0.85 * mark->radius), mark_harm * weight,
                        (int)i);
            if (plot->marks->len <= placer->few)
                fx_room_add(room,
                            square_at(sight.point, mark->radius + 0.45 * placer->style.font_size),
                            neighbour_harm, (int)i);
        }
        for (guint i = 0; i < params->kept_clear->len; i++)
            fx_room_add(room, g_array_index(params->kept_clear, FxBox, i), layer_harm, NOBODY);
        if (placer->lettering->legend.entries->len > 0)
            fx_room_add(room, grown(placer->lettering->legend.box, placer->spacing), FX_ROOM_TAKEN,
                        NOBODY);
        if (!params->motion && plot->routes->len <= MOST_ROUTES_AVOIDED)
            add_routes(plot, camera, room, 0.3 * placer->style.font_size);
    }
}

void fx_label_leader(const FxLabel *label, double radius, FxPoint *on_mark, FxPoint *on_label)
{
    FxBox box = label->box;
    double inset = MIN(box.height / 4, box.width / 2); // so that it points at the words
    *on_label = (FxPoint){CLAMP(0, box.x, box.x + box.width), CLAMP(0, box.y, box.y + box.height)};
    if (on_label->x != 0 && on_label->y != 0)
        on_label->y += on_label->y > 0 ? inset : -inset;
    double share = MIN(radius / MAX(hypot(on_label->x, on_label->y), 1e-9), 1);
    *on_mark = (FxPoint){share * on_label->x, share * on_label->y};
}

// One label on its way to a place.
typedef struct {
    FxLabel label;
    double radius;    // of its mark
    double most_harm; // that it may do
    FxSight sights[GLOBE_MOMENTS];
    int seen;          // in how many of those it is in view
    int first, length; // the moments at which it is shown
} Trial;

static FxBox box_beside(const Trial *trial, FxPoint way, double distance)
{
    FxBox box = trial->label.box;
    double reach = distance / hypot(way.x, way.y);
    double x = way.x * reach + (fabs(way.x) == 1 ? way.x : way.x / 2) * box.width / 2;
    double y = way.y * reach + (fabs(way.y) == 1 ? way.y : way.y / 2) * box.height / 2;
    return (FxBox){x - box.width / 2, y - box.height / 2, box.width, box.height};
}

static double harm_at(const Placer *placer, const Trial *trial, int moment)
{
    FxSight sight = trial->sights[moment];
    if (!is_in_view(placer, sight))
        return FX_ROOM_TAKEN;
    const FxRoom *room = placer->rooms[moment];
    double harm = fx_room_harm(room, moved(trial->label.box, sight.point), trial->label.mark,
                               trial->most_harm);
    if (!trial->label.has_leader)
        return harm;
    FxPoint from, to;
    fx_label_leader(&trial->label, trial->radius, &from, &to);
    double step = placer->style.font_size / 4, length = hypot(to.x - from.x, to.y - from.y);
    for (int i = 1; i * step < length && harm < trial->most_harm; i++) {
        FxPoint point = {sight.point.x + fx_mix(from.x, to.x, i * step / length),
                         sight.point.y + fx_mix(from.y, to.y, i * step / length)};
        double crossed =
            fx_room_harm(room, square_at(point, 0.01), trial->label.mark, FX_ROOM_TAKEN);
        harm += crossed < FX_ROOM_TAKEN ? crossed / 48 : crossed;
    }
    return harm;
}

// Finds the longest run of moments for which the label can be where it is, and returns what that
// costs, or FX_ROOM_TAKEN if the run is too short to be worth having.
static double find_run(const Placer *placer, Trial *trial)
{
    double harms[GLOBE_MOMENTS], sum = 0, best_sum = 0;
    for (int moment = 0; moment < placer->moments; moment++)
        harms[moment] = harm_at(placer, trial, moment);
    trial->length = 0;
    for (int end = 0, length = 0; end < 2 * placer->moments && length < placer->moments; end++) {
        double harm = harms[end % placer->moments];
        length = harm < trial->most_harm ? length + 1 : 0;
        sum = length ? sum + harm : 0;
        if (length > trial->length) {
            trial->first = end + 1 - length;
            trial->length = length;
            best_sum = sum;
        }
    }
    double share = (double)trial->length / trial->seen;
    bool is_enough =
        trial->length == placer->moments || (share >= 0.33 && trial->length > 2 * FADE_MOMENTS);
    return is_enough ? best_sum / trial->length + 2 * mark_harm * (1 - share) : FX_ROOM_TAKEN;
}

// Returns what the best place costs, or FX_ROOM_TAKEN if there is none.
static double find_place(const Placer *placer, Trial *trial, int rings)
{
    Trial best = *trial;
    double least = FX_ROOM_TAKEN, em = placer->style.font_size;
    for (int ring = 0; ring < rings && ring < least; ring++) {
        int ways = ring == 0 ? NEAR_DIRECTIONS : (int)G_N_ELEMENTS(directions);
        for (int way = 0; way < ways; way++) {
            double cost = ring + (ring == 0 ? 0.05 : 0.01) * way;
            if (cost >= least)
                break;
            trial->label.box =
                box_beside(trial, directions[way],
                           trial->radius + (ring == 0 ? 0.08 : 0.2 + 0.95 * ring) * em);
            trial->label.has_leader = ring > 0;
            cost += find_run(placer, trial);
            if (cost < least) {
                least = cost;
                best = *trial;
            }
        }
    }
    *trial = best;
    return least;
}

static void take_room(const Placer *placer, const Trial *trial)
{
    FxPoint from, to;
    fx_label_leader(&trial->label, trial->radius + placer->style.font_size / 3, &from, &to);
    for (int i = 0; i < trial->length; i++) {
        int moment = (trial->first + i) % placer->moments;
        FxPoint at = trial->sights[moment].point;
        fx_room_add(placer->rooms[moment], grown(moved(trial->label.box, at), placer->spacing),
                    FX_ROOM_TAKEN, NOBODY);
        if (placer->plot->marks->len > placer->few) // so that lesser labels do not fill every gap
            fx_room_add(placer->rooms[moment],
                        grown(moved(trial->label.box, at), placer->style.font_size), mark_harm,
                        NOBODY);
        if (trial->label.has_leader)
            fx_room_add_line(placer->rooms[moment], (FxPoint){at.x + from.x, at.y + from.y},
                             (FxPoint){at.x + to.x, at.y + to.y}, placer->style.font_size / 4,
                             FX_ROOM_TAKEN, NOBODY);
    }
}

static bool keep(const Placer *placer, Trial *trial, FxTextParams style, GError **error)
{
    FxLettering *lettering = placer->lettering;
    if (!fx_words_set(&trial->label.words, style, error))
        return false;
    trial->label.first = (double)trial->first / placer->moments;
    trial->label.span =
        trial->length == placer->moments ? 1 : (trial->length - 1.0) / placer->moments;
    g_array_append_val(lettering->labels, trial->label);
    take_room(placer, trial);
    const GPtrArray *files = fx_text_font_files(trial->label.words.text);
    for (guint i = 0; i < files->len; i++)
        if (!g_ptr_array_find_with_equal_func(lettering->font_files, files->pdata[i], g_str_equal,
                                              NULL))
            g_ptr_array_add(lettering->font_files, g_strdup(files->pdata[i]));
    return true;
}

static void look(const Placer *placer, Trial *trial)
{
    for (int moment = 0; moment < placer->moments; moment++) {
        trial->sights[moment] = fx_camera_see(&placer->cameras[moment], trial->label.anchor);
        trial->seen += is_in_view(placer, trial->sights[moment]);
    }
}

static bool measure(const Placer *placer, Trial *trial, const FxTextParams *style, GError **error)
{
    FxLabel *label = &trial->label;
    if (!fx_words_measure(&label->words, style, error))
        return false;
    double margin = style->plate.a > 0 ? 0 : style->font_size;
    label->box.width =
        ceil(label->words.width + margin * (placer->lettering->has_plates ? 0.7 : 0.4));
    label->box.height =
        ceil(label->words.height + margin * (placer->lettering->has_plates ? 0.2 : 0.04));
    return true;
}

static bool place_annotations(const Placer *placer, GError **error)
{
    FxTextParams style = placer->style;
    style.font_size = MIN(style.font_size, MAX(19 * placer->plot->pen, 8));
    style.weight = MIN(style.weight, 500);
    style.color = placer->plot->color;
    style.plate = (FxColor){0};
    for (guint i = 0; i < placer->plot->annotations->len; i++) {
        const FxAnnotation *annotation = &g_array_index(placer->plot->annotations, FxAnnotation, i);
        Trial trial = {.label = {.mark = FX_NO_MARK, .anchor = annotation->at},
                       .most_harm = FX_ROOM_TAKEN};
        style.text = annotation->text;
        look(placer, &trial);
        if (!measure(placer, &trial, &style, error))
            return false;
        trial.label.box = box_beside(&trial, (FxPoint){0, 0.5}, 0);
        trial.label.box.y = -trial.label.box.height / 2;
        if (trial.seen > 0 && find_run(placer, &trial) < FX_ROOM_TAKEN &&
            !keep(placer, &trial, style, error))
            return false;
    }
    return true;
}

static int most_important_first(const void *a, const void *b, void *plot)
{
    double one = fx_plot_mark(plot, *(const int *)a)->importance,
           other = fx_plot_mark(plot, *(const int *)b)->importance;
    return (one < other) - (one > other);
}

// Returns a new array with the indices of the marks that have labels and come into view.
static GArray *list_wanted(const Placer *placer)
{
    GArray *wanted = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < (int)placer->plot->marks->len; i++) {
        const FxMark *mark = fx_plot_mark(placer->plot, i);
        bool is_seen = placer->moments > 1 && fx_boxes_equal(placer->bounds, placer->plot->box);
        for (int moment = 0; moment < placer->moments && !is_seen; moment++)
            is_seen = is_in_view(placer, fx_camera_see(&placer->cameras[moment], mark->at));
        if (*mark->label && !mark->is_hidden && is_seen)
            g_array_append_val(wanted, i);
    }
    g_array_sort_with_data(wanted, most_important_first,
                           (void *)placer->plot); // which keeps equals in order
    return wanted;
}

static int most_hemmed_in_first(const void *a, const void *b, void *crowding)
{
    double one = ((double *)crowding)[*(const int *)a],
           other = ((double *)crowding)[*(const int *)b];
    return (one < other) - (one > other);
}

// The marks in the middle of a cluster then choose first, and those round it face outward.
static void sort_by_crowding(const Placer *placer, GArray *wanted)
{
    const FxPlot *plot = placer->plot;
    g_autofree double *crowding = g_new0(double, plot->marks->len);
    double ems_in_unit =
        hypot(placer->cameras->axis.x, placer->cameras->axis.y) / placer->style.font_size;
    for (guint i = 0; i < wanted->len; i++) {
        int index = g_array_index(wanted, int, i);
        FxVector at = fx_plot_mark(plot, index)->at;
        for (guint k = 0; k < wanted->len; k++) {
            FxVector other = fx_plot_mark(plot, g_array_index(wanted, int, k))->at;
            double ems = ems_in_unit * hypot(hypot(at.x - other.x, at.y - other.y), at.z - other.z);
            crowding[index] += exp(-ems / 2);
        }
        crowding[index] += fx_plot_mark(plot, index)->is_hub ? FEW : 0;
    }
    g_array_sort_with_data(wanted, most_hemmed_in_first, crowding);
}

static bool place_labels(Placer *placer, int most_labels, bool by_crowding, GError **error)
{
    g_autoptr(GArray) wanted = list_wanted(placer);
    if (by_crowding)
        sort_by_crowding(placer, wanted);
    int placed = 0;
    for (guint rank = 0; rank < MIN(wanted->len, MOST_TRIED) && placed < most_labels; rank++) {
        int index = g_array_index(wanted, int, rank);
        const FxMark *mark = fx_plot_mark(placer->plot, index);
        bool insists = wanted->len <= placer->few || rank < placer->few / 2;
        Trial trial = {.label = {.mark = index, .anchor = mark->at},
                       .radius = mark->radius,
                       .most_harm = insists ? FX_ROOM_TAKEN : mark_harm};
        FxTextParams style = placer->style;
        style.text = mark->label;
        look(placer, &trial);
        // Most in a crowd have no room for one letter, and need not be measured.
        trial.label.box = (FxBox){.width = style.font_size / 2, .height = style.font_size};
        if (trial.seen == 0 || (!insists && find_place(placer, &trial, 1) >= FX_ROOM_TAKEN))
            continue;
        if (!measure(placer, &trial, &style, error))
            return fx_blame(error, mark->origin ? mark->origin : "hub");
        double cost = find_place(placer, &trial, insists ? RINGS : 1);
        if (cost >= FX_ROOM_TAKEN)
            continue;
        placer->cost += cost;
        if (!keep(placer, &trial, style, error))
            return false;
        placed++;
    }
    placer->lettering->is_sparse = wanted->len <= placer->few;
    placer->lettering->wanted = (int)wanted->len;
    placer->lettering->left_out = (int)wanted->len - placed;
    return true;
}

static void clear_label(gpointer label)
{
    fx_text_destroy(((FxLabel *)label)->words.text);
}

static FxLettering *lay_out(const FxPlot *plot, const FxLetteringParams *params, bool by_crowding,
                            double *cost, GError **error)
{
    const double least_legible = 9; // pixels
    g_autoptr(FxLettering) lettering = g_new(FxLettering, 1);
    *lettering = (FxLettering){.labels = g_array_new(FALSE, FALSE, sizeof(FxLabel)),
                               .ink = params->style.color,
                               .has_plates = plot->kind == FX_PLOT_RADAR,
                               .font_files = g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(lettering->labels, clear_label);
    g_auto(Placer) placer = {.plot = plot,
                             .lettering = lettering,
                             .style = params->style,
                             .moments = params->motion ? GLOBE_MOMENTS : 1,
                             .bounds = params->bounds};
    FxTextParams in_legend = params->style;
    if (params->style.font_size == 0) {
        double size = CLAMP(43 * pow(MAX(plot->marks->len, 1), -0.2), 18, 30);
        placer.style.font_size = MAX(size * plot->pen, least_legible);
        in_legend.font_size = MAX(22 * plot->pen, least_legible);
    }
    placer.spacing = 0.06 * placer.style.font_size + (params->motion ? 2 * plot->pen : 0) + 1;
    double square_ems =
        params->bounds.width * params->bounds.height / pow(placer.style.font_size, 2);
    placer.few = (guint)CLAMP(square_ems / 56, 10, FEW);
    if (!fx_legend_init(&lettering->legend, plot, in_legend, params->bounds, error))
        return NULL;
    furnish_rooms(&placer, params);
    if (!place_annotations(&placer, error) ||
        !place_labels(&placer, params->most_labels, by_crowding, error))
        return NULL;
    *cost = placer.cost;
    return g_steal_pointer(&lettering);
}

// The most important choose first, unless another order finds better room for all.
FxLettering *fx_lettering_create(const FxPlot *plot, const FxLetteringParams *params,
                                 GError **error)
{
    double cost, other_cost;
    g_autoptr(FxLettering) lettering = lay_out(plot, params, false, &cost, error);
    if (!lettering || !lettering->is_sparse || lettering->wanted > params->most_labels ||
        (lettering->left_out == 0 && cost < 1))
        return g_steal_pointer(&lettering);
    g_autoptr(FxLettering) other = lay_out(plot, params, true, &other_cost, NULL);
    bool is_better =
        other && other->left_out == 0 && (lettering->left_out > 0 || other_cost < cost);
    return is_better ? g_steal_pointer(&other) : g_steal_pointer(&lettering);
}

void fx_lettering_destroy(FxLettering *lettering)
{
    if (!lettering)
        return;
    g_array_unref(lettering->labels);
    g_ptr_array_unref(lettering->font_files);
    fx_legend_clear(&lettering->legend);
    g_free(lettering);
}

double fx_label_opacity(const FxLabel *label, double phase)
{
    if (label->span == 1)
        return 1;
    double since = phase - label->first - floor(phase - label->first);
    return fx_ease(MIN(since, label->span - since) * GLOBE_MOMENTS / FADE_MOMENTS);
}
