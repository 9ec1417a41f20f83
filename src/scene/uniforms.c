#include "scene/uniforms.h"

#include <math.h>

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
        uniform.values[i] = (float)values[i];
    g_array_append_val(uniforms, uniform);
}

static void add_point(GArray *uniforms, int param, char *name, FxBox box, const FxLength *point)
{
    double unit = MIN(box.width, box.height) / 2;
    add(uniforms, param, name, FX_UNIFORM_FLOAT, 2,
        (double[]){(point[0].amount - box.x - box.width / 2) / unit,
                   (point[1].amount - box.y - box.height / 2) / unit});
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
            (double[]){fx_layer_phase(job, layer, index, pass, &(FxMoment){0})});
        break;
    case FX_PARAM_POINT:
        add_point(uniforms, index, g_strdup(name), layer->box, value->items);
        break;
    case FX_PARAM_POINTS:
        add(uniforms, index, g_strconcat(name, ".count", NULL), FX_UNIFORM_INT, 1,
            (double[]){value->count / 2.0});
        // The last point fills the rest, so that no element is left undefined.
        for (int i = 0; i < FX_MAX_POINTS; i++)
            add_point(uniforms, index, g_strdup_printf("%s.points[%d]", name, i), layer->box,
                      &value->items[MIN(2 * i, value->count - 2)]);
        break;
    default:
        g_assert_not_reached(); // an effect file cannot declare the other types
    }
}

GArray *fx_layer_uniforms(const FxJob *job, const FxLayer *layer, const FxPass *pass)
{
    GArray *uniforms = g_array_new(FALSE, FALSE, sizeof(FxUniform));
    g_array_set_clear_func(uniforms, clear_uniform);

    FxBox box = fx_layer_box(job, layer, pass);
    double pixel = 2 / MIN(box.width, box.height);
    double angle = layer->rotation * G_PI / 180;
    const struct {
        const char *name;
        int components;
        double values[2];
    } placement[] = {
        {"extent", 2, {box.width / 2 * pixel, box.height / 2 * pixel}},
        {"pixel", 1, {pixel / job->supersample}},
        {"frame_radius", 1, {MIN(pass->size.width, pass->size.height) / 2.0 * pixel}},
        {"fx_centre", 2, {box.x + box.width / 2, box.y + box.height / 2}},
        {"fx_axis", 2, {cos(angle) * pixel, sin(angle) * pixel}},
        {"fx_opacity", 1, {layer->opacity}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(placement); i++)
        add(uniforms, -1, g_strdup(placement[i].name), FX_UNIFORM_FLOAT, placement[i].components,
            placement[i].values);
    add(uniforms, -1, g_strdup("boxed"), FX_UNIFORM_BOOL, 1, (double[]){layer->boxed});

    for (int i = 0; i < layer->param_count; i++)
        add_param(uniforms, job, layer, i, pass);
    return uniforms;
}
