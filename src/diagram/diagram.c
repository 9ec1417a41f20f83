#include "diagram/diagram.h"

#include "base/limits.h"
#include "base/names.h"
#include "base/routes.h"
#include "diagram/reading.h"

#include <string.h>

static void read_markup(FxReading *reading)
{
    static bool (*const readers[])(FxReading *) = {fx_read_excalidraw, fx_read_mermaid,
                                                   fx_read_graphviz,   fx_read_drawio,
                                                   fx_read_d2,         fx_read_plantuml};
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++)
        if (readers[i](reading))
            return;
    fx_reading_find_edges(reading, NULL, NULL);
}

// The height of the first rule right across the node that has words above it, as in a class or a
// table; or else G_MAXDOUBLE.
static double find_heading_rule(const FxNodeDraft *node)
{
    double top_words = G_MAXDOUBLE, rule = G_MAXDOUBLE;
    FX_EACH_SHAPE (words, fx_span_of(node->words))
        top_words = fmin(top_words, fx_box_centre((*words)->box).y);
    FX_EACH_SHAPE (shape, top_words > node->box.y ? fx_span_of(node->body) : (FxSpan){0}) {
        FxBox box = (*shape)->box;
        double level = box.y > top_words ? box.y : box.y + box.height;
        if (box.width > 0.9 * node->box.width && level > top_words &&
            level < node->box.y + node->box.height - 4)
            rule = fmin(rule, level);
    }
    return rule;
}

// A node is named by its words, or by its heading if it has one. It also answers to all its words,
// to each line of them, and to the tool's id for it.
static FxPlace describe_node(const FxNodeDraft *node, int number)
{
    double rule = find_heading_rule(node);
    g_autoptr(GString) heading = g_string_new(NULL), words = g_string_new(NULL);
    FxSpan all = fx_span_of(node->words);
    FX_EACH_SHAPE (shape, all) {
        const char *own = (*shape)->words;
        double middle = fx_box_centre((*shape)->box).y;
        bool goes_on = shape + 1 < all.end && shape[1]->box.y < middle;
        g_string_append_printf(words, "%s%s", own, goes_on ? " " : "\n");
        if (*own == '[' && heading->len > 0) // the C4 model's technology and description
            rule = fmin(rule, middle);
        bool is_stereotype = g_str_has_prefix(own, "«") && g_str_has_suffix(own, "»");
        if (middle < rule && !is_stereotype)
            g_string_append_printf(heading, "%s ", own);
    }
    FxPlace place = {.name = fx_name_tidy(heading->len ? heading->str : words->str),
                     .id = node->id ? g_strdup(node->id) : g_strdup_printf("node-%d", number),
                     .box = node->box};
    g_autofree char *whole = fx_name_tidy(words->str);
    g_string_append_printf(words, "%s\n", whole);
    g_string_append(words, node->id ? node->id : "");
    place.aliases = g_strsplit(words->str, "\n", -1);
    if (node->words->len > 0) {
        place.label = fx_span_box(fx_span_of(node->words));
        place.box = fx_box_union(place.box, place.label);
    }
    return place;
}

static FxLine *outline_of(const FxNodeDraft *node, const FxPlace *place)
{
    const double margin = 4;
    bool is_plain = node->body->len > 0 && fx_box_holds(fx_box_grow(node->box, 1), place->box) &&
                    node->outline->len > 3;
    return is_plain ? fx_line_simplify(node->outline, 0.03)
                    : fx_line_round_box(fx_box_grow(place->box, margin));
}

static void clear_look(gpointer data)
{
    FxEdgeLook *look = data;
    g_ptr_array_unref(look->shafts);
    g_ptr_array_unref(look->heads);
}

