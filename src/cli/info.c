// The commands that only tell: `list`, `info` and `devices`.
#include "base/file.h"
#include "base/json.h"
#include "cli/commands.h"
#include "cli/info_places.h"
#include "cli/report.h"
#include "scene/kinds.h"
#include "scene/preset.h"
#include "scene/resolve.h"

#include <math.h>
#include <string.h>

static void list_one(json_t *all, const char *name, const char *kind, const char *description)
{
    if (all)
        json_array_append_new(
            all, json_pack("{ss ss ss}", "name", name, "kind", kind, "description", description));
    else
        printf("%-18s %-7s %s\n", name, kind, description);
}

int fx_command_list(const FxArguments *arguments, GError **error G_GNUC_UNUSED)
{
    json_t *all = arguments->options.json ? json_array() : NULL;
    g_auto(GStrv) effects = fx_effect_list();
    for (GStrv name = effects; *name; name++) {
        g_autoptr(FxEffect) effect = fx_effect_load_built_in(*name, NULL);
        list_one(all, *name, "effect", effect->description);
    }
    for (const FxLayerKind *const *kind = fx_effect_kinds; *kind; kind++)
        if (!fx_effect_is_built_in((*kind)->name))
            list_one(all, (*kind)->name, "layer", (*kind)->description);
    g_auto(GStrv) presets = fx_preset_list();
    for (GStrv name = presets; *name; name++) {
        const char *text = fx_preset_built_in(*name);
        g_autoptr(FxYaml) yaml = fx_yaml_parse(*name, text, strlen(text), NULL);
        list_one(all, *name, "preset", fx_node_find(yaml->root, "description")->text);
    }
    if (all)
        fx_json_print(all);
    return 0;
}

