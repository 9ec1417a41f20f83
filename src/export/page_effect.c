#include "export/page_effect.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/json.h"
#include "export/export.h"
#include "scene/beneath.h"
#include "scene/colors.h"
#include "scene/describe.h"
#include "scene/options.h"
#include "scene/plot_layer.h"
#include "scene/space.h"
#include "scene/uniforms.h"

json_t *fx_page_shader(const char *glsl, const char *main)
{
    return fx_json_take_text(
        g_strconcat("#version 300 es\nprecision highp float;\nprecision highp int;\n", glsl,
                    fx_embedded_find("shaders/runtime", main, ".glsl"), NULL));
}

static json_t *describe_uniforms(const FxJob *job)
{
    json_t *all = json_object();
    g_autoptr(GArray) uniforms = fx_export_uniforms(job);
    for (guint i = 0; i < uniforms->len; i++) {
        const FxUniform *uniform = &g_array_index(uniforms, FxUniform, i);
        if (uniform->param >= 0) // which a control sets
            continue;
        json_t *values = json_array();
        for (int c = 0; c < uniform->components; c++)
            json_array_append_new(values, json_real(uniform->values[c]));
        json_object_set_new(all, uniform->name, values);
    }
    return all;
}

// The part of the frame that a flag's percentages are of.
static FxBox find_space(const FxJob *job)
{
    const FxLayer *backdrop = fx_export_backdrop(job);
    FxSize size = backdrop ? fx_image_size(backdrop->image) : job->pass.size;
    return fx_space_of(NULL, size, job->pass.size).box;
}

static char *spell_box(const FxJob *job, FxBox box)
{
    FxBox space = find_space(job);
    return g_strdup_printf("%.9g%%,%.9g%%,%.9g%%,%.9g%%", 100 * (box.x - space.x) / space.width,
                           100 * (box.y - space.y) / space.height, 100 * box.width / space.width,
                           100 * box.height / space.height);
}

static char *spell_argument(const FxJob *job, const FxParam *param, const FxArgument *argument)
{
    FxValue value = argument->value;
    if (!fx_param_holds_points(param))
        return fx_argument_to_text(param, &value);
    if (!argument->given) {
        fx_param_parse(param, param->fallback, &value, NULL);
        return fx_argument_to_text(param, &value);
    }
    FxBox space = find_space(job);
    for (FxLength *pair = value.items; pair < value.items + value.count; pair += 2) {
        pair[0] =
            (FxLength){.amount = 100 * (pair[0].amount - space.x) / space.width, .percent = true};
        pair[1] =
            (FxLength){.amount = 100 * (pair[1].amount - space.y) / space.height, .percent = true};
    }
    return fx_argument_to_text(param, &value);
}

static bool is_themes_glow(const FxParam *param)
{
    return fx_names_match(param->name, "glow") && param->type == FX_PARAM_NUMBER &&
           param->min == 0 && param->max == 1;
}

// Whether --KEY means something else, or would refuse values that the parameter takes.
static bool is_shadowed(const FxParam *param, const char *key)
{
    if (fx_word_in(key, "color accent"))
        return param->type != FX_PARAM_COLOR;
    if (fx_word_in(key, "period"))
        return param->type != FX_PARAM_PERIOD;
    if (fx_word_in(key, "seed"))
        return param->type != FX_PARAM_WHOLE || param->min < 0;
    return (fx_option_find(key) && !is_themes_glow(param)) || g_str_has_prefix(key, "no-");
}

// `theme` is the one that the page opens in.
static json_t *describe_control(const FxJob *job, int index, const GArray *themes,
                                const FxTheme *theme)
{
    const FxLayer *layer = fx_export_layer(job);
    const FxParam *param = &layer->params[index];
    FxArgument argument = layer->arguments[index];
    g_autofree char *key = fx_param_key(param);
    bool shadowed = is_shadowed(param, key);
    bool is_glow = is_themes_glow(param);
    if (is_glow && argument.value.number == theme->glow) {
        argument.given = false;
        fx_param_parse(param, param->fallback, &argument.value, NULL);
    } else if (is_glow && theme->glow >= 0) {
        argument.given = true; // or the theme's own would be drawn
    }

    json_t *choices = json_array();
    for (const char *const *choice = param->choices; choice && *choice; choice++)
        json_array_append_new(choices, json_string(*choice));
    json_t *control =
        json_pack("{ss ss so so ss ss ss so sb sf sf so}", "name", param->name, "label", key, "key",
                  json_sprintf(shadowed ? "set.%s" : "%s", key), "flag",
                  json_sprintf(shadowed ? "--set=%s=" : "--%s=", key), "type",
                  fx_param_type_name(param->type), "description", param->description, "unit",
                  param->unit ? param->unit : "", "value",
                  fx_json_take_text(spell_argument(job, param, &argument)), "given", argument.given,
                  "min", param->min, "max", param->max, "choices", choices);
    if (is_glow)
        json_object_set_new(control, "follows", json_string("theme"));
    if (fx_plot_follows_duration(layer, param))
        json_object_set_new(control, "follows", json_string("duration"));
    if (fx_page_chooses_color(themes, layer, index))
        json_object_set_new(control, "follows", json_string("ground"));
    if (fx_role_is_branded(param->role))
        json_object_set_new(control, "role",
                            json_string(fx_role_names[param->role - FX_ROLE_MAIN]));
    return control;
}