// Returns the index among the places of each node. One without words is a place if it was asked
// for, or if an edge ends there.
static int *add_places(FxDiagram *diagram, const FxReading *reading)
{
    g_autofree bool *is_end = g_new0(bool, reading->nodes->len + 1);
    for (guint i = 0; i < 2 * reading->edges->len; i++)
        is_end[1 + ((FxEdgeDraft *)reading->edges->pdata[i / 2])->ends[i % 2]] = true;
    int *indices = g_new(int, reading->nodes->len + 1);
    for (guint i = 0; i < reading->nodes->len; i++) {
        const FxNodeDraft *node = reading->nodes->pdata[i];
        indices[i] = FX_LOOSE_END;
        if (node->is_dropped || (node->words->len == 0 && !is_end[1 + i] && !node->is_asked_for))
            continue;
        FxPlace place = describe_node(node, (int)diagram->outlines->len + 1);
        g_ptr_array_add(diagram->outlines, outline_of(node, &place));
        indices[i] = fx_places_add(diagram->places, place);
    }
    return indices;
}

static void add_edges(FxDiagram *diagram, const FxReading *reading, const int *indices)
{
    for (guint i = 0; i < reading->edges->len; i++) {
        const FxEdgeDraft *edge = reading->edges->pdata[i];
        if (edge->line->len < 2)
            continue;
        FxEdgeLook look = {.shafts = g_ptr_array_ref(edge->shafts),
                           .heads = g_ptr_array_ref(edge->heads),
                           .has_two_heads =
                               edge->head[0] == FX_ARROWHEAD && edge->head[1] == FX_ARROWHEAD,
                           .is_area = edge->is_area,
                           .is_animated = edge->is_animated};
        g_array_append_val(diagram->looks, look);
        fx_places_add_edge(
            diagram->places,
            (FxEdge){.from = edge->ends[0] < 0 ? FX_LOOSE_END : indices[edge->ends[0]],
                     .to = edge->ends[1] < 0 ? FX_LOOSE_END : indices[edge->ends[1]],
                     .both_ways = edge->head[0] == edge->head[1] || edge->head[1] != FX_ARROWHEAD,
                     .id = edge->id ? g_strdup(edge->id) : g_strdup_printf("edge-%u", i + 1),
                     .points = fx_line_simplify(edge->line, 0.02)});
    }
}

