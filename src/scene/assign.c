#include "scene/assign.h"

#include "base/file.h"
#include "base/suggest.h"
#include "scene/picture_layer.h"

#include <string.h>

const FxOption *fx_setting_scene_option(const FxSetting *setting)
{
    const FxOption *option = setting->parameter ? NULL : fx_option_find(setting->key);
    return option && option->scope != FX_SCOPE_LAYER ? option : NULL;
}

// Refuses `name`, suggesting among the parameters of layers `first` to `last`, and the options.
static bool refuse_name(const FxAssignment *to, const FxSetting *setting, const char *name,
                        int first, int last, GError **error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (int i = first; i <= last; i++)
        for (int p = 0; p < to->job->layers[i].param_count; p++)
            g_ptr_array_add(known, fx_param_key(&to->job->layers[i].params[p]));
    const FxOption *misplaced = fx_option_find(name);
    for (const FxOption *option = fx_options; option->name && !misplaced; option++)
        g_ptr_array_add(known, g_strdup(option->name));

    if (misplaced && misplaced->scope != FX_SCOPE_PARAM)
        fx_refuse(error, "'%s' is an option of the whole scene, not a layer's parameter", name);
    else
        fx_refuse_unknown(error, setting->from == FX_FROM_FLAG ? "option or parameter" : "key",
                          name,
                          known->len ? (const char *const *)known->pdata : (const char *[]){NULL},
                          "'fxrender info' lists a source's parameters");
    return fx_blame(error, setting->origin);
}

// A theme may hold settings for effects that this scene does not use. Their values are still
// checked: a wrong one gives false and sets `error`.
static bool is_for_other_layers(const char *target, const char *name, const FxSetting *setting,
                                GError **error)
{
    g_autoptr(GError) fault = NULL;
    g_auto(GStrv) effects = fx_effect_list();
    for (GStrv each = effects; *each; each++) {
        if (target && !fx_names_match(target, *each))
            continue;
        g_autoptr(FxEffect) effect = fx_effect_load_built_in(*each, NULL);
        const FxParam *params = (const FxParam *)effect->params->data;
        int index = fx_param_find(params, (int)effect->params->len, name);
        FxValue value;
        if (index >= 0 &&
            fx_param_parse(&params[index], setting->value, &value, fault ? NULL : &fault))
            return true;
    }
    if ((!target || fx_word_in(target, "text image")) && fx_picture_takes(name))
        return true;
    if (fault)
        g_propagate_error(error, g_steal_pointer(&fault));
    return false;
}

static bool refuse_target(const FxAssignment *to, const FxSetting *setting, const char *target,
                          GError **error)
{
    g_autofree const char **known = g_new0(const char *, to->job->layer_count + 1);
    int count = 0;
    for (const FxLayer *layer = to->job->layers; layer < to->job->layers + to->job->layer_count;
         layer++) {
        const char *name = layer->id ? layer->id : fx_layer_kind_name(layer);
        if (!g_strv_contains(known, name))
            known[count++] = name;
    }
    fx_refuse_unknown(error, "layer", target, known, NULL);
    return fx_blame(error, setting->origin);
}

static bool has_id(const FxLayer *layer, const char *target)
{
    return target && layer->id && g_ascii_strcasecmp(layer->id, target) == 0;
}

// A setting for the whole scene, or a theme's for one kind of layer, applies under a layer's own
// keys. One that names a layer applies over them.
static bool apply_to_layers(const FxAssignment *to, const FxSetting *setting, bool over,
                            GError **error)
{
    const char *dot = strrchr(setting->key, '.');
    const char *name = dot ? dot + 1 : setting->key;
    g_autofree char *target = dot ? g_strndup(setting->key, dot - setting->key) : NULL;
    const FxJob *job = to->job;
    bool by_id = false;
    for (int i = 0; i < job->layer_count; i++)
        by_id |= has_id(&job->layers[i], target);
    if (over != (by_id || (target && setting->from == FX_FROM_FLAG)))
        return true;

    bool taken = !target && job->layer_count == 0 && fx_option_find(name); // in a theme on its own
    int reached = -1;
    for (int i = 0; i < job->layer_count; i++) {
        const FxLayer *layer = &job->layers[i];
        if (by_id ? !has_id(layer, target)
                  : target && !fx_names_match(target, fx_layer_kind_name(layer)))
            continue;
        reached = i;
        // A box or an opacity is meant for what is drawn over --image.
        bool spared = i < to->first_drafted && !target && fx_option_find(name);
        // On its own, `image` is the scene's option or a shader's texture.
        spared |= layer->image && !target && fx_word_in(name, "image");
        if (spared || !fx_layer_takes(layer, name))
            continue;
        if (!fx_layer_builder_apply(&to->builders[i], name, setting, error))
            return false;
        taken = true;
    }

    const FxOption *option = target ? NULL : fx_option_find(name);
    if (!taken && option && option->scope == FX_SCOPE_PARAM) {
        if (setting->from == FX_FROM_FLAG)
            fx_notes_add(job->notes, "nothing here has a parameter '%s'", option->name);
        return true;
    }
    if (taken || (setting->from != FX_FROM_FLAG && !by_id &&
                  is_for_other_layers(target, name, setting, error)))
        return true;
    if (error && *error)
        return fx_setting_blame(setting, error);
    if (target && reached < 0)
        return refuse_target(to, setting, target, error);
    return refuse_name(to, setting, name, target ? reached : 0, reached, error);
}

static bool apply_scene_settings(const FxAssignment *to, bool over, GError **error)
{
    for (guint i = 0; i < to->settings->len; i++) {
        const FxSetting *setting = &g_array_index(to->settings, FxSetting, i);
        const FxOption *option = fx_setting_scene_option(setting);
        if ((!option || option->scope == FX_SCOPE_PARAM) &&
            !apply_to_layers(to, setting, over, error))
            return false;
    }
    return true;
}

static bool apply_own_settings(const FxAssignment *to, GError **error)
{
    for (int i = to->first_drafted; i < to->job->layer_count; i++) {
        FxLayerBuilder *builder = &to->builders[i];
        for (guint s = 0; s < builder->draft->settings->len; s++) {
            const FxSetting *setting = &g_array_index(builder->draft->settings, FxSetting, s);
            if (!fx_layer_takes(builder->layer, setting->key))
                return refuse_name(to, setting, setting->key, i, i, error);
            if (!fx_layer_builder_apply(builder, setting->key, setting, error))
                return false;
        }
    }
    return true;
}

bool fx_assign(const FxAssignment *to, GError **error)
{
    return apply_scene_settings(to, false, error) && apply_own_settings(to, error) &&
           apply_scene_settings(to, true, error);
}