// The source, and whatever has no control.
static json_t *describe_command(const FxLayer *layer)
{
    json_t *words = json_array();
    json_array_append_new(words, fx_json_take_text(g_strconcat(*layer->subject == '-' ? "./" : "",
                                                               layer->subject, NULL)));
    const struct {
        const char *name;
        double value, usual;
    } options[] = {{"opacity", layer->opacity, 1},
                   {"rotation", layer->rotation, 0},
                   {"phase", layer->phase, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        if (options[i].value != options[i].usual)
            json_array_append_new(words,
                                  json_sprintf("--%s=%.9g", options[i].name, options[i].value));
    for (int i = 0; i < layer->param_count; i++)
        if (layer->params[i].type == FX_PARAM_TEXT && layer->arguments[i].given)
            json_array_append_new(
                words, fx_json_take_text(g_strdup_printf("--%s=%s", layer->params[i].name,
                                                         layer->arguments[i].value.text)));
    return words;
}

// The values of the page's own controls, where they are not what fxrender would take anyway.
static json_t *describe_options(const FxJob *job, const FxTheme *theme)
{
    const FxLayer *layer = fx_export_layer(job), *backdrop = fx_export_backdrop(job);
    FxSize size = job->pass.size;
    FxSize usual = backdrop ? fx_image_size(backdrop->image) : fx_options_default().size;
    json_t *options = json_pack("{ss}", "preset", theme->name);
    if (fx_job_is_transparent(job))
        json_object_set_new(options, "background", json_string("true"));
    if (size.width != usual.width || size.height != usual.height)
        json_object_set_new(options, "size", json_sprintf("%dx%d", size.width, size.height));
    if (job->has_duration)
        json_object_set_new(options, "duration", json_sprintf("%.9g", fx_pass_seconds(&job->pass)));
    if (job->start > 0)
        json_object_set_new(options, "time", json_sprintf("%.9g", job->start));
    if (layer->boxed)
        json_object_set_new(options, "box", fx_json_take_text(spell_box(job, layer->box)));
    return options;
}

static json_t *describe_palettes(const FxLayer *layer, const GArray *themes, const FxTheme *first)
{
    json_t *palettes = json_pack("{so}", first->name, fx_page_palettes(first, layer));
    for (guint i = 0; i < themes->len; i++) {
        const FxTheme *theme = &g_array_index(themes, FxTheme, i);
        if (theme != first)
            json_object_set_new(palettes, theme->name, fx_page_palettes(theme, layer));
    }
    return palettes;
}

json_t *fx_page_effect(const FxJob *job, const GArray *themes)
{
    const FxLayer *layer = fx_export_layer(job);
    const FxTheme given = fx_theme_of_job(job), *built_in = fx_themes_match(themes, job);
    const FxTheme *theme = built_in ? built_in : &given;
    json_t *controls = json_array();
    for (int i = 0; i < layer->param_count; i++)
        if (layer->params[i].type != FX_PARAM_TEXT)
            json_array_append_new(controls, describe_control(job, i, themes, theme));
    int main = fx_layer_main_period(layer), offset;
    g_autofree char *glsl = fx_layer_glsl(layer, &offset);

    json_t *effect = json_pack(
        "{so ss so so so so so}", "name", fx_json_take_text(g_path_get_basename(layer->subject)),
        "description", layer->effect->description, "fragment", fx_page_shader(glsl, "page"),
        "command", describe_command(layer), "uniforms", describe_uniforms(job), "controls",
        controls, "options", describe_options(job, theme));
    json_object_update_new(effect,
                           json_pack("{sf s[ii] sf sf ss?}", "seconds", fx_pass_seconds(&job->pass),
                                     "rate", job->pass.rate.num, job->pass.rate.den, "phase",
                                     layer->phase, "rotation", layer->rotation, "mainPeriod",
                                     main < 0 ? NULL : layer->params[main].name));
    json_object_update_new(
        effect, json_pack("{sb sb sb so? so}", "isBackdrop", layer->effect->is_backdrop, "marksBox",
                          fx_layer_marks_box(layer), "colorLeads", !fx_layer_keeps_its_color(layer),
                          "theme", built_in ? NULL : fx_page_theme(theme), "palettes",
                          describe_palettes(layer, themes, theme)));
    return effect;
}
