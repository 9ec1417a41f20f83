// The document is drawn once on a surface that only reports what is filled and stroked. Each
// element tells who it is by its mitre limit, which changes nothing else that is asked.
#include "diagram/shapes.h"

#include "base/limits.h"
#include "drawing/css/number.h"

#include <string.h>

enum { FIRST_TAG = 1000 };

// Any of these would have librsvg draw on a surface of its own, out of sight.
static const char plain_style[] =
    "* { opacity: 1 !important; mask: none !important; filter: none !important;"
    "    clip-path: none !important; mix-blend-mode: normal !important;"
    "    isolation: auto !important }";

struct FxElementFacts {
    int ordinal;
    int first, end; // indices of its shapes
};

typedef struct {
    cairo_t *cairo;
    GPtrArray *shapes; // by tag
    FxShape *latest;   // whose markers come next
} Probe;

static void destroy_shape(gpointer data)
{
    FxShape *shape = data;
    if (!shape)
        return;
    g_free(shape->words);
    g_ptr_array_unref(shape->runs);
    g_ptr_array_unref(shape->markers);
    g_free(shape);
}

static char *read_words(xmlNode *text)
{
    if (!fx_xml_is(text, "text"))
        return g_strdup(fx_xml_get(text, "data-text") ? fx_xml_get(text, "data-text") : "");
    GString *words = g_string_new(NULL);
    for (xmlNode *child = text->children; child; child = child->next) {
        if (fx_xml_is(child, "title desc") || child->type == XML_COMMENT_NODE)
            continue;
        g_autofree char *part = fx_xml_text(child);
        bool starts_line = fx_xml_is(child, "tspan") && fx_xml_get(child, "x");
        g_string_append_printf(words, "%s%s", starts_line && words->len ? "\n" : "",
                               g_strdelimit(part, "\n", ' '));
    }
    return g_string_free(words, FALSE);
}

static void tag(xmlNode *element, int number)
{
    g_autofree char *value = g_strdup_printf("%d !important", number);
    fx_xml_set_style(element, "stroke-miterlimit", number ? value : "inherit !important");
}

// Only its box is wanted, and it need not be decoded for that.
static void make_rectangle(xmlNode *image)
{
    xmlNodeSetName(image, BAD_CAST "rect");
    fx_xml_set(image, "href", NULL);
    fx_xml_set(image, "style", "fill: black !important; stroke: none !important");
}

static bool is_immaterial(const xmlNode *element)
{
    g_autofree char *styled = fx_xml_get_style(element, "opacity");
    const char *opacity = styled ? styled : fx_xml_get(element, "opacity");
    return fx_xml_has_class(element, "fx-shadow") ||
           (opacity && g_ascii_isdigit(*opacity) && g_ascii_strtod(opacity, NULL) == 0);
}

static void tag_within(xmlNode *top, bool is_label)
{
    for (xmlNode *inner = fx_xml_next(top, top); inner; inner = fx_xml_next(inner, top)) {
        if (is_label && fx_xml_is(inner, "rect line path circle image"))
            fx_xml_set_style(inner, "display", "none !important");
        else if (fx_xml_is(inner, "image"))
            make_rectangle(inner);
        tag(inner, 0);
    }
}

