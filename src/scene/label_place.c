#include "scene/label_place.h"

#include "scene/view.h"

#include <math.h>

enum { A_LABEL = -1 };

typedef struct {
    FxBox box;
    int layer; // or A_LABEL
} Obstacle;

struct FxLabelRoom {
    FxSize frame;
    const FxStep *step;
    FxBox *marks;
    GArray *obstacles;
};

// In order of preference: the four sides, and then the corners and what lies between.
static const FxPoint directions[] = {
    {0, 1},   {0, -1},   {1, 0},    {-1, 0},    {1, 1},   {-1, 1},   {1, -1},   {-1, -1},
    {0.5, 1}, {-0.5, 1}, {0.5, -1}, {-0.5, -1}, {1, 0.5}, {-1, 0.5}, {1, -0.5}, {-1, -0.5}};
enum { SIDES = 4, RINGS = 8 };

static FxBox square_at(FxPoint centre, double side)
{
    return (FxBox){centre.x - side / 2, centre.y - side / 2, side, side};
}

static FxPoint nearest_in(FxBox box, FxPoint point)
{
    return (FxPoint){CLAMP(point.x, box.x, box.x + box.width),
                     CLAMP(point.y, box.y, box.y + box.height)};
}

static double overlap(FxBox a, FxBox b)
{
    double across = MIN(a.x + a.width, b.x + b.width) - MAX(a.x, b.x);
    double down = MIN(a.y + a.height, b.y + b.height) - MAX(a.y, b.y);
    return across > 0 && down > 0 ? across * down : 0;
}

static void add_obstacle(FxLabelRoom *room, FxBox box, int layer)
{
    Obstacle obstacle = {.box = box, .layer = layer};
    g_array_append_val(room->obstacles, obstacle);
}

// As a row of squares.
static void add_line(FxLabelRoom *room, FxPoint from, FxPoint to, double width, int layer)
{
    enum { MOST_SQUARES = 64 };
    int squares = (int)CLAMP(fx_distance(from, to) / width, 1, MOST_SQUARES);
    for (int i = 0; i <= squares; i++)
        add_obstacle(room, square_at(fx_point_mix(from, to, (double)i / squares), width), layer);
}

static FxPoint show(const FxLabelRoom *room, FxPoint point)
{
    return fx_box_centre(fx_view_show(room->step->view, room->frame, square_at(point, 0)));
}

// The points that an effect has been given, in the order of its parameters.
static FxLine *list_points(const FxLabelRoom *room, const FxLayer *layer)
{
    FxLine *points = fx_line_create();
    for (int i = 0; layer->effect && layer->effect->overflows && i < layer->param_count; i++) {
        if (!fx_param_holds_points(&layer->params[i]))
            continue;
        g_autoptr(FxLine) own = fx_argument_points(&layer->arguments[i]);
        for (guint k = 0; k < own->len; k++)
            g_array_append_vals(points, (FxPoint[]){show(room, fx_line_points(own)[k])}, 1);
    }
    return points;
}

static void add_places(FxLabelRoom *room, const FxPlaces *places, int layer)
{
    for (guint i = 0; i < places->places->len; i++) {
        const FxPlace *place = fx_place_at(places, i);
        add_obstacle(room, fx_view_show(room->step->view, room->frame, place->box), layer);
        if (place->label.width > 0 && overlap(place->label, place->box) == 0)
            add_obstacle(room, fx_view_show(room->step->view, room->frame, place->label), A_LABEL);
    }
    double width = 0.01 * MIN(room->frame.width, room->frame.height);
    for (guint i = 0; i < places->edges->len; i++) {
        g_autoptr(FxLine) line = fx_line_simplify(fx_edge_at(places, i)->points, width);
        const FxPoint *points = fx_line_points(line);
        for (guint k = 1; k < line->len; k++)
            add_line(room, show(room, points[k - 1]), show(room, points[k]), width, layer);
    }
}

