// Makes edges of shapes: finds their shafts, heads and labels, and which way the heads point.
#include "diagram/reading.h"

#include <string.h>

static double longest_side(FxBox box)
{
    return MAX(box.width, box.height);
}

// An arrowhead is narrow at its front and widest at its back; a diamond or a crow's foot is not.
static void read_head(FxEdgeDraft *edge, bool last, const FxLine *points)
{
    const double run_up = 6;
    FxPoint end = fx_line_end(edge->line, last);
    FxPoint inner = fx_line_at(edge->line, last ? fx_line_length(edge->line) - run_up : run_up);
    double length = fmax(fx_distance(inner, end), 1e-9);
    FxPoint way = {(end.x - inner.x) / length, (end.y - inner.y) / length};
    g_autoptr(FxLine) aligned = fx_line_create();
    for (guint i = 0; i < points->len; i++) {
        double x = fx_line_points(points)[i].x - end.x, y = fx_line_points(points)[i].y - end.y;
        fx_line_add(aligned, (FxPoint){x * way.x + y * way.y, y * way.x - x * way.y});
    }
    FxBox box = fx_line_bounds(aligned);
    double front = 0, back = 0, middle = fx_box_centre(box).y;
    for (guint i = 0; i < aligned->len; i++) {
        FxPoint point = fx_line_points(aligned)[i];
        if (point.x > box.x + 0.75 * box.width)
            front = fmax(front, 2 * fabs(point.y - middle));
        if (point.x < box.x + 0.35 * box.width)
            back = fmax(back, 2 * fabs(point.y - middle));
    }
    bool is_arrow = front < 0.6 * box.height && back > 0.98 * box.height;
    edge->head[last] = is_arrow ? FX_ARROWHEAD : FX_BLUNT_HEAD;
    double reach = fmax(box.x + box.width, 0);
    edge->tips[last] = (FxPoint){end.x + reach * way.x, end.y + reach * way.y};
}

// Adds each of the runs that lies at an end of the line to the points of that end.
static void sort_to_ends(const FxLine *line, const GPtrArray *runs, FxLine *points[2])
{
    for (guint i = 0; i < runs->len; i++) {
        FxBox box = fx_line_bounds(runs->pdata[i]);
        FxPoint centre = fx_box_centre(box);
        double away[] = {fx_distance(centre, fx_line_end(line, false)),
                         fx_distance(centre, fx_line_end(line, true))};
        bool last = away[1] <= away[0];
        if (away[last] < 8 + 1.5 * longest_side(box))
            fx_line_append(points[last], runs->pdata[i]);
    }
}

static void read_heads(FxEdgeDraft *edge)
{
    g_autoptr(FxLine) at_start = fx_line_create(), at_end = fx_line_create();
    FxLine *points[] = {at_start, at_end};
    FX_EACH_SHAPE (shaft, fx_span_of(edge->shafts))
        sort_to_ends(edge->line, (*shaft)->markers, points);
    FX_EACH_SHAPE (head, fx_span_of(edge->heads))
        sort_to_ends(edge->line, (*head)->runs, points);
    for (int last = 0; last <= 1; last++) {
        edge->tips[last] = fx_line_end(edge->line, last);
        if (points[last]->len > 0)
            read_head(edge, last, points[last]);
    }
}

static bool is_animated(const FxShape *shaft)
{
    FX_EACH_CHILD (child, shaft->element)
        if (g_strcmp0(fx_xml_get(child, "attributeName"), "stroke-dashoffset") == 0)
            return true;
    // Mermaid styles the path, or from version 13 the group round it.
    const xmlNode *holders[] = {shaft->element, shaft->element->parent};
    for (size_t i = 0; i < G_N_ELEMENTS(holders); i++) {
        g_autofree char *animation = fx_xml_get_style(holders[i], "animation");
        g_autofree char *name = fx_xml_get_style(holders[i], "animation-name");
        const char *classes = fx_xml_get(holders[i], "class");
        if (name || (animation && !g_str_equal(animation, "none")) ||
            (classes && strstr(classes, "animat")) || fx_xml_has_class(holders[i], "flow"))
            return true;
    }
    return false;
}

