#include "scene/uniforms.h"

#include "scene/readout.h"

#include <math.h>
#include <string.h>

static void clear_uniform(gpointer uniform)
{
    g_free(((FxUniform *)uniform)->name);
}

// Takes `name`.
static void add(GArray *uniforms, int param, char *name, FxUniformType type, int components,
                const double *values)
{
    FxUniform uniform = {.name = name, .type = type, .components = components, .param = param};
    for (int i = 0; i < components; i++)
        uniform.values[i] = values[i];
    g_array_append_val(uniforms, uniform);
}

void fx_uniforms_add(GArray *uniforms, const char *name, int components, const double *values)
{
    add(uniforms, -1, g_strdup(name), FX_UNIFORM_FLOAT, components, values);
}

static void add_point(GArray *uniforms, int param, char *name, FxBox box, FxPoint point)
{
    double unit = MIN(box.width, box.height) / 2;
    add(uniforms, param, name, FX_UNIFORM_FLOAT, 2,
        (double[]){(point.x - box.x - box.width / 2) / unit,
                   (point.y - box.y - box.height / 2) / unit});
}

static void add_path(GArray *uniforms, const FxLayer *layer, int index)
{
    const char *name = layer->params[index].name;
    g_autoptr(FxLine) line = fx_argument_points(&layer->arguments[index]);
    add(uniforms, index, g_strconcat(name, ".count", NULL), FX_UNIFORM_INT, 1,
        (double[]){line->len});
    // The last point fills the rest, so that no element is left undefined.
    for (int i = 0, capacity = fx_layer_path_capacity(layer); i < capacity; i++)
        add_point(uniforms, index, g_strdup_printf("%s.points[%d]", name, i), layer->box,
                  fx_line_points(line)[MIN(i, (int)line->len - 1)]);
}

static void add_param(GArray *uniforms, const FxJob *job, const FxLayer *layer, int index,
                      const FxPass *pass)
{
    const char *name = layer->params[index].name;
    const FxValue *value = &layer->arguments[index].value;
    double scale = value->color.a / 255.0 / 255.0;
    switch (layer->params[index].type) {
    case FX_PARAM_NUMBER:
        add(uniforms, index, g_strdup(name), FX_UNIFORM_FLOAT, 1, &value->number);
        break;
    case FX_PARAM_WHOLE:
    case FX_PARAM_CHOICE:
        add(uniforms, index, g_strdup(name), FX_UNIFORM_INT, 1, &value->number);
        break;
    case FX_PARAM_SWITCH:
        add(uniforms, index, g_strdup(name), FX_UNIFORM_BOOL, 1, &value->number);
        break;
    case FX_PARAM_COLOR:
        add(uniforms, index, g_strdup(name), FX_UNIFORM_FLOAT, 4,
            (double[]){value->color.r * scale, value->color.g * scale, value->color.b * scale,
                       255 * scale});
        break;
    case FX_PARAM_PERIOD:
        add(uniforms, index, g_strconcat(name, ".phase", NULL), FX_UNIFORM_FLOAT, 1,
            (double[]){fx_time_phase(job, layer, index, pass, &(FxMoment){0})});
        break;
    case FX_PARAM_POINT:
        add_point(uniforms, index, g_strdup(name), layer->box,
                  (FxPoint){value->items[0].amount, value->items[1].amount});
        break;
    case FX_PARAM_POINTS:
        add_path(uniforms, layer, index);
        break;
    case FX_PARAM_TEXT:
        break; // a font is compiled in
    default:
        g_assert_not_reached(); // an effect file cannot declare the other types
    }
}

// Takes `name`. The box becomes its centre and half its size, in the layer's box units.
static void add_box(GArray *uniforms, char *name, const FxLayer *layer, FxBox box)
{
    double unit = MIN(layer->box.width, layer->box.height) / 2;
    FxPoint origin = fx_box_centre(layer->box);
    FxPoint centre = fx_point_turn(fx_box_centre(box), origin, -layer->rotation);
    add(uniforms, -1, name, FX_UNIFORM_FLOAT, 4,
        (double[]){(centre.x - origin.x) / unit, (centre.y - origin.y) / unit, box.width / 2 / unit,
                   box.height / 2 / unit});
}