// An arc leaves its ends at `degrees` above the straight line. A parabola is near enough.
static void add_arc(FxLabelRoom *room, FxPoint from, FxPoint to, double degrees, double width,
                    int layer)
{
    enum { STRETCHES = 8 };
    double rise = (to.x < from.x ? -2 : 2) * tan(degrees * G_PI / 360);
    FxPoint last = from;
    for (int i = 1; i <= STRETCHES; i++) {
        double along = (double)i / STRETCHES, lift = rise * along * (1 - along);
        FxPoint next = fx_point_mix(from, to, along);
        next.x += lift * (to.y - from.y);
        next.y -= lift * (to.x - from.x);
        add_line(room, last, next, width, layer);
        last = next;
    }
}

// A line is named at the middle of its longest stretch, and an arc at its end.
static FxBox add_path(FxLabelRoom *room, const FxLayer *layer, const FxPoint *points, int count)
{
    double width = 0.03 * MIN(room->frame.width, room->frame.height), longest = 0;
    FxPoint named = points[count - 1];
    int bend = fx_param_find(layer->params, layer->param_count, "bend");
    if (bend >= 0 && layer->effect->built_in) {
        add_arc(room, points[0], named, layer->arguments[bend].value.number, width, layer->index);
        return square_at(named, 2 * width);
    }
    for (int i = 1; i < count; i++) {
        add_line(room, points[i - 1], points[i], width, layer->index);
        if (fx_distance(points[i - 1], points[i]) > longest) {
            longest = fx_distance(points[i - 1], points[i]);
            named = fx_point_mix(points[i - 1], points[i], 0.5);
        }
    }
    return square_at(named, width);
}

static FxBox drawn_box(const FxLayer *layer)
{
    FxBox box = layer->box;
    if (layer->image && layer->fit == FX_FIT_CONTAIN) {
        FxSize size = fx_image_size(layer->image);
        double scale = MIN(box.width / size.width, box.height / size.height);
        FxPoint centre = fx_box_centre(box);
        box = (FxBox){centre.x - size.width * scale / 2, centre.y - size.height * scale / 2,
                      size.width * scale, size.height * scale};
    }
    return fx_box_turned_bounds(box, layer->rotation);
}

FxLabelRoom *fx_label_room_create(const FxJob *job, const FxStep *step)
{
    FxLabelRoom *room = g_new0(FxLabelRoom, 1);
    *room = (FxLabelRoom){.frame = job->pass.size,
                          .step = step,
                          .marks = g_new0(FxBox, job->layer_count),
                          .obstacles = g_array_new(FALSE, FALSE, sizeof(Obstacle))};
    for (int i = 0; i < job->layer_count; i++) {
        const FxLayer *layer = step->layers[i];
        g_autoptr(GArray) points = list_points(room, layer);
        guint before = room->obstacles->len;
        room->marks[i] = fx_view_show(step->view, room->frame, drawn_box(layer));
        if (points->len > 1 && layer->rotation == 0)
            room->marks[i] = add_path(room, layer, (FxPoint *)points->data, (int)points->len);
        add_obstacle(room, room->marks[i], i);
        if (layer->places)
            add_places(room, layer->places, i);
        if (layer->opacity == 0)
            g_array_set_size(room->obstacles, before);
    }
    return room;
}

void fx_label_room_destroy(FxLabelRoom *room)
{
    if (!room)
        return;
    g_free(room->marks);
    g_array_unref(room->obstacles);
    g_free(room);
}

FxBox fx_label_room_mark(const FxLabelRoom *room, int index)
{
    return room->marks[index];
}

static FxBox whole_frame(const FxLabelRoom *room)
{
    return (FxBox){0, 0, room->frame.width, room->frame.height};
}

bool fx_label_room_shows(const FxLabelRoom *room, int index)
{
    return room->step->layers[index]->opacity > 0 &&
           overlap(room->marks[index], whole_frame(room)) > 0;
}

typedef struct {
    const FxLabelRoom *room;
    int index;
    FxBox mark; // as far as it is in the frame
    double width, height, gap;
} Search;

// What the mark itself lies on, such as a screenshot or a radar, is not in its label's way.
static bool is_ground(const Search *search, const Obstacle *obstacle)
{
    double area = search->mark.width * search->mark.height;
    return obstacle->layer != A_LABEL && obstacle->layer != search->index &&
           obstacle->box.width * obstacle->box.height > 2 * area &&
           overlap(obstacle->box, search->mark) > area / 2;
}