// `twin` is the same element in the copy that will be drawn.
static void tag_elements(Probe *probe, xmlNode *root, xmlNode *twin_root)
{
    for (xmlNode *element = root, *twin = twin_root; element;) {
        bool is_label = fx_xml_has_class(element, "fx-label");
        bool is_words = is_label || fx_xml_is(element, "text");
        bool is_shape =
            is_words ||
            fx_xml_is(element, "path line polyline polygon rect circle ellipse image use");
        bool is_hidden = is_immaterial(element) ||
                         fx_xml_is(element, "defs symbol marker mask clipPath pattern");
        if (is_shape || is_hidden)
            tag_within(twin, is_label);
        if (is_immaterial(element))
            fx_xml_set_style(twin, "display", "none !important");
        if (is_shape && !is_hidden) {
            FxShape *shape = g_new0(FxShape, 1);
            *shape =
                (FxShape){.element = element,
                          .box.width = -1,
                          .words = is_words ? read_words(element) : NULL,
                          .runs = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                          .markers = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
            if (fx_xml_is(twin, "image"))
                make_rectangle(twin);
            tag(twin, FIRST_TAG + (int)probe->shapes->len);
            g_ptr_array_add(probe->shapes, shape);
        }
        xmlNode *(*next)(const xmlNode *, const xmlNode *) =
            is_shape || is_hidden ? fx_xml_next_outside : fx_xml_next;
        element = next(element, root);
        twin = next(twin, twin_root);
    }
}

static FxPoint to_pixels(cairo_t *cairo, double x, double y)
{
    const double farthest = 1e7;
    cairo_user_to_device(cairo, &x, &y);
    return (FxPoint){CLAMP(x, -farthest, farthest), CLAMP(y, -farthest, farthest)};
}

// Keeps a copy of the run if it has any length, and empties it for the next.
static void finish_run(FxLine *run, GPtrArray *runs)
{
    if (run->len > 1)
        g_ptr_array_add(runs, g_array_copy(run));
    g_array_set_size(run, 0);
}

// Adds the runs of the current path.
static void copy_runs(cairo_t *cairo, GPtrArray *runs)
{
    cairo_set_tolerance(cairo, 0.03);
    cairo_path_t *path = cairo_copy_path_flat(cairo);
    g_autoptr(FxLine) run = fx_line_create();
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *step = &path->data[i];
        if (step->header.type == CAIRO_PATH_MOVE_TO)
            finish_run(run, runs);
        if (step->header.type != CAIRO_PATH_CLOSE_PATH)
            fx_line_add(run, to_pixels(cairo, step[1].point.x, step[1].point.y));
        else if (run->len > 0)
            fx_line_add(run, fx_line_end(run, false));
    }
    finish_run(run, runs);
    cairo_path_destroy(path);
}

static void grow_box(FxShape *shape, FxBox box)
{
    shape->box = shape->box.width < 0 ? box : fx_box_union(shape->box, box);
}

static void measure_glyphs(cairo_t *cairo, FxShape *shape)
{
    double left, top, right, bottom;
    cairo_save(cairo);
    cairo_identity_matrix(cairo);
    cairo_path_extents(cairo, &left, &top, &right, &bottom);
    cairo_restore(cairo);
    if (right > left)
        grow_box(shape, (FxBox){left, top, right - left, bottom - top});
}

static FxColor source_color(cairo_t *cairo)
{
    double r, g, b, a;
    if (cairo_pattern_get_rgba(cairo_get_source(cairo), &r, &g, &b, &a) != CAIRO_STATUS_SUCCESS)
        return (FxColor){0};
    return (FxColor){lround(255 * r), lround(255 * g), lround(255 * b), lround(255 * a)};
}

static void read_stroke(cairo_t *cairo, FxShape *shape)
{
    shape->is_stroked = true;
    shape->stroke = source_color(cairo);
    shape->width = cairo_get_line_width(cairo) * shape->scale;
    int count = cairo_get_dash_count(cairo);
    g_autofree double *pattern = g_new0(double, count + 1);
    cairo_get_dash(cairo, pattern, NULL);
    shape->dash = pattern[0] * shape->scale;
    shape->gap = pattern[count > 1] * shape->scale;
}

static void observe(Probe *probe, bool is_stroke)
{
    cairo_t *cairo = probe->cairo;
    double number = cairo_get_miter_limit(cairo) - FIRST_TAG;
    if (!(number >= 0 && number < probe->shapes->len)) {
        if (probe->latest)
            copy_runs(cairo, probe->latest->markers);
        return;
    }
    FxShape *shape = probe->latest = probe->shapes->pdata[(int)number];
    if (shape->words) {
        measure_glyphs(cairo, shape);
        return;
    }
    guint known = shape->runs->len;
    if (known == 0 || fx_xml_is(shape->element, "use"))
        copy_runs(cairo, shape->runs);
    for (guint i = known; i < shape->runs->len; i++)
        grow_box(shape, fx_line_bounds(shape->runs->pdata[i]));
    cairo_matrix_t matrix;
    cairo_get_matrix(cairo, &matrix);
    shape->scale = sqrt(fabs(matrix.xx * matrix.yy - matrix.xy * matrix.yx));
    if (is_stroke) {
        read_stroke(cairo, shape);
    } else {
        shape->is_filled = true;
        shape->fill = source_color(cairo);
    }
}

// The observer plays the whole recording back after each operation, so that must stay short.
static void erase(cairo_surface_t *recording)
{
    cairo_t *cairo = cairo_create(recording);
    cairo_set_operator(cairo, CAIRO_OPERATOR_CLEAR);
    cairo_paint(cairo);
    cairo_destroy(cairo);
}