static int least_first(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The ink of a line of type is about as high as its size, less a fifth.
static double find_unit(const FxShapes *shapes)
{
    g_autoptr(GArray) heights = g_array_new(FALSE, FALSE, sizeof(double));
    FX_EACH_SHAPE (shape, shapes->all)
        if ((*shape)->words && !strchr((*shape)->words, '\n'))
            g_array_append_vals(heights, (double[]){MIN((*shape)->box.width, (*shape)->box.height)},
                                1);
    g_array_sort(heights, least_first);
    FxBox size = shapes->page;
    if (heights->len == 0)
        return MAX(size.width, size.height) / 700.0;
    return g_array_index(heights, double, heights->len * 2 / 5) / (0.8 * 14);
}

static bool is_known(const FxDiagram *diagram, const char *id)
{
    for (guint i = 0; i < diagram->places->places->len; i++)
        if (g_str_equal(fx_place_at(diagram->places, i)->id, id))
            return true;
    for (guint i = 0; i < diagram->places->edges->len; i++)
        if (g_str_equal(fx_edge_at(diagram->places, i)->id, id))
            return true;
    return false;
}

// Adds the ids in `words` of elements that paint something, and that the diagram does not have.
static void list_new_ids(const FxDiagram *diagram, const char *words, GHashTable *ids)
{
    g_autofree char *tidy = fx_name_tidy(words);
    g_auto(GStrv) parts = g_regex_split_simple("#((?:(?!-+>|[–—]>|→)[^,\\s])+)", tidy, 0, 0);
    for (GStrv id = parts; id[0] && id[1]; id += 2) {
        FxSpan span = fx_shapes_find_id(diagram->shapes, id[1]);
        if (span.first < span.end && !is_known(diagram, id[1]))
            g_hash_table_add(ids, g_strdup(id[1]));
    }
}

// The elements that were asked for by id.
typedef struct {
    GHashTable *lines, *nodes;
    bool has_arrows; // so an outline among the lines is a node, and no track to go round
} Asked;

static void read_asked(FxReading *reading, const Asked *asked)
{
    FX_EACH_ELEMENT (element, fx_reading_root(reading)) {
        const char *id = fx_xml_get(element, "id");
        bool is_line = id && g_hash_table_contains(asked->lines, id);
        if (!is_line && !(id && g_hash_table_contains(asked->nodes, id)))
            continue;
        FxSpan span = fx_shapes_within(reading->shapes, element);
        bool has_stroke = false, has_area = false;
        FX_EACH_SHAPE (shape, span) {
            has_stroke |= (*shape)->is_stroked;
            has_area |= fx_shape_is_outline(*shape) && !fx_shape_is_line(*shape);
        }
        if (is_line && has_stroke && !(has_area && asked->has_arrows)) {
            fx_reading_add_lines(reading, span, id);
            continue;
        }
        FX_EACH_SHAPE (shape, span)
            reading->is_taken[(*shape)->index] = false;
        FxNodeDraft *node = fx_reading_add_node(reading, span, id);
        if (node)
            node->is_asked_for = true;
    }
}

static FxDiagram *read_shapes(FxShapes *shapes, const Asked *asked, GError **error)
{
    g_auto(FxReading) reading = fx_reading_create(shapes);
    read_markup(&reading);
    if (reading.edges->len > FX_MAX_EDGES) {
        fx_refuse(error, "it has %u edges, past the limit of %d", reading.edges->len, FX_MAX_EDGES);
        return NULL;
    }
    if (asked)
        read_asked(&reading, asked);
    fx_reading_find_labelled_nodes(&reading);
    if (reading.nodes->len > 1)
        fx_reading_find_doubtful_edges(&reading);
    if (reading.edges->len > 0)
        fx_reading_find_plain_nodes(&reading);
    fx_reading_join_ends(&reading);

    FxDiagram *diagram = g_atomic_rc_box_new(FxDiagram);
    *diagram =
        (FxDiagram){.shapes = fx_shapes_ref(shapes),
                    .places = fx_places_create(),
                    .looks = g_array_new(FALSE, FALSE, sizeof(FxEdgeLook)),
                    .outlines = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                    .labels = g_ptr_array_ref(reading.labels),
                    .is_sequence = reading.is_sequence,
                    .lineless_edges = reading.lineless_edges,
                    .unit = fmax(find_unit(shapes), 1e-3)};
    g_array_set_clear_func(diagram->looks, clear_look);
    g_autofree int *indices = add_places(diagram, &reading);
    add_edges(diagram, &reading, indices);
    return diagram;
}

FxDiagram *fx_diagram_read(const FxDrawing *drawing, GError **error)
{
    g_autoptr(FxShapes) shapes = fx_shapes_find(drawing, error);
    return shapes ? read_shapes(shapes, NULL, error) : NULL;
}

FxDiagram *fx_diagram_add_elements(FxDiagram *diagram, const char *lines, const char *nodes)
{
    g_autoptr(GHashTable) line_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) node_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    list_new_ids(diagram, lines, line_ids);
    list_new_ids(diagram, nodes, node_ids);
    if (g_hash_table_size(line_ids) + g_hash_table_size(node_ids) == 0)
        return fx_diagram_ref(diagram);
    Asked asked = {.lines = line_ids, .nodes = node_ids, .has_arrows = fx_words_have_arrow(lines)};
    return read_shapes(diagram->shapes, &asked, NULL); // it has passed the limits before
}

FxDiagram *fx_diagram_ref(FxDiagram *diagram)
{
    return g_atomic_rc_box_acquire(diagram);
}

static void clear(gpointer data)
{
    FxDiagram *diagram = data;
    fx_places_destroy(diagram->places);
    g_array_unref(diagram->looks);
    g_ptr_array_unref(diagram->outlines);
    g_ptr_array_unref(diagram->labels);
    fx_shapes_unref(diagram->shapes);
}

void fx_diagram_unref(FxDiagram *diagram)
{
    if (diagram)
        g_atomic_rc_box_release_full(diagram, clear);
}