static double keep_inside(double start, double length, double frame, double margin)
{
    margin = MIN(margin, (frame - length) / 2);
    return round(CLAMP(start, margin, frame - length - margin));
}

static FxLabelPlace try_place(const Search *search, int side, int ring)
{
    FxPoint way = directions[side], centre = fx_box_centre(search->mark);
    FxSize frame = search->room->frame;
    double away = search->gap + ring * (search->height + search->gap);
    double x = centre.x + way.x * ((search->mark.width + search->width) / 2 + away);
    double y = centre.y + way.y * ((search->mark.height + search->height) / 2 + away);
    FxLabelPlace place = {
        .box = {keep_inside(x - search->width / 2, search->width, frame.width, search->gap),
                keep_inside(y - search->height / 2, search->height, frame.height, search->gap),
                search->width, search->height},
        .side = side};
    place.on_mark = nearest_in(search->mark, nearest_in(place.box, centre));
    place.on_label = nearest_in(place.box, place.on_mark);
    place.needs_leader = fx_distance(place.on_mark, place.on_label) > 2 * search->gap;
    return place;
}

// The area that it hides, or that its leader crosses.
static double count_harm(const Search *search, const FxLabelPlace *place)
{
    enum { LEADER_SAMPLES = 8, LABEL_WEIGHT = 8 };
    double clear = search->gap / 2, harm = 0;
    FxBox box = {place->box.x - clear, place->box.y - clear, place->box.width + 2 * clear,
                 place->box.height + 2 * clear};
    const GArray *obstacles = search->room->obstacles;
    for (guint i = 0; i < obstacles->len; i++) {
        const Obstacle *obstacle = &g_array_index(obstacles, Obstacle, i);
        if (is_ground(search, obstacle))
            continue;
        double hidden = overlap(box, obstacle->box);
        for (int k = 1;
             place->needs_leader && obstacle->layer != search->index && k < LEADER_SAMPLES; k++) {
            FxPoint sample =
                fx_point_mix(place->on_mark, place->on_label, (double)k / LEADER_SAMPLES);
            hidden += overlap(square_at(sample, clear), obstacle->box);
        }
        harm += hidden * (obstacle->layer == A_LABEL ? LABEL_WEIGHT : 1);
    }
    return harm;
}

static FxLabelPlace find_place(const Search *search, int first_side)
{
    FxLabelPlace best = try_place(search, first_side, 0);
    double least = count_harm(search, &best);
    for (int ring = 0; ring < RINGS; ring++) {
        int sides = ring == 0 ? SIDES : (int)G_N_ELEMENTS(directions);
        for (int side = 0; side < sides && least > 0; side++) {
            FxLabelPlace place = try_place(search, side, ring);
            double harm = count_harm(search, &place);
            if (harm < 0.9 * least) { // a little less is not worth going further for
                least = harm;
                best = place;
            }
        }
    }
    return best;
}

FxLabelPlace fx_label_room_take(FxLabelRoom *room, int index, double width, double height,
                                double gap, int side)
{
    FxBox mark = room->marks[index];
    FxPoint first = nearest_in(whole_frame(room), (FxPoint){mark.x, mark.y});
    FxPoint last =
        nearest_in(whole_frame(room), (FxPoint){mark.x + mark.width, mark.y + mark.height});
    Search search = {.room = room,
                     .index = index,
                     .mark = {first.x, first.y, last.x - first.x, last.y - first.y},
                     .width = width,
                     .height = height,
                     .gap = gap};
    FxLabelPlace place = find_place(&search, side < SIDES ? side : 0);
    for (guint i = 0; i < room->obstacles->len; i++)
        place.lies_on_layer |=
            overlap(place.box, g_array_index(room->obstacles, Obstacle, i).box) > 0;
    add_obstacle(room, place.box, A_LABEL);
    if (place.needs_leader)
        add_line(room, place.on_mark, place.on_label, gap / 2, A_LABEL);
    return place;
}
