// Everything that the player knows comes from here, as JSON; page/types.d.ts gives its shape.
#include "export/export.h"

#include "base/embedded.h"
#include "base/json.h"
#include "scene/beneath.h"
#include "scene/colors.h"
#include "scene/describe.h"
#include "scene/options.h"
#include "scene/timeline.h"
#include "scene/uniforms.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

static json_t *shader(const char *glsl, const char *main)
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
        json_t *values = json_array();
        for (int c = 0; c < uniform->components; c++)
            json_array_append_new(values, json_real(uniform->values[c]));
        json_object_set_new(
            all, uniform->name,
            json_pack("{sb so}", "whole", uniform->type != FX_UNIFORM_FLOAT, "values", values));
    }
    return all;
}

// A period's control counts whole cycles in the loop, so the page never has to round one.
static void describe_period(json_t *control, const FxJob *job, const FxParam *param, int cycles)
{
    enum { MOST_CYCLES = 16 };
    double seconds = fx_pass_seconds(&job->pass);
    double fewest = ceil(seconds / param->max), most = floor(seconds / param->min);
    json_object_set_new(control, "min", json_real(MIN(fewest, cycles)));
    json_object_set_new(control, "max",
                        json_real(MAX(MIN(most, MAX(MOST_CYCLES, 2 * cycles)), cycles)));
    json_object_set_new(control, "value", fx_json_take_text(g_strdup_printf("%d", cycles)));
}

// What a colour that is not given comes to on each of the page's backdrops.
static json_t *describe_choices(const FxJob *job, int index)
{
    const struct {
        const char *name;
        FxColor background;
    } backdrops[] = {{"given", job->background},
                     {"dark", fx_options_default().background},
                     {"light", FX_RGB(0xffffff)},
                     {"chequered", {0}}};
    json_t *chosen = json_object();
    for (size_t i = 0; i < G_N_ELEMENTS(backdrops); i++) {
        FxJob moved = *job;
        moved.background = backdrops[i].background;
        FxBeneath beneath = fx_job_beneath(&moved);
        g_autoptr(FxLayer) layer = fx_layer_borrow(job->layers);
        fx_layer_choose_colors(job, layer, &beneath);
        json_object_set_new(
            chosen, backdrops[i].name,
            fx_json_take_text(fx_color_to_text(layer->arguments[index].value.color)));
    }
    return chosen;
}

static json_t *describe_control(const FxJob *job, const FxParam *param, const FxArgument *argument)
{
    g_autofree char *key = fx_param_key(param);
    const FxOption *option = fx_option_find(key);
    bool shadowed = (option && option->scope != FX_SCOPE_PARAM) || g_str_has_prefix(key, "no-");
    json_t *choices = json_array();
    for (const char *const *choice = param->choices; choice && *choice; choice++)
        json_array_append_new(choices, json_string(*choice));
    json_t *control =
        json_pack("{ss ss ss ss ss so so sb sf sf so}", "name", param->name, "label", key, "type",
                  fx_param_type_name(param->type), "description", param->description, "unit",
                  param->unit ? param->unit : "", "flag",
                  fx_json_take_text(g_strdup_printf(shadowed ? "--set=%s=" : "--%s=", key)),
                  "value", fx_json_take_text(fx_argument_to_text(param, &argument->value)), "given",
                  argument->given, "min", param->min, "max", param->max, "choices", choices);
    if (param->type == FX_PARAM_PERIOD)
        describe_period(control, job, param, argument->cycles);
    int index = (int)(param - job->layers->params);
    FxRole role = fx_layer_role(job, job->layers, index);
    if (role && !argument->given) {
        json_object_set_new(control, "role", json_string(fx_role_names[role - FX_ROLE_MAIN]));
        json_object_set_new(control, "chosen", describe_choices(job, index));
    }
    return control;
}

