#include "scene/describe.h"

#include "base/digest.h"
#include "base/file.h"
#include "scene/assets.h"
#include "scene/options.h"
#include "scene/picture_layer.h"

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
    FxFactFn emit;
    void *data;
    const char *referrer;
    const char *prefix; // of the names
    GHashTable *digested;
} Describer;

// Takes `value`.
static void say(const Describer *describer, FxFactKind kind, const char *name, bool given,
                char *value)
{
    g_autofree char *full = g_strconcat(describer->prefix, " ", name, NULL);
    describer->emit(describer->data,
                    &(FxFact){.kind = kind, .name = full, .value = value, .given = given});
    g_free(value);
}

static void say_value(const Describer *describer, const char *name, char *value)
{
    say(describer, FX_FACT_VALUE, name, true, value);
}

static char *spell_path(const Describer *describer, const char *path)
{
    return describer->referrer ? fx_path_relative(describer->referrer, path)
                               : g_path_get_basename(path);
}

static void say_image(const Describer *describer, const char *name, const char *image)
{
    if (fx_image_is_built_in(image))
        say_value(describer, name, g_strdup(image));
    else
        say(describer, FX_FACT_PATH, name, true, spell_path(describer, image));
}

static void describe_layer(const Describer *describer, const FxLayer *layer)
{
    if (layer->effect && !layer->effect->built_in)
        say(describer, FX_FACT_PATH, "shader", true, spell_path(describer, layer->subject));
    else if (layer->effect)
        say_value(describer, "effect", g_strdup(layer->subject));

    FxBox box = layer->box;
    say_value(describer, "box",
              g_strdup_printf("%.7g,%.7g,%.7g,%.7g", box.x, box.y, box.width, box.height));
    if (layer->is_pinned)
        say_value(describer, "anchor",
                  g_strdup_printf("%.7g,%.7g", layer->anchor.x, layer->anchor.y));
    say_value(describer, "opacity, rotation, phase",
              g_strdup_printf("%g, %g, %g", layer->opacity, layer->rotation, layer->phase));
    if (layer->effect && layer->effect->foreign)
        say_value(describer, "loop", g_strdup(fx_option_find("loop")->choices[layer->loop]));
    for (int i = 0; i < layer->param_count; i++) {
        const FxArgument *argument = &layer->arguments[i];
        // A fitted font size is no setting, and differs between versions of a font.
        if (fx_picture_param_is_length(&layer->params[i]) && !argument->given)
            continue;
        g_autofree char *key = fx_param_key(&layer->params[i]);
        if (argument->image)
            say_image(describer, key, argument->value.text);
        else if (argument->path)
            say(describer, FX_FACT_PATH, key, true, spell_path(describer, argument->path));
        else
            say(describer, FX_FACT_VALUE, key,
                argument->given || argument->value.text == layer->subject,
                fx_argument_to_text(&layer->params[i], &argument->value));
    }
}

static void describe_scene(const Describer *describer, const FxJob *job)
{
    const FxPass *pass = &job->pass;
    say_value(describer, "size", g_strdup_printf("%dx%d", pass->size.width, pass->size.height));
    if (job->screen.width)
        say_value(describer, "screen",
                  g_strdup_printf("%dx%d", job->screen.width, job->screen.height));
    say_value(describer, "fps", g_strdup_printf("%d/%d", pass->rate.num, pass->rate.den));
    say_value(describer, "frames", g_strdup_printf("%d", pass->frames));
    say_value(describer, "time", g_strdup_printf("%.10g", job->start));
    say_value(describer, "background", fx_color_to_text(job->background));
    say_value(describer, "supersample", g_strdup_printf("%d", job->supersample));
    say_value(describer, "motion-blur", g_strdup_printf("%d", job->motion_blur));
}

// Takes `value`, which is what the option has if it is `given`.
static void say_demand(const Describer *describer, const char *name, bool given, char *value)
{
    const char *fallback = fx_option_find(name)->fallback;
    say(describer, FX_FACT_VALUE, name, given,
        g_strdup(given      ? value
                 : fallback ? fallback
                            : "none"));
    g_free(value);
}

