#include "scene/diagram_layer.h"

#include "base/file.h"
#include "diagram/shown.h"
#include "picture/fit.h"
#include "scene/colors.h"
#include "scene/mix.h"
#include "scene/picture_layer.h"

#include <string.h>

static const char *const styles[] = {"pulse", "dash", NULL};

enum {
    STYLE,
    EDGES,
    PATH,
    ALERT,
    COLOR,
    ALERT_COLOR,
    PAPER,
    WIDTH,
    GLOW,
    PERIOD,
    REVERSE,
    FILE_NAME
};
static const FxParam params[] = {
    {"style", FX_PARAM_CHOICE, "pulse", "What moves; dash if the file animates its own edges",
     .choices = styles, .adapts = true},
    {"edges", FX_PARAM_TEXT, "",
     "The edges that move, as in \"Web->*, API->Database\", or none; by default those "
     "that the file animates, or else all",
     .unit = NULL},
    {"path", FX_PARAM_TEXT, "",
     "Edges for one pulse to follow in turn, as in \"User->API->Database\"", .unit = NULL},
    {"alert", FX_PARAM_TEXT, "", "Nodes to mark, with commas between", .unit = NULL},
    {"color", FX_PARAM_COLOR, "#1478f0",
     "The traffic; by default taken from the brand or the diagram", .role = FX_ROLE_MAIN,
     .adapts = true},
    {"alert_color", FX_PARAM_COLOR, "#f0283c", "The alerts", .role = FX_ROLE_ALERT},
    {"paper", FX_PARAM_COLOR, "transparent",
     "Behind the drawing; by default whatever its ink needs", .adapts = true},
    {"width", FX_PARAM_NUMBER, "1", "The weight of the traffic", .min = 0.1, .max = 8,
     .unit = "times"},
    {"glow", FX_PARAM_NUMBER, "1", FX_GLOW_DESCRIPTION, .min = 0, .max = 1},
    {"period", FX_PARAM_PERIOD, "2",
     "From one pulse to the next, or about five dashes; for a path or a sequence, "
     "one run, by default the loop",
     .min = 0.05, .max = 3600, .beats = "5", .unit = "seconds", .adapts = true},
    {"reverse", FX_PARAM_SWITCH, "false", "Run against the arrows", .unit = NULL},
    {"diagram", FX_PARAM_IMAGE, "", "The SVG file; set it by the layer's id", .unit = NULL},
};