// Takes `line`.
static FxEdgeDraft *add_edge(FxReading *reading, FxLine *line, FxSpan shafts, FxSpan heads,
                             const char *id)
{
    FxEdgeDraft *edge = g_new0(FxEdgeDraft, 1);
    *edge = (FxEdgeDraft){.shafts = g_ptr_array_sized_new(1),
                          .heads = g_ptr_array_sized_new(1),
                          .line = line,
                          .id = g_strdup(id),
                          .ends = {FX_LOOSE_END, FX_LOOSE_END}};
    FX_EACH_SHAPE (shaft, shafts) {
        g_ptr_array_add(edge->shafts, *shaft);
        edge->is_animated |= is_animated(*shaft);
    }
    FX_EACH_SHAPE (head, heads)
        g_ptr_array_add(edge->heads, *head);
    read_heads(edge);
    g_ptr_array_add(reading->edges, edge);
    return edge;
}

static void take_edge(FxReading *reading, const FxEdgeDraft *edge)
{
    FX_EACH_SHAPE (shaft, fx_span_of(edge->shafts))
        reading->is_taken[(*shaft)->index] = true;
    FX_EACH_SHAPE (head, fx_span_of(edge->heads))
        reading->is_taken[(*head)->index] = true;
}

FxEdgeDraft *fx_reading_add_block_arrow(FxReading *reading, FxShape **shape, const char *id)
{
    bool has_two_heads;
    FxLine *line = fx_shape_trace_block_arrow(*shape, &has_two_heads);
    if (!line)
        return NULL;
    FxEdgeDraft *edge = add_edge(reading, line, (FxSpan){shape, shape + 1}, (FxSpan){0}, id);
    edge->is_area = true;
    edge->head[0] = has_two_heads ? FX_ARROWHEAD : FX_NO_HEAD;
    edge->head[1] = FX_ARROWHEAD;
    take_edge(reading, edge);
    return edge;
}

void fx_reading_add_lines(FxReading *reading, FxSpan span, const char *id)
{
    bool has_open_lines = false;
    FX_EACH_SHAPE (shape, span)
        has_open_lines |= fx_shape_is_line(*shape);
    FX_EACH_SHAPE (shape, span) {
        if (has_open_lines && !fx_shape_is_line(*shape))
            continue;
        FxSpan one = {shape, shape + 1};
        g_autoptr(GPtrArray) lines = fx_span_lines(one);
        for (guint i = 0; i < lines->len; i++) {
            FxEdgeDraft *edge =
                add_edge(reading, g_array_ref(lines->pdata[i]), one, (FxSpan){0}, id);
            edge->is_asked_for = true;
            take_edge(reading, edge);
        }
    }
}

static bool is_small(const FxShape *shape, const FxShape *shaft)
{
    return !shape->words && longest_side(shape->box) < 20 * shaft->scale + 6 * shaft->width;
}

static bool touches(const FxShape *shape, FxPoint point, double slack)
{
    return fx_box_gap(shape->box, fx_point_box(point)) <= slack;
}

// Whether `next` is more of the same line. The barbs of an open head are short and slanted.
static bool continues(const FxShape *next, const FxShape *shaft)
{
    if (!fx_shape_is_line(next) || !xmlStrEqual(next->element->name, shaft->element->name))
        return false;
    bool is_upright =
        fx_xml_is(next->element, "line") && MIN(next->box.width, next->box.height) < 0.1;
    bool meets = false;
    for (int ends = 0; ends < 4; ends++)
        meets |=
            fx_distance(fx_shape_end(next, ends & 1), fx_shape_end(shaft, ends & 2)) < FX_JOINT;
    return meets && (is_upright || !is_small(next, shaft));
}

