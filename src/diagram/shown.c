#include "diagram/shown.h"

#include "diagram/trace.h"

typedef struct {
    FxShapes *shapes;
    cairo_matrix_t to_frame;
} Shown;

cairo_matrix_t fx_diagram_matrix(const FxDiagram *diagram, FxBox box, double degrees, FxPoint pivot)
{
    FxBox size = diagram->shapes->page;
    cairo_matrix_t matrix;
    cairo_matrix_init_translate(&matrix, pivot.x, pivot.y);
    cairo_matrix_rotate(&matrix, degrees * G_PI / 180);
    cairo_matrix_translate(&matrix, box.x - pivot.x, box.y - pivot.y);
    cairo_matrix_scale(&matrix, box.width / size.width, box.height / size.height);
    return matrix;
}

FxLine *fx_line_transform(const FxLine *line, const cairo_matrix_t *matrix)
{
    FxLine *moved = g_array_copy((FxLine *)line);
    for (FxPoint *point = fx_line_points(moved); point < fx_line_points(moved) + moved->len;
         point++)
        cairo_matrix_transform_point(matrix, &point->x, &point->y);
    return moved;
}

static FxBox show_box(const Shown *shown, FxBox box)
{
    g_autoptr(FxLine) corners = fx_line_round_box(box);
    g_autoptr(FxLine) moved = fx_line_transform(corners, &shown->to_frame);
    return fx_line_bounds(moved);
}

static FxSpan find_element(const Shown *shown, const char *words)
{
    return *words == '#' ? fx_shapes_find_id(shown->shapes, words + 1) : (FxSpan){0};
}

static bool locate(const FxPlaces *places, const char *words, FxBox *box, GError **error)
{
    FxSpan span = find_element(places->data, words);
    if (span.first < span.end)
        *box = show_box(places->data, fx_span_box(span));
    else if (*words == '#')
        fx_refuse(error, "nothing that is drawn has the id '%s'", words + 1);
    return span.first < span.end;
}

static FxLine *trace(const FxPlaces *places, const char *words)
{
    const Shown *shown = places->data;
    FxSpan span = find_element(shown, words);
    // A group is followed if it starts with a line, which heads or words may follow.
    bool is_line =
        span.end - span.first == 1 || (span.first < span.end && fx_shape_is_line(*span.first) &&
                                       !fx_shape_is_outline(*span.first));
    g_autoptr(FxLine) line = is_line ? fx_span_trace((FxSpan){span.first, span.first + 1}) : NULL;
    return line ? fx_line_transform(line, &shown->to_frame) : NULL;
}

static void destroy_shown(gpointer shown)
{
    fx_shapes_unref(((Shown *)shown)->shapes);
    g_free(shown);
}

FxPlaces *fx_diagram_show_places(const FxDiagram *diagram, cairo_matrix_t to_frame)
{
    Shown *shown = g_new(Shown, 1);
    *shown = (Shown){.shapes = fx_shapes_ref(diagram->shapes), .to_frame = to_frame};
    FxPlaces *places = fx_places_create();
    places->locate = locate;
    places->trace = trace;
    places->data = shown;
    places->destroy_data = destroy_shown;
    for (guint i = 0; i < diagram->places->places->len; i++) {
        const FxPlace *own = fx_place_at(diagram->places, i);
        fx_places_add(places, (FxPlace){.name = g_strdup(own->name),
                                        .id = g_strdup(own->id),
                                        .aliases = g_strdupv(own->aliases),
                                        .box = show_box(shown, own->box),
                                        .label = show_box(shown, own->label)});
    }
    for (guint i = 0; i < diagram->places->edges->len; i++) {
        FxEdge edge = *fx_edge_at(diagram->places, i);
        edge.id = g_strdup(edge.id);
        edge.points = fx_line_transform(edge.points, &to_frame);
        fx_places_add_edge(places, edge);
    }
    return places;
}