static void describe_delivery(const Describer *describer, const FxDelivery *delivery)
{
    FxSize most = delivery->max_dimensions, least = delivery->min_dimensions;
    say_demand(describer, "codec", delivery->codec != NULL,
               g_ascii_strdown(delivery->codec ? delivery->codec : "", -1));
    say_demand(describer, "quality", delivery->quality != FX_QUALITY_NORMAL,
               g_strdup(fx_option_find("quality")->choices[delivery->quality]));
    say_demand(describer, "matte", delivery->matte.a > 0, fx_color_to_text(delivery->matte));
    say_demand(describer, "repeat", delivery->repeat > 1, g_strdup_printf("%d", delivery->repeat));
    say_demand(describer, "sheet", delivery->sheet > 0, g_strdup_printf("%d", delivery->sheet));
    say_demand(describer, "max-size", delivery->max_bytes > 0,
               g_strdup_printf("%" PRId64, delivery->max_bytes));
    say_demand(describer, "max-bitrate", delivery->max_bitrate > 0,
               g_strdup_printf("%" PRId64, delivery->max_bitrate));
    say_demand(describer, "max-fps", delivery->max_rate.num > 0,
               g_strdup_printf("%d/%d", delivery->max_rate.num, delivery->max_rate.den));
    say_demand(describer, "max-frames", delivery->max_frames > 0,
               g_strdup_printf("%d", delivery->max_frames));
    say_demand(describer, "max-dimensions", most.width > 0,
               g_strdup_printf("%dx%d", most.width, most.height));
    say_demand(describer, "min-dimensions", least.width > 0,
               g_strdup_printf("%dx%d", least.width, least.height));
}

static bool is_new(const Describer *describer, const char *source)
{
    return g_hash_table_add(describer->digested, (char *)source);
}

static void say_digest(Describer describer, FxFactKind kind, const char *prefix, const char *name,
                       uint64_t digest)
{
    describer.prefix = prefix;
    say(&describer, kind, name, kind != FX_FACT_SUPPLIED, g_strdup_printf("%016" PRIx64, digest));
}

static void describe_supplies(const Describer *describer, const FxLayer *layer)
{
    if (layer->effect && layer->effect->built_in && is_new(describer, layer->subject)) {
        g_autofree char *glsl = fx_source_join(layer->effect->source);
        say_digest(*describer, FX_FACT_SUPPLIED, "effect", layer->subject, fx_digest_of_text(glsl));
    }
    const GPtrArray *fonts = fx_layer_font_files(layer);
    for (guint i = 0; fonts && i < fonts->len; i++) {
        g_autofree char *name = g_path_get_basename(fonts->pdata[i]);
        if (is_new(describer, fonts->pdata[i]))
            say_digest(*describer, FX_FACT_SUPPLIED, "font", name,
                       fx_digest_of_file(fonts->pdata[i]));
    }
}

// So that a later difference can be traced to the file that changed.
static void describe_sources(const Describer *describer, const FxJob *job)
{
    for (guint i = 0; i < job->inputs->len; i++) {
        const char *path = job->inputs->pdata[i];
        g_autofree char *name = spell_path(describer, path);
        bool is_preset = g_ptr_array_find_with_equal_func(job->presets, path, g_str_equal, NULL);
        if (is_new(describer, path))
            say_digest(*describer, is_preset ? FX_FACT_PRESET : FX_FACT_FILE, "file", name,
                       fx_digest_of_file(path));
    }
    for (const FxStep *step = job->steps; step < job->steps + job->step_count; step++)
        for (int i = 0; i < job->layer_count; i++)
            describe_supplies(describer, step->layers[i]);
}

// Only the layers that it changes are described, and so it says which those are.
static void describe_step(Describer describer, const FxJob *job, const FxStep *step)
{
    g_autofree char *name = g_strdup_printf("step %d", step->number);
    g_autoptr(GString) changed = g_string_new(NULL);
    for (int i = 0; i < job->layer_count; i++)
        if (step == job->steps || step->layers[i] != step[-1].layers[i])
            g_string_append_printf(changed, "%s%d", changed->len ? "," : "", i + 1);
    FxBox view = step->view;
    describer.prefix = name;
    if (job->has_steps)
        say_value(&describer, "move, hold", g_strdup_printf("%.7g, %.7g", step->move, step->hold));
    if (job->has_steps || job->has_views)
        say_value(&describer, "view",
                  g_strdup_printf("%.7g,%.7g,%.7g,%.7g", view.x, view.y, view.width, view.height));
    if (job->has_steps)
        say_value(&describer, "layers changed", g_strdup(changed->len ? changed->str : "none"));

    for (int i = 0; i < job->layer_count; i++) {
        g_autofree char *prefix = job->has_steps ? g_strdup_printf("%s layer %d", name, i + 1)
                                                 : g_strdup_printf("layer %d", i + 1);
        describer.prefix = prefix;
        if (step == job->steps || step->layers[i] != step[-1].layers[i])
            describe_layer(&describer, step->layers[i]);
    }
}

void fx_job_describe(const FxJob *job, const char *referrer, FxFactFn emit, void *data)
{
    g_autoptr(GHashTable) digested = g_hash_table_new(g_str_hash, g_str_equal);
    Describer describer = {
        .emit = emit, .data = data, .referrer = referrer, .prefix = "scene", .digested = digested};
    describe_scene(&describer, job);
    describer.prefix = "delivery";
    describe_delivery(&describer, &job->delivery);
    say(&describer, FX_FACT_VALUE, "once", job->once, g_strdup(job->once ? "true" : "false"));
    for (int i = 0; i < job->step_count; i++)
        describe_step(describer, job, &job->steps[i]);
    describe_sources(&describer, job);
}