static FxShape **find_shaft(const FxReading *reading, FxSpan span)
{
    FxShape **shaft = NULL;
    FX_EACH_SHAPE (shape, span) {
        if (!fx_reading_is_free(reading, *shape) || !fx_shape_is_line(*shape))
            continue;
        // PlantUML draws the barbs first; the others start with the shaft, however short.
        bool replaces = shaft && fx_xml_is((*shaft)->element, "line") && is_small(*shaft, *shaft) &&
                        !is_small(*shape, *shape);
        if (!shaft || replaces)
            shaft = shape;
    }
    return shaft;
}

static bool leads_to(const FxShape *one, const FxShape *other)
{
    return fx_distance(fx_shape_end(one, true), fx_shape_end(other, false)) < 3 * FX_JOINT;
}

// Where Graphviz merges edges, it draws each in pieces that are in no order and do not quite meet.
static void chain_pieces(GPtrArray *shafts, FxSpan span)
{
    enum { MOST_SHAPES = 64 };
    for (guint known = 0; known < shafts->len && span.end - span.first <= MOST_SHAPES;) {
        known = shafts->len;
        FX_EACH_SHAPE (piece, span) {
            const FxShape *first = shafts->pdata[0], *last = shafts->pdata[shafts->len - 1];
            if (!fx_shape_is_line(*piece) || is_small(*piece, first) ||
                (*piece)->element->parent != first->element->parent ||
                g_ptr_array_find(shafts, *piece, NULL))
                continue;
            if (leads_to(last, *piece))
                g_ptr_array_add(shafts, *piece);
            else if (leads_to(*piece, first))
                g_ptr_array_insert(shafts, 0, *piece);
        }
    }
}

FxEdgeDraft *fx_reading_add_edge(FxReading *reading, FxSpan span, const char *id)
{
    FxShape **first = find_shaft(reading, span);
    if (!first)
        return NULL;
    // The two strokes of a sketched head are long, but each is in a group of its own.
    g_autoptr(GPtrArray) pieces = g_ptr_array_new();
    FxShape **end = first;
    do
        g_ptr_array_add(pieces, *end++);
    while (end < span.end && continues(*end, end[-1]) &&
           (*end)->element->parent == (*first)->element->parent);
    chain_pieces(pieces, span);
    FxSpan shafts = fx_span_of(pieces);
    FX_EACH_SHAPE (shaft, shafts)
        reading->is_taken[(*shaft)->index] = true;
    g_autoptr(GPtrArray) heads = g_ptr_array_sized_new(1);
    FX_EACH_SHAPE (shape, span) {
        bool is_parallel =
            fx_shape_is_line(*shape) && longest_side((*shape)->box) > 2 * FX_WIDEST_JUMP;
        if (!is_parallel && !(*shape)->words && fx_reading_is_free(reading, *shape))
            g_ptr_array_add(heads, *shape);
    }
    FxEdgeDraft *edge = add_edge(reading, fx_span_trace(shafts), shafts, fx_span_of(heads), id);
    take_edge(reading, edge);
    fx_reading_add_label(reading, span);
    return edge;
}

static bool is_head_at(const FxShape *head, const FxShape *shaft, FxPoint end)
{
    bool has_its_color = memcmp(&head->stroke, &shaft->stroke, sizeof(FxColor)) == 0 ||
                         memcmp(&head->fill, &shaft->stroke, sizeof(FxColor)) == 0;
    return is_small(head, shaft) && has_its_color && touches(head, end, 2 + 2 * shaft->width);
}

// PlantUML draws a bent edge as several lines, with perhaps a head midway among them.
static FxShape **gather_shafts(const FxReading *reading, FxShape **first, GPtrArray *shafts)
{
    FxShape **last = first;
    g_ptr_array_add(shafts, *first);
    for (FxShape **next = first + 1; next < reading->shapes->all.end && next <= last + 2; next++) {
        if (!fx_xml_is((*first)->element, "line") || !fx_reading_is_free(reading, *next))
            break;
        if (continues(*next, *last)) {
            g_ptr_array_add(shafts, *next);
            last = next;
        } else if (!is_small(*next, *last) || is_head_at(*next, *last, fx_shape_end(*last, true))) {
            break;
        }
    }
    return last;
}