static void observe_fill(cairo_surface_t *observer G_GNUC_UNUSED, cairo_surface_t *recording,
                         void *probe)
{
    observe(probe, false);
    erase(recording);
}

static void observe_stroke(cairo_surface_t *observer G_GNUC_UNUSED, cairo_surface_t *recording,
                           void *probe)
{
    observe(probe, true);
    erase(recording);
}

static FxBox measure_page(const FxShapes *shapes)
{
    const double most_zoom = 4;
    FxSize size = fx_drawing_size(shapes->drawing);
    double view[4] = {0};
    fx_css_numbers(fx_xml_get(xmlDocGetRootElement(shapes->document), "viewBox"), view, 4);
    double zoom = fmin(size.width / view[2], size.height / view[3]);
    zoom = zoom > 1 / most_zoom && zoom <= most_zoom ? zoom : 1;
    return (FxBox){.width = size.width / zoom, .height = size.height / zoom};
}

static bool draw_observed(Probe *probe, const FxDrawing *tagged, FxBox page, GError **error)
{
    RsvgHandle *handle = fx_drawing_open_handle(tagged, error);
    if (!handle)
        return false;
    FxSize size = fx_drawing_size(tagged);
    RsvgRectangle viewport = {.width = size.width, .height = size.height};
    cairo_rectangle_t extents = {.width = ceil(page.width), .height = ceil(page.height)};
    cairo_surface_t *recording =
        cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &extents);
    cairo_surface_t *observer =
        cairo_surface_create_observer(recording, CAIRO_SURFACE_OBSERVER_NORMAL);
    cairo_surface_observer_add_fill_callback(observer, observe_fill, probe);
    cairo_surface_observer_add_stroke_callback(observer, observe_stroke, probe);
    probe->cairo = cairo_create(observer);
    cairo_scale(probe->cairo, page.width / size.width, page.height / size.height);
    g_autoptr(GError) fault = NULL;
    fx_drawing_begin_fonts(tagged);
    if (rsvg_handle_set_stylesheet(handle, (const guint8 *)plain_style, strlen(plain_style),
                                   &fault))
        rsvg_handle_render_document(handle, probe->cairo, &viewport, &fault);
    fx_drawing_end_fonts(tagged);
    g_object_unref(handle);
    cairo_destroy(probe->cairo);
    cairo_surface_destroy(observer);
    cairo_surface_destroy(recording);
    return !fault || fx_refuse(error, "cannot measure the drawing: %s", fault->message);
}

static bool is_backing(const FxShape *plate, const FxShape *words)
{
    double margin = 4 + words->box.height;
    return words->words && fx_xml_is(plate->element, "rect") && !plate->is_stroked &&
           plate->element->parent == words->element->parent &&
           plate->box.width < words->box.width * 1.2 + margin &&
           plate->box.height < words->box.height + margin &&
           fx_distance(fx_box_centre(plate->box), fx_box_centre(words->box)) < margin / 2;
}

// Takes the shapes that paint something out of `tagged`.
static void keep_painted(FxShapes *shapes, GPtrArray *tagged)
{
    GPtrArray *kept = shapes->owned = g_ptr_array_new_full(1, destroy_shape);
    for (guint i = 0; i < tagged->len; i++) {
        FxShape *shape = tagged->pdata[i];
        if (shape->box.width < 0)
            continue;
        if (kept->len > 0 && is_backing(kept->pdata[kept->len - 1], shape)) {
            shape->backing = ((FxShape *)kept->pdata[kept->len - 1])->element;
            g_ptr_array_set_size(kept, (int)kept->len - 1);
        }
        shape->index = (int)kept->len;
        g_ptr_array_add(kept, g_steal_pointer(&tagged->pdata[i]));
    }
    shapes->all = fx_span_of(kept);
}

static void index_elements(FxShapes *shapes)
{
    xmlNode *root = xmlDocGetRootElement(shapes->document);
    int count = 0;
    FX_EACH_ELEMENT (element, root)
        count++;
    struct FxElementFacts *facts = shapes->facts = g_new0(struct FxElementFacts, count);
    static const char *const id_names[] = {"id", "data-cell-id", "data-id"};
    FX_EACH_ELEMENT (element, root) {
        facts->ordinal = (int)(facts - shapes->facts);
        element->_private = facts++;
        for (size_t i = 0; i < G_N_ELEMENTS(id_names); i++) {
            const char *id = fx_xml_get(element, id_names[i]);
            if (id && !g_hash_table_contains(shapes->by_id, id))
                g_hash_table_insert(shapes->by_id, (char *)id, element);
        }
    }
    FX_EACH_SHAPE (shape, shapes->all) {
        for (xmlNode *holder = (*shape)->element; holder != root->parent; holder = holder->parent) {
            facts = holder->_private;
            facts->first = facts->end ? facts->first : (*shape)->index;
            facts->end = (*shape)->index + 1;
        }
    }
}