bool fx_diagram_check_exported(const char *path, GError **error)
{
    static const struct {
        const char *extensions, *advice;
    } tools[] = {
        {"drawio dio", "in draw.io, choose File > Export as > SVG, or run: drawio -x -o out.svg"},
        {"mmd mermaid", "for Mermaid, run: mmdc -o out.svg -i"},
        {"dot gv", "for Graphviz, run: dot -Tsvg -o out.svg"},
        {"excalidraw", "in Excalidraw, choose Export image and then SVG for"},
        {"d2", "for D2, run: d2"},
        {"puml plantuml pu iuml wsd", "for PlantUML, run: plantuml -tsvg"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        if (fx_word_in(fx_path_extension(path), tools[i].extensions))
            return fx_refuse(
                error, "'%s' is a diagram's source, which must first be exported as SVG; %s %s",
                path, tools[i].advice, path);
    return true;
}

FxSize fx_diagram_frame(FxSize drawing)
{
    double to_slide = MIN(1920.0 / drawing.width, 1080.0 / drawing.height);
    double to_limit = MIN(4096.0 / drawing.width, 2304.0 / drawing.height);
    double scale = MAX(to_slide, MIN(1, to_limit));
    return (FxSize){2 * (int)MAX(round(drawing.width * scale / 2), 1),
                    2 * (int)MAX(round(drawing.height * scale / 2), 1)};
}

static bool load(FxLayerBuilder *builder, const FxSetting *file, GError **error)
{
    FxLayer *layer = builder->layer;
    fx_image_unref(layer->image);
    layer->image = fx_picture_load_image(builder, file, &layer->subject, error);
    if (layer->image && !fx_image_drawing(layer->image))
        return fx_refuse(error,
                         "'%s' is no SVG, and so has no edges; export the diagram as SVG, or show "
                         "this in an image layer",
                         layer->subject);
    return layer->image != NULL;
}

static bool open_diagram(FxLayerBuilder *builder, GError **error)
{
    return load(builder, &builder->draft->subject, error);
}

static const char *words_of(const FxLayer *layer, int param)
{
    const char *words = layer->arguments[param].value.text;
    return words + strspn(words, " ");
}

// What the settings pick.
typedef struct {
    FxDiagram *diagram;
    GArray *flows, *route, *alerts;
    bool is_dashed;
} Picks;

static void clear_picks(Picks *picks)
{
    fx_diagram_unref(picks->diagram);
    g_clear_pointer(&picks->flows, g_array_unref);
    g_clear_pointer(&picks->route, g_array_unref);
    g_clear_pointer(&picks->alerts, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Picks, clear_picks)

// Returns the edges that the file animates, or else all.
static GArray *pick_by_default(const FxDiagram *diagram, bool *are_animated)
{
    GArray *legs = g_array_new(FALSE, FALSE, sizeof(FxLeg));
    *are_animated = false;
    for (guint i = 0; i < diagram->looks->len; i++)
        *are_animated |= g_array_index(diagram->looks, FxEdgeLook, i).is_animated;
    for (guint i = 0; i < diagram->looks->len; i++)
        if (!*are_animated || g_array_index(diagram->looks, FxEdgeLook, i).is_animated)
            g_array_append_vals(legs, &(FxLeg){.edge = (int)i}, 1);
    return legs;
}

static int earliest_first(const void *a, const void *b)
{
    return ((const FxLeg *)a)->edge - ((const FxLeg *)b)->edge;
}

// A path alone moves nothing else, and the messages of a sequence are a journey of their own.
static bool pick_edges(const FxLayerBuilder *builder, Picks *picks, GError **error)
{
    const FxLayer *layer = builder->layer;
    const FxDiagram *diagram = picks->diagram;
    bool are_animated;
    g_autoptr(GArray) usual = pick_by_default(diagram, &are_animated);
    const FxArgument *style = &layer->arguments[STYLE];
    picks->is_dashed =
        style->given ? g_str_equal(styles[(int)style->value.number], "dash") : are_animated;
    picks->route = fx_places_find_route(diagram->places, words_of(layer, PATH), error);
    if (!picks->route)
        return fx_setting_blame(builder->settings[PATH], error);

    const char *words = words_of(layer, EDGES);
    if (*words)
        picks->flows =
            fx_places_pick_edges(diagram->places, fx_word_in(words, "none") ? "" : words, error);
    else if (picks->route->len > 0)
        picks->flows = style->given && picks->is_dashed ? g_array_copy(picks->route)
                                                        : g_array_new(FALSE, FALSE, sizeof(FxLeg));
    else
        picks->flows = g_steal_pointer(&usual);
    if (!picks->flows)
        return fx_setting_blame(builder->settings[EDGES], error);
    if (diagram->is_sequence && picks->route->len == 0) {
        g_array_sort(picks->flows, earliest_first);
        for (guint i = 0; i < picks->flows->len; i++)
            if (i == 0 || earliest_first(&g_array_index(picks->flows, FxLeg, i - 1),
                                         &g_array_index(picks->flows, FxLeg, i)))
                g_array_append_val(picks->route, g_array_index(picks->flows, FxLeg, i));
        g_array_set_size(picks->flows, picks->is_dashed ? picks->flows->len : 0);
    }
    return true;
}

static bool pick(const FxLayerBuilder *builder, Picks *picks, GError **error)
{
    const FxLayer *layer = builder->layer;
    g_autoptr(FxDiagram) read = fx_assets_diagram(builder->assets, layer->image, error);
    if (!read)
        return fx_blame(error, layer->subject);
    g_autofree char *lines = g_strconcat(words_of(layer, EDGES), ",", words_of(layer, PATH), NULL);
    picks->diagram = fx_diagram_add_elements(read, lines, words_of(layer, ALERT));
    picks->alerts = fx_places_pick(picks->diagram->places, words_of(layer, ALERT), error);
    if (!picks->alerts)
        return fx_setting_blame(builder->settings[ALERT], error);
    return pick_edges(builder, picks, error);
}

static double journey_seconds(const GArray *route)
{
    const double each_leg = 0.9, at_ends = 1.3, longest = 60;
    return route->len ? MIN(ceil(at_ends + each_leg * route->len), longest) : 0;
}

static double choose_seconds(const FxLayerBuilder *builder)
{
    g_auto(Picks) picks = {0};
    pick(builder, &picks, NULL); // finishing reports any error
    return picks.route ? journey_seconds(picks.route) : 0;
}

static bool refuse_edgeless(const FxLayer *layer, const FxDiagram *diagram, GError **error)
{
    enum { MOST_LISTED = 6 };
    g_autoptr(GString) ids = g_string_new(NULL);
    int listed = 0;
    FX_EACH_SHAPE (shape, diagram->shapes->all) {
        const char *id = fx_xml_get((*shape)->element, "id");
        if (id && fx_shape_is_line(*shape) && listed++ < MOST_LISTED)
            g_string_append_printf(ids, "%s#%s", ids->len ? ", " : "", id);
    }
    return fx_refuse(
        error,
        "found no edges in '%s'; name its lines by their ids, as in --edges \"%s\", mark a part "
        "with --alert, or draw an effect over it with --image %s",
        layer->subject, ids->len ? ids->str : "#wire1", layer->subject);
}

// The colour behind the drawing. It gets paper of its own if its ink would be lost on the scene's
// background, unless that was asked for with a flag.
static FxColor choose_paper(const FxLayerBuilder *builder, FxDiagramPart *part)
{
    const FxJob *job = builder->job;
    const FxArgument *given = &builder->layer->arguments[PAPER];
    const FxDrawing *drawing = part->diagram->shapes->drawing;
    FxColor own = fx_drawing_paper(drawing);
    FxColor behind = job->background.a ? job->background : job->delivery.matte;
    bool is_asked_for = fx_job_is_transparent(job);
    for (int i = 1; i < job->asked_count; i++)
        is_asked_for |= fx_names_match(job->asked[i].key, "background");
    bool is_lost = behind.a > 0 && fx_drawing_needs_paper(drawing, behind);
    if (given->given)
        part->paper = given->value.color;
    else if (is_lost && !is_asked_for)
        part->paper = own;
    if (part->paper.a > 127)
        return part->paper;
    bool has_background = fx_drawing_needs_paper(drawing, own);
    return behind.a > 0 && !has_background ? behind : own;
}

// A journey takes the whole loop, or in a tour as long as it needs, and the rest keep their pace.
static void time_journey(const FxLayerBuilder *builder, const Picks *picks, FxDiagramPart *part)
{
    FxArgument *period = &builder->layer->arguments[PERIOD];
    double usual = g_ascii_strtod(params[PERIOD].fallback, NULL),
           loop = fx_pass_seconds(&builder->job->pass);
    if (!period->given) {
        period->cycles = builder->job->step_count > 1
                             ? (int)MAX(round(loop / journey_seconds(picks->route)), 1)
                             : 1;
        period->value.number = loop / period->cycles;
    }
    part->flow_beats = (int)MAX(round(period->value.number / usual), 1);
}

FxPlaces *fx_diagram_places_in(const FxDiagram *diagram, const FxLayer *layer)
{
    FxBox box = fx_box_snap(layer->box);
    FxSize size = {(int)box.width, (int)box.height};
    box = fx_rect_stretch(fx_fit_find(fx_image_size(layer->image), size, layer->fit).place, size,
                          box);
    return fx_diagram_show_places(
        diagram, fx_diagram_matrix(diagram, box, layer->rotation, fx_box_centre(layer->box)));
}

static bool finish_diagram(FxLayerBuilder *builder, GError **error)
{
    FxLayer *layer = builder->layer;
    FxArgument *arguments = layer->arguments;
    if (builder->settings[FILE_NAME] && !load(builder, builder->settings[FILE_NAME], error))
        return fx_setting_blame(builder->settings[FILE_NAME], error);
    arguments[FILE_NAME].value.text = layer->subject;
    arguments[FILE_NAME].image = fx_image_ref(layer->image);

    g_auto(Picks) picks = {0};
    if (!pick(builder, &picks, error))
        return false;
    const FxDiagram *diagram = picks.diagram;
    bool has_purpose = picks.alerts->len > 0 || *words_of(layer, EDGES) || builder->job->is_survey;
    if (diagram->looks->len == 0 && !has_purpose)
        return refuse_edgeless(layer, diagram, error);
    if (diagram->lineless_edges > 0)
        fx_notes_add(builder->job->notes,
                     "%d of the edges in '%s' %s drawn as an area and not a line, and cannot move",
                     diagram->lineless_edges, layer->subject,
                     diagram->lineless_edges == 1 ? "is" : "are each");

    FxDiagramPart *part = layer->part = g_new0(FxDiagramPart, 1);
    *part = (FxDiagramPart){.diagram = fx_diagram_ref(picks.diagram), .flow_beats = 1};
    FxBeneath paper = fx_beneath_flat(choose_paper(builder, part));
    fx_layer_choose_colors(builder->job, layer, &paper);
    bool has_color = arguments[COLOR].given || builder->job->brand.count > 0;
    FxTrafficParams traffic = {.flows = picks.flows,
                               .route = picks.route,
                               .alerts = picks.alerts,
                               .is_dashed = picks.is_dashed,
                               .is_reversed = arguments[REVERSE].value.number != 0,
                               .color = has_color ? &arguments[COLOR].value.color : NULL,
                               .alert_color = arguments[ALERT_COLOR].value.color,
                               .paper = paper.color,
                               .glow = arguments[GLOW].value.number,
                               .weight = arguments[WIDTH].value.number};
    part->traffic = fx_traffic_create(diagram, &traffic);
    layer->repeats = fx_traffic_repeats(part->traffic);
    if (picks.route->len > 0)
        time_journey(builder, &picks, part);
    layer->places = fx_diagram_places_in(diagram, layer);
    return true;
}

bool fx_diagram_journeys_by_step(const FxJob *job, int index)
{
    for (int i = 1; i < job->step_count; i++)
        if (!g_str_equal(words_of(job->steps[i].layers[index], PATH),
                         words_of(job->steps->layers[index], PATH)))
            return true;
    return false;
}

// Traffic is worked out once for each step, so any change to it is a cross-fade.
static bool diagram_glides(const FxLayer *from, const FxLayer *to)
{
    for (int i = 0; i < from->param_count; i++)
        if (i != PERIOD &&
            (from->arguments[i].given != to->arguments[i].given ||
             !fx_arguments_equal(&params[i], &from->arguments[i], &to->arguments[i])))
            return false;
    return ((FxDiagramPart *)from->part)->flow_beats == ((FxDiagramPart *)to->part)->flow_beats;
}

static void destroy_part(gpointer data)
{
    FxDiagramPart *part = data;
    fx_traffic_destroy(part->traffic);
    fx_diagram_unref(part->diagram);
    g_free(part);
}

const FxLayerKind fx_kind_diagram = {.name = "diagram",
                                     .description =
                                         "An SVG diagram, with traffic flowing along its edges",
                                     .example = "architecture.svg",
                                     .params = params,
                                     .param_count = G_N_ELEMENTS(params),
                                     .open = open_diagram,
                                     .finish = finish_diagram,
                                     .glides = diagram_glides,
                                     .seconds = choose_seconds,
                                     .destroy_part = destroy_part};