// The heads of a line are among the few shapes just before and after it.
static void gather_heads(const FxReading *reading, FxSpan strokes, const FxLine *line,
                         GPtrArray *heads)
{
    enum { MOST_HEADS = 4 };
    FxSpan all = reading->shapes->all;
    const FxShape *shaft = *strokes.first;
    for (int way = -1; way <= 1; way += 2) {
        int index = way < 0 ? shaft->index - 1 : strokes.end[-1]->index + 1;
        for (int i = 0; i < MOST_HEADS && index >= 0 && all.first + index < all.end;
             i++, index += way) {
            FxShape *shape = all.first[index];
            if (!fx_reading_is_free(reading, shape) ||
                (way < 0 && !fx_xml_is(shaft->element, "line")) ||
                (!is_head_at(shape, shaft, fx_line_end(line, false)) &&
                 !is_head_at(shape, shaft, fx_line_end(line, true))))
                break;
            g_ptr_array_add(heads, shape);
        }
    }
}

// Returns the edge that starts with this shape, added but not taken.
static FxEdgeDraft *try_edge(FxReading *reading, FxShape **first)
{
    g_autoptr(GPtrArray) shafts = g_ptr_array_sized_new(1), heads = g_ptr_array_sized_new(1);
    FxShape **last = gather_shafts(reading, first, shafts);
    FxLine *line = fx_span_trace(fx_span_of(shafts));
    gather_heads(reading, (FxSpan){first, last + 1}, line, heads);
    return add_edge(reading, line, fx_span_of(shafts), fx_span_of(heads),
                    fx_xml_get((*first)->element, "id"));
}

void fx_reading_take_labels(FxReading *reading, const FxEdgeDraft *edge, FxShape **next)
{
    for (; next < reading->shapes->all.end; next++) {
        if (!fx_reading_is_free(reading, *next))
            continue;
        FxPoint centre = fx_box_centre((*next)->box);
        double away = fx_line_distance(edge->line, centre);
        double from_ends =
            MIN(fx_distance(centre, edge->tips[0]), fx_distance(centre, edge->tips[1]));
        if (!(*next)->words || away > from_ends - 1 ||
            away > FX_WIDEST_JUMP + longest_side((*next)->box) / 2)
            return;
        fx_reading_add_label(reading, (FxSpan){next, next + 1});
    }
}

void fx_reading_find_edges(FxReading *reading, FxIsEdgeFn is_edge, const void *data)
{
    FX_EACH_SHAPE (shape, reading->shapes->all) {
        if (!fx_reading_is_free(reading, *shape) || !fx_shape_is_line(*shape))
            continue;
        FxEdgeDraft *edge = try_edge(reading, shape);
        bool is_barb =
            is_small(*shape, *shape) && MIN((*shape)->box.width, (*shape)->box.height) > 1;
        bool has_arrow = !is_barb && MAX(edge->head[0], edge->head[1]) == FX_ARROWHEAD;
        if (has_arrow || (*shape)->markers->len > 0 || (is_edge && is_edge(*shape, data))) {
            take_edge(reading, edge);
            fx_reading_take_labels(reading, edge, shape);
        } else {
            g_ptr_array_set_size(reading->edges, (int)reading->edges->len - 1);
        }
    }
}

void fx_reading_find_doubtful_edges(FxReading *reading)
{
    FX_EACH_SHAPE (shape, reading->shapes->all) {
        if (!fx_reading_is_free(reading, *shape) || !fx_shape_is_line(*shape) ||
            fx_shape_is_outline(*shape))
            continue;
        FxEdgeDraft *edge = try_edge(reading, shape);
        edge->is_doubtful = true;
        take_edge(reading, edge);
    }
}