static void add_ensemble(GArray *uniforms, const FxLayer *layer)
{
    add(uniforms, -1, g_strdup("fx_word_boxes"), FX_UNIFORM_INT, 1,
        (double[]){layer->word_box_count});
    for (int i = 0; i < FX_MOST_WORD_BOXES; i++)
        add_box(uniforms, g_strdup_printf("fx_words_%d", i + 1), layer,
                i < layer->word_box_count
                    ? fx_box_turned_bounds(layer->word_boxes[i], layer->rotation)
                    : layer->box);
    add(uniforms, -1, g_strdup("fx_opening_count"), FX_UNIFORM_INT, 1,
        (double[]){layer->opening_count});
    for (int i = 0; i < layer->opening_count; i++) {
        const FxOpening *opening = &layer->openings[i];
        double angle = (opening->rotation - layer->rotation) * G_PI / 180;
        add_box(uniforms, g_strdup_printf("fx_openings[%d]", 2 * i), layer, opening->box);
        add(uniforms, -1, g_strdup_printf("fx_openings[%d]", 2 * i + 1), FX_UNIFORM_FLOAT, 4,
            (double[]){cos(angle), sin(angle), opening->radius, opening->opacity});
    }
}

GArray *fx_layer_uniforms(const FxJob *job, const FxPose *pose, const FxPass *pass)
{
    const FxLayer *layer = pose->layer;
    GArray *uniforms = g_array_new(FALSE, FALSE, sizeof(FxUniform));
    g_array_set_clear_func(uniforms, clear_uniform);

    FxBox box = pose->box;
    double pixel = 2 / MIN(box.width, box.height);
    double angle = layer->rotation * G_PI / 180;
    fx_uniforms_add(uniforms, "extent", 2,
                    (double[]){box.width / 2 * pixel, box.height / 2 * pixel});
    fx_uniforms_add(uniforms, "pixel", 1, (double[]){pixel / job->supersample});
    double screen_side = MIN(pass->size.width, pass->size.height) * fx_job_screen_scale(job);
    fx_uniforms_add(uniforms, "frame_radius", 1, (double[]){screen_side / 2 * pixel * pose->zoom});
    fx_uniforms_add(uniforms, "fx_centre", 2,
                    (double[]){box.x + box.width / 2, box.y + box.height / 2});
    fx_uniforms_add(uniforms, "fx_axis", 2, (double[]){cos(angle) * pixel, sin(angle) * pixel});
    fx_uniforms_add(uniforms, "fx_opacity", 1, &layer->opacity);
    add(uniforms, -1, g_strdup("boxed"), FX_UNIFORM_BOOL, 1, (double[]){layer->boxed});
    add_ensemble(uniforms, layer);

    for (int i = 0; i < layer->param_count; i++)
        add_param(uniforms, job, layer, i, pass);
    if (layer->numerals)
        fx_readout_add_uniforms(uniforms, layer);
    return uniforms;
}

char *fx_uniform_literal(const FxUniform *uniform)
{
    if (uniform->type == FX_UNIFORM_BOOL)
        return g_strdup(uniform->values[0] != 0 ? "true" : "false");
    if (uniform->type == FX_UNIFORM_INT)
        return g_strdup_printf("%d", (int)uniform->values[0]);
    GString *text = g_string_new(NULL);
    for (int i = 0; i < uniform->components; i++) {
        g_autofree char *digits = g_strdup_printf("%.9g", (float)uniform->values[i]);
        g_string_append_printf(text, "%s%s%s", i ? ", " : "", digits,
                               strpbrk(digits, ".e") ? "" : ".0");
    }
    g_autofree char *list = g_string_free(text, FALSE);
    return uniform->components == 1 ? g_steal_pointer(&list)
                                    : g_strdup_printf("vec%d(%s)", uniform->components, list);
}

static gboolean bake_declaration(const GMatchInfo *match, GString *glsl, gpointer literals)
{
    g_autofree char *type = g_match_info_fetch(match, 1);
    g_autofree char *name = g_match_info_fetch(match, 2);
    const char *literal = g_hash_table_lookup(literals, name);
    if (literal)
        g_string_append_printf(glsl, "%s %s = %s;", type, name, literal);
    else
        g_string_append_printf(glsl, "uniform %s %s;", type, name);
    return FALSE;
}

char *fx_uniforms_bake(const char *glsl, const GArray *uniforms, const bool *fixed)
{
    g_autoptr(GHashTable) literals = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < uniforms->len; i++) {
        const FxUniform *uniform = &g_array_index(uniforms, FxUniform, i);
        if (!fixed || fixed[i])
            g_hash_table_insert(literals, uniform->name, fx_uniform_literal(uniform));
    }
    // The first two branches pass over comments.
    g_autoptr(GRegex) declaration =
        g_regex_new("//.*(*SKIP)(*FAIL)|/\\*(?s:.*?)(?:\\*/|\\z)(*SKIP)(*FAIL)|"
                    "(?:^|(?<=\\*/))\\h*uniform\\h+(\\w+)\\h+(\\w+)\\h*;",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(declaration, glsl, -1, 0, 0, bake_declaration, literals, NULL);
}