static bool check_texts(const GPtrArray *shapes, GError **error)
{
    int texts = 0;
    for (guint i = 0; i < shapes->len; i++)
        texts += ((FxShape *)shapes->pdata[i])->words != NULL;
    return texts <= FX_MAX_DIAGRAM_TEXTS ||
           fx_refuse(error, "it has %d texts, past the limit of %d for a diagram", texts,
                     FX_MAX_DIAGRAM_TEXTS);
}

FxShapes *fx_shapes_find(const FxDrawing *drawing, GError **error)
{
    g_autoptr(FxShapes) shapes = g_atomic_rc_box_new0(FxShapes);
    shapes->drawing = fx_drawing_ref(drawing);
    shapes->document = fx_drawing_copy_document(drawing);
    shapes->page = measure_page(shapes);
    shapes->by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(xmlDoc) twin = xmlCopyDoc(shapes->document, true);
    g_autoptr(GPtrArray) by_tag = g_ptr_array_new_with_free_func(destroy_shape);
    Probe probe = {.shapes = by_tag};
    tag_elements(&probe, xmlDocGetRootElement(shapes->document), xmlDocGetRootElement(twin));
    if (!check_texts(by_tag, error))
        return NULL;
    g_autoptr(FxDrawing) tagged = fx_drawing_derive(drawing, twin, error);
    if (!tagged || !draw_observed(&probe, tagged, shapes->page, error))
        return NULL;
    keep_painted(shapes, by_tag);
    index_elements(shapes);
    return g_steal_pointer(&shapes);
}

FxShapes *fx_shapes_ref(FxShapes *shapes)
{
    return g_atomic_rc_box_acquire(shapes);
}

static void clear(gpointer data)
{
    FxShapes *shapes = data;
    g_clear_pointer(&shapes->owned, g_ptr_array_unref);
    g_hash_table_unref(shapes->by_id);
    g_free(shapes->facts);
    xmlFreeDoc(shapes->document);
    fx_drawing_unref(shapes->drawing);
}

void fx_shapes_unref(FxShapes *shapes)
{
    if (shapes)
        g_atomic_rc_box_release_full(shapes, clear);
}

FxSpan fx_shapes_within(const FxShapes *shapes, const xmlNode *element)
{
    const struct FxElementFacts *facts = element->_private;
    return (FxSpan){shapes->all.first + facts->first, shapes->all.first + facts->end};
}

FxSpan fx_shapes_find_id(const FxShapes *shapes, const char *id)
{
    const xmlNode *element = g_hash_table_lookup(shapes->by_id, id);
    return element ? fx_shapes_within(shapes, element) : (FxSpan){0};
}

int fx_element_ordinal(const xmlNode *element)
{
    return ((const struct FxElementFacts *)element->_private)->ordinal;
}

FxBox fx_span_box(FxSpan span)
{
    FxBox box = (*span.first)->box;
    FX_EACH_SHAPE (shape, span)
        box = fx_box_union(box, (*shape)->box);
    return box;
}

bool fx_shape_is_line(const FxShape *shape)
{
    if (!shape->is_stroked || shape->words ||
        (fx_xml_is(shape->element, "use") && shape->runs->len > 1))
        return false;
    const FxLine *run = shape->runs->pdata[0];
    bool has_area = shape->is_filled && run->len > 2;
    return !has_area && fx_distance(fx_line_end(run, false), fx_line_end(run, true)) > 0.01;
}

bool fx_shape_is_outline(const FxShape *shape)
{
    if (!fx_shape_is_line(shape))
        return !shape->words;
    double length = 0;
    for (guint i = 0; i < shape->runs->len; i++)
        length += fx_line_length(shape->runs->pdata[i]);
    double round = shape->box.width + shape->box.height;
    return MIN(shape->box.width, shape->box.height) > 8 &&
           length > (shape->runs->len > 1 ? 2.6 : 1.5) * round;
}