// The start of the command: the source, and whatever has no control.
static json_t *describe_command(const FxJob *job)
{
    const FxLayer *layer = &job->layers[0];
    const FxPass *pass = &job->pass;
    FxOptions usual = fx_options_default();
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_add(words, g_strconcat(*layer->subject == '-' ? "./" : "", layer->subject, NULL));
    g_ptr_array_add(words, g_strdup_printf("--duration=%.9g", fx_pass_seconds(pass)));
    if (pass->size.width != usual.size.width || pass->size.height != usual.size.height)
        g_ptr_array_add(words,
                        g_strdup_printf("--size=%dx%d", pass->size.width, pass->size.height));
    if (av_cmp_q(pass->rate, usual.fps) != 0)
        g_ptr_array_add(words, g_strdup_printf("--fps=%d/%d", pass->rate.num, pass->rate.den));
    g_autoptr(GString) brand = g_string_new(NULL);
    for (int i = 0; i < job->brand.count; i++) {
        g_autofree char *color = fx_color_to_text(job->brand.colors[i]);
        g_string_append_printf(brand, "%s%s", i > 0 ? "," : "--brand=", color);
    }
    if (brand->len > 0)
        g_ptr_array_add(words, g_strdup(brand->str));
    g_autofree char *matte = fx_color_to_text(job->delivery.matte);
    if (job->delivery.matte.a > 0)
        g_ptr_array_add(words, g_strconcat("--matte=", matte, NULL));
    if (layer->boxed)
        g_ptr_array_add(words, g_strdup_printf("--box=%.7g,%.7g,%.7g,%.7g", layer->box.x,
                                               layer->box.y, layer->box.width, layer->box.height));
    if (layer->opacity != 1)
        g_ptr_array_add(words, g_strdup_printf("--opacity=%g", layer->opacity));
    if (layer->rotation != 0)
        g_ptr_array_add(words, g_strdup_printf("--rotation=%g", layer->rotation));
    for (int i = 0; i < layer->param_count; i++)
        if (layer->params[i].type == FX_PARAM_TEXT && layer->arguments[i].given)
            g_ptr_array_add(words, g_strdup_printf("--%s=%s", layer->params[i].name,
                                                   layer->arguments[i].value.text));
    json_t *command = json_array();
    for (guint i = 0; i < words->len; i++)
        json_array_append_new(command, fx_json_take_text(words->pdata[i]));
    return command;
}

static json_t *describe_effect(const FxJob *job)
{
    const FxLayer *layer = &job->layers[0];
    json_t *controls = json_array();
    for (int i = 0; i < layer->param_count; i++)
        if (layer->params[i].type != FX_PARAM_TEXT)
            json_array_append_new(controls,
                                  describe_control(job, &layer->params[i], &layer->arguments[i]));
    int main = fx_layer_main_period(layer), offset;
    double start = main < 0 ? 0
                            : fx_time_phase(job, layer, main, &job->pass, &(FxMoment){0}) /
                                  layer->arguments[main].cycles;
    g_autofree char *glsl = fx_layer_glsl(layer, &offset);
    return json_pack("{so ss so s[ii] s[ffff] sf si sf so so so so}", "name",
                     fx_json_take_text(g_path_get_basename(layer->subject)), "description",
                     layer->effect->description, "fragment", shader(glsl, "page"), "size",
                     job->pass.size.width, job->pass.size.height, "box", layer->box.x, layer->box.y,
                     layer->box.width, layer->box.height, "seconds", fx_pass_seconds(&job->pass),
                     "frames", job->pass.frames, "start", start - floor(start), "background",
                     fx_json_take_text(fx_color_to_text(job->background)), "command",
                     describe_command(job), "uniforms", describe_uniforms(job), "controls",
                     controls);
}

char *fx_export_page(const FxJob *const *jobs, int count, const char *stamp,
                     GError **error G_GNUC_UNUSED)
{
    json_t *effects = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(effects, describe_effect(jobs[i]));
    json_t *root = json_pack("{so so so}", "vertex", shader("", "cover"), "dark",
                             fx_json_take_text(fx_color_to_text(fx_options_default().background)),
                             "effects", effects);
    g_autofree char *json = json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(9));
    json_decref(root);
    // With no "<" in it, nothing from an effect file can end the script element.
    g_autoptr(GString) data = g_string_new(json);
    g_string_replace(data, "<", "\\u003c", 0);

    GString *page = g_string_new(fx_embedded_find("page", "player", ".html"));
    g_string_replace(page, "@STAMP@", stamp, 1);
    g_string_replace(page, "@STYLE@", fx_embedded_find("page", "player", ".css"), 1);
    g_string_replace(page, "@SCRIPT@", fx_embedded_find("page", "player", ".js"), 1);
    g_string_replace(page, "@DATA@", data->str, 1);
    return g_string_free(page, FALSE);
}