static json_t *json_number(double number)
{
    return number == floor(number) && fabs(number) < 1e15 ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

static json_t *describe_param(const FxParam *param, const FxValue *value)
{
    g_autofree char *key = fx_param_key(param);
    json_t *range = fx_param_has_range(param)
                        ? json_pack("[oo]", json_number(param->min), json_number(param->max))
                        : json_null();
    json_t *fallback = fx_param_has_range(param)        ? json_number(value->number)
                       : param->type == FX_PARAM_SWITCH ? json_boolean(value->number != 0)
                                                        : fx_json_text(value->text);
    json_t *entry =
        json_pack("{ss ss so so so so}", "name", key, "type", fx_param_type_name(param->type),
                  "default", fallback, "range", range, "unit", fx_json_text(param->unit),
                  "description", fx_json_text(param->description));
    json_t *choices = param->choices ? json_array() : NULL;
    for (const char *const *choice = param->choices; choice && *choice; choice++)
        json_array_append_new(choices, fx_json_text(*choice));
    if (choices)
        json_object_set_new(entry, "choices", choices);
    return entry;
}

static json_t *describe_params(const FxLayer *layer)
{
    json_t *params = json_array();
    for (int i = 0; i < layer->param_count; i++)
        json_array_append_new(params,
                              describe_param(&layer->params[i], &layer->arguments[i].value));
    return params;
}

// For a job whose source is no preset. An image may lie under it.
static const FxLayer *source_layer(const FxJob *job)
{
    return &job->layers[job->layer_count - 1];
}

static void print_json(const FxJob *job, const char *name, json_t *found)
{
    json_t *layers = json_array();
    for (const FxLayer *layer = job->layers; layer < job->layers + job->layer_count; layer++)
        json_array_append_new(layers, json_pack("{so ss so so}", "id", fx_json_text(layer->id),
                                                "kind", fx_layer_kind_name(layer), "subject",
                                                fx_json_text(layer->subject), "parameters",
                                                describe_params(layer)));
    const char *kind = "preset";
    if (!job->is_preset)
        kind = source_layer(job)->effect ? "effect" : source_layer(job)->kind->name;
    json_t *info = json_pack("{so ss so so}", "name", fx_json_text(name), "kind", kind,
                             "description", fx_json_text(job->description), "parameters",
                             job->is_preset ? json_array() : describe_params(source_layer(job)));
    if (job->is_preset)
        json_object_set(info, "layers", layers);
    json_decref(layers);
    json_object_update(info, found);
    fx_json_print(info);
}

static char *describe_range(const FxParam *param)
{
    if (param->choices)
        return g_strjoinv(", ", (char **)param->choices);
    bool bounded = fx_param_has_range(param) && param->min > G_MININT;
    return bounded ? g_strdup_printf("%.10g to %.10g %s", param->min, param->max,
                                     param->unit ? param->unit : "")
                   : g_strdup("");
}

static void print_params(const FxLayer *layer)
{
    (void)putchar('\n');
    for (int i = 0; i < layer->param_count; i++) {
        const FxParam *param = &layer->params[i];
        g_autofree char *key = fx_param_key(param);
        g_autofree char *range = describe_range(param);
        fx_print_text("  %-14s %-8s %-11s %-24s %s\n", key, fx_param_type_name(param->type),
                      layer->arguments[i].value.text, range, param->description);
    }
}

static void print_table(const FxJob *job, const char *name)
{
    fx_print_text("%s%s%s\n", name, job->description ? ": " : "",
                  job->description ? job->description : "");
    for (const FxLayer *layer = job->layers; layer < job->layers + job->layer_count; layer++) {
        if (job->is_preset || job->layer_count > 1)
            fx_print_text("\n%s: %s", layer->id ? layer->id : fx_layer_kind_name(layer),
                          layer->subject);
        print_params(layer);
    }
}

// JSON's strings are YAML's too.
static char *quote(const char *text)
{
    json_t *string = fx_json_text(text);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    json_decref(string);
    return quoted;
}

// `kind` is the key that names the layer's subject.
static void print_preset_for(const FxLayer *layer, const char *kind)
{
    g_autofree char *subject = quote(layer->subject);
    printf("# duration: %s\nsize: %s\n# background: \"%s\"\nlayers:\n  - %s: %s\n",
           fx_option_find("duration")->fallback, fx_option_find("size")->fallback,
           fx_option_find("background")->fallback, kind, subject);
    for (int i = 0; i < layer->param_count; i++) {
        const FxParam *param = &layer->params[i];
        g_autofree char *key = fx_param_key(param);
        bool is_chosen = param->adapts || param->role || param->type == FX_PARAM_PERIOD;
        bool plain = fx_param_has_range(param) || param->type == FX_PARAM_SWITCH;
        g_autofree char *value = plain ? g_strdup(param->fallback) : quote(param->fallback);
        const FxOption *option = fx_option_find(key);
        if (!(option && option->scope == FX_SCOPE_LAYER) && !fx_param_is_subject(param) &&
            !fx_word_in(key, "id effect shader image text set preset"))
            fx_print_text("    %s%s: %s # %s\n", is_chosen ? "# " : "", key, value,
                          param->description);
    }
}

static bool print_preset(const FxJob *job, const char *name, GError **error)
{
    if (!job->is_preset) {
        const FxLayer *layer = source_layer(job);
        bool is_built_in =
            layer->effect ? layer->effect->built_in : fx_effect_kind_find(name) != NULL;
        print_preset_for(layer, is_built_in ? "effect" : fx_layer_kind_name(layer));
        return true;
    }
    g_autofree char *text = fx_name_is_path(name)
                                ? fx_file_read_text(name, FX_MAX_SOURCE_BYTES, error)
                                : g_strdup(fx_preset_built_in(name));
    return text && fputs(text, stdout) >= 0;
}

// A kind of layer has parameters as an effect does.
static void explain_kind(const FxOptions *options, const FxLayerKind *of, GError **error)
{
    const char *kind = of->name, *description = of->description;
    FxLayer layer = {.subject = of->example, .params = of->params, .param_count = of->param_count};
    g_autofree FxArgument *defaults = layer.arguments = g_new0(FxArgument, layer.param_count);
    for (int i = 0; i < layer.param_count; i++)
        fx_param_parse(&layer.params[i], layer.params[i].fallback, &defaults[i].value, NULL);

    if (options->source) {
        fx_refuse(error, "'%s' is a kind of layer, not an effect; --yaml prints a preset", kind);
    } else if (options->yaml) {
        print_preset_for(&layer, kind);
    } else if (options->json) {
        fx_json_print(json_pack("{ss ss ss so}", "name", kind, "kind", "layer", "description",
                                description, "parameters", describe_params(&layer)));
    } else {
        printf("%s: %s\n", kind, description);
        print_params(&layer);
        printf("\nLike any layer, it also takes id, box, at, opacity and rotation. For a preset to "
               "start from:\n  fxrender info %s --yaml\n",
               kind);
    }
}

int fx_command_info(const FxArguments *arguments, GError **error)
{
    const char *name = arguments->words->pdata[0];
    const FxLayerKind *kind = fx_layer_kind_find(name);
    if (kind && arguments->flags->settings->len == 0) {
        explain_kind(&arguments->options, kind, error);
        return 0;
    }
    g_autoptr(FxAssets) assets = fx_assets_create();
    g_autoptr(FxRequest) request = fx_arguments_request(arguments, name);
    g_autoptr(FxJob) job = fx_job_outline(request, assets, error);
    if (!job)
        return FX_ERROR_INPUT;
    if (arguments->options.source && (job->is_preset || !source_layer(job)->effect)) {
        fx_refuse(error, "'%s' is a %s, not an effect; --yaml prints %s", name,
                  job->is_preset ? "preset" : source_layer(job)->kind->name,
                  job->is_preset ? "it" : "a preset");
    } else if (arguments->options.source) {
        (void)fputs(source_layer(job)->effect->text, stdout);
    } else if (arguments->options.yaml) {
        print_preset(job, name, error);
    } else {
        json_t *found = fx_info_find_places(job, request, assets, error);
        if (!arguments->options.json) // which helps to mend a scene that cannot be laid out
            print_table(job, name);
        if (found && arguments->options.json)
            print_json(job, name, found);
        else if (found)
            fx_info_print_places(found);
        json_decref(found);
    }
    return 0;
}

int fx_command_devices(const FxArguments *arguments G_GNUC_UNUSED, GError **error)
{
    g_autoptr(GArray) devices = fx_context_list_devices(error);
    for (guint i = 0; devices && i < devices->len; i++) {
        const FxDevice *device = &g_array_index(devices, FxDevice, i);
        printf("%d  %-8s  %s\n", device->number, device->software ? "software" : "gpu",
               device->name);
    }
    return 0;
}
