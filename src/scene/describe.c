#include "scene/describe.h"

#include "base/file.h"
#include "scene/assets.h"
#include "scene/options.h"

char *fx_argument_to_text(const FxParam *param, const FxValue *value)
{
    switch (param->type) {
    case FX_PARAM_NUMBER:
    case FX_PARAM_WHOLE:
    case FX_PARAM_PERIOD:
        return g_strdup_printf("%.10g", value->number);
    case FX_PARAM_SWITCH:
        return g_strdup(value->number != 0 ? "true" : "false");
    case FX_PARAM_CHOICE:
        return g_strdup(param->choices[(int)value->number]);
    case FX_PARAM_COLOR:
        return fx_color_to_text(value->color);
    case FX_PARAM_IMAGE:
    case FX_PARAM_TEXT:
        return g_strdup(value->text);
    case FX_PARAM_POINT:
    case FX_PARAM_POINTS:
    case FX_PARAM_VECTOR:
        break;
    }
    GString *text = g_string_new(NULL);
    for (int i = 0; i < value->count; i++) {
        const char *separator = param->type == FX_PARAM_POINTS && i % 2 == 0 ? ";" : ",";
        g_string_append_printf(text, "%s%.7g%s", i ? separator : "", value->items[i].amount,
                               value->items[i].percent ? "%" : "");
    }
    return g_string_free(text, FALSE);
}

typedef struct {
    void (*emit)(void *data, const char *name, const char *value);
    void *data;
    const char *namer;
    int layer; // from 1; 0 for the scene
} Describer;

// Takes `value`.
static void say(const Describer *describer, const char *name, char *value)
{
    g_autofree char *full = describer->layer
                                ? g_strdup_printf("layer %d %s", describer->layer, name)
                                : g_strconcat("scene ", name, NULL);
    describer->emit(describer->data, full, value);
    g_free(value);
}

static char *image_name(const Describer *describer, const char *name)
{
    return fx_image_is_built_in(name) ? g_strdup(name) : fx_path_relative(describer->namer, name);
}

static void describe_layer(const Describer *describer, const FxLayer *layer)
{
    if (layer->effect && !layer->effect->built_in)
        say(describer, "shader", fx_path_relative(describer->namer, layer->subject));
    else if (layer->effect)
        say(describer, "effect", g_strdup(layer->subject));

    FxBox box = layer->box;
    say(describer, "box",
        g_strdup_printf("%.7g,%.7g,%.7g,%.7g", box.x, box.y, box.width, box.height));
    say(describer, "opacity, rotation, phase",
        g_strdup_printf("%g, %g, %g", layer->opacity, layer->rotation, layer->phase));
    if (layer->effect && layer->effect->foreign)
        say(describer, "loop", g_strdup(fx_option_find("loop")->choices[layer->loop]));
    for (int i = 0; i < layer->param_count; i++) {
        const FxArgument *argument = &layer->arguments[i];
        g_autofree char *key = fx_param_key(&layer->params[i]);
        say(describer, key,
            argument->image ? image_name(describer, argument->value.text)
                            : fx_argument_to_text(&layer->params[i], &argument->value));
    }
}

void fx_job_describe(const FxJob *job, const char *namer,
                     void (*emit)(void *data, const char *name, const char *value), void *data)
{
    Describer describer = {emit, data, namer, 0};
    const FxPass *pass = &job->pass;
    say(&describer, "size", g_strdup_printf("%dx%d", pass->size.width, pass->size.height));
    say(&describer, "fps", g_strdup_printf("%d/%d", pass->rate.num, pass->rate.den));
    say(&describer, "frames", g_strdup_printf("%d", pass->frames));
    say(&describer, "time", g_strdup_printf("%.10g", job->start));
    say(&describer, "background", fx_color_to_text(job->background));
    say(&describer, "supersample", g_strdup_printf("%d", job->supersample));
    say(&describer, "motion-blur", g_strdup_printf("%d", job->motion_blur));
    for (describer.layer = 1; describer.layer <= job->layer_count; describer.layer++)
        describe_layer(&describer, &job->layers[describer.layer - 1]);
}
