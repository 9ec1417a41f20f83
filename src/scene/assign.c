#include "scene/assign.h"

#include "base/file.h"
#include "base/suggest.h"
#include "scene/colors.h"
#include "scene/label_style.h"
#include "scene/picture_layer.h"

#include <string.h>

// Where a layer's value can come from. Later wins, as REACHING LAYERS in fxrender-preset(5) says.
typedef enum {
    FOR_ALL,      // NAME for the whole scene, or a preset's KIND.NAME; presets come before flags
    OWN_KEY,      // in the layer itself
    PRESET_BY_ID, // ID.NAME in a preset
    FLAG_BY_NAME, // ID.NAME or KIND.NAME as a flag
    IN_STEP,      // any key of this step or of an earlier one
} Source;

typedef struct {
    const FxSetting *setting;
    const char *name; // the key without its layer
    Source source;
    bool heeded; // it has won in a layer that it means something to
} Route;

struct FxRouting {
    const FxDraft *draft;
    const FxLayer *layers;
    int count;
    bool has_labels;
    GPtrArray *routes;    // Route, in the order given
    GPtrArray **reaching; // for each layer, the routes that reach it
};

// The layers that a key names.
typedef struct {
    char *word; // what stands before the dot, or NULL for all layers
    int id;     // the index of the layer whose id that is, or -1 if it is a kind
} Target;

const FxOption *fx_setting_scene_option(const FxSetting *setting)
{
    const FxOption *option = fx_setting_option(setting);
    bool is_backdrops = setting->step > 0 && fx_word_in(setting->key, "image");
    return option && option->scope != FX_SCOPE_LAYER && !is_backdrops ? option : NULL;
}

static const FxDraftLayer *draft_of(const FxRouting *routing, int index)
{
    return &g_array_index(routing->draft->layers, FxDraftLayer, index);
}

// Letter case matters only between ids that differ in nothing else.
static bool find_id(const FxRouting *routing, Target *target, GError **error)
{
    int matches = 0;
    for (int i = 0; target->word && i < routing->count; i++) {
        const char *id = routing->layers[i].id;
        if (!id || g_ascii_strcasecmp(id, target->word) != 0)
            continue;
        target->id = i;
        if (g_str_equal(id, target->word))
            return true;
        matches++;
    }
    if (matches > 1)
        return fx_refuse(error,
                         "several layers' ids are '%s' but for letter case; spell it as one is",
                         target->word);
    return true;
}

static bool is_named(const FxRouting *routing, const Target *target, int index)
{
    if (target->id >= 0) // the layers that `each` makes may share one
        return index == target->id ||
               (target->word &&
                g_strcmp0(routing->layers[index].id, routing->layers[target->id].id) == 0);
    return !target->word ||
           fx_names_match(target->word, fx_layer_kind_name(&routing->layers[index]));
}

static bool reaches(const FxRouting *routing, const Target *target, const char *name, int index)
{
    const FxLayer *layer = &routing->layers[index];
    if (!is_named(routing, target, index) || !fx_layer_takes(layer, name))
        return false;
    if (target->word)
        return true;
    if (fx_picture_passes_over(layer, name, routing->layers, routing->count))
        return false;
    // A box or an opacity is meant for what is drawn over --image.
    return !draft_of(routing, index)->is_backdrop || !fx_option_find(name);
}

// Refuses `name`, suggesting among the options and the parameters of the layers that are named.
static bool refuse_name(const FxRouting *routing, const FxSetting *setting, const Target *target,
                        const char *name, GError **error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (int i = 0; i < routing->count; i++)
        for (int p = 0; is_named(routing, target, i) && p < routing->layers[i].param_count; p++)
            g_ptr_array_add(known, fx_param_key(&routing->layers[i].params[p]));
    const FxOption *misplaced = fx_option_find(name);
    for (const FxOption *option = fx_options; option->name && !misplaced; option++)
        g_ptr_array_add(known, g_strdup(option->name));

    if (misplaced && misplaced->scope != FX_SCOPE_PARAM)
        fx_refuse(error, "'%s' is an option of the whole scene, not a layer's parameter", name);
    else
        fx_refuse_unknown(error, setting->from == FX_FROM_FLAG ? "option or parameter" : "key",
                          name, (const char *const *)known->pdata,
                          "'fxrender info' lists a source's parameters");
    return fx_blame(error, setting->origin);
}

static bool refuse_target(const FxRouting *routing, const FxSetting *setting, const char *word,
                          GError **error)
{
    g_autofree const char **known = g_new0(const char *, routing->count + 1);
    int count = 0;
    for (const FxLayer *layer = routing->layers; layer < routing->layers + routing->count;
         layer++) {
        const char *name = layer->id ? layer->id : fx_layer_kind_name(layer);
        if (!g_strv_contains(known, name))
            known[count++] = name;
    }
    fx_refuse_unknown(error, "layer", word, known, NULL);
    return fx_blame(error, setting->origin);
}

// `word` names one of them, or is NULL.
static bool any_kind_takes(const FxLayerKind *const *kinds, const char *word, const char *name)
{
    for (; *kinds; kinds++)
        if (fx_param_find((*kinds)->params, (*kinds)->param_count, name) >= 0 &&
            (!word || fx_names_match(word, (*kinds)->name)))
            return true;
    return false;
}

// A theme may hold settings for effects that this scene does not use. Their values are still
// checked: `fault` is set if no such effect would take this one.
static bool is_for_other_layers(const char *kind, const char *name, const FxSetting *setting,
                                GError **fault)
{
    if (any_kind_takes(fx_layer_kinds, kind, name) ||
        (kind && any_kind_takes(fx_effect_kinds, kind, name)))
        return true;
    g_auto(GStrv) effects = fx_effect_list();
    for (GStrv each = effects; *each; each++) {
        if (kind && !fx_names_match(kind, *each))
            continue;
        g_autoptr(FxEffect) effect = fx_effect_load_built_in(*each, NULL);
        const FxParam *params = (const FxParam *)effect->params->data;
        int index = fx_param_find(params, (int)effect->params->len, name);
        g_autofree char *end = fx_range_end(setting->value, true);
        FxValue value;
        if (index >= 0 && fx_param_parse(&params[index], end ? end : setting->value, &value,
                                         *fault ? NULL : fault))
            return true;
    }
    return false;
}

// Whether a colour is given as a role that the scene's own colour decides.
static bool names_branded_role(const FxRouting *routing)
{
    for (guint i = 0; i < routing->routes->len; i++)
        if (fx_role_is_branded(
                fx_role_find(((const Route *)routing->routes->pdata[i])->setting->value)))
            return true;
    return false;
}

// For a setting that reaches no layer.
static bool excuse(const FxRouting *routing, const FxSetting *setting, const Target *target,
                   const char *name, GPtrArray *notes, GError **error)
{
    const FxOption *option = target->word ? NULL : fx_option_find(name);
    if (setting->step == 0 && fx_word_in(setting->key, "color") && names_branded_role(routing))
        return true;
    if (fx_label_style_name(setting->key) && target->id < 0 &&
        (routing->has_labels || setting->from != FX_FROM_FLAG))
        return true;
    if (!target->word && fx_word_in(name, "steps"))
        return fx_refuse(error,
                         "%s: 'steps' takes a list of sets of keys, such as '- {ID.opacity: 0}'",
                         setting->origin);
    if (setting->step > 0 && option && option->scope == FX_SCOPE_PARAM)
        return fx_refuse(error, "%s: nothing here has a parameter '%s'", setting->origin, name);
    if (option && option->scope == FX_SCOPE_PARAM && setting->from == FX_FROM_FLAG)
        fx_notes_add(notes, "nothing here has a parameter '%s'", option->name);
    if (option && (option->scope == FX_SCOPE_PARAM || routing->count == 0))
        return true;

    g_autoptr(GError) fault = NULL;
    bool is_themes = setting->from != FX_FROM_FLAG && target->id < 0 && setting->step == 0;
    if (is_themes && is_for_other_layers(target->word, name, setting, &fault))
        return true;
    if (fault) {
        g_propagate_error(error, g_steal_pointer(&fault));
        return fx_setting_blame(setting, error);
    }
    for (int i = 0; i < routing->count; i++)
        if (is_named(routing, target, i))
            return refuse_name(routing, setting, target, name, error);
    if (target->word)
        return refuse_target(routing, setting, target->word, error);
    return refuse_name(routing, setting, target, name, error);
}

static Route *add_route(FxRouting *routing, const FxSetting *setting, const char *name,
                        Source source)
{
    Route *route = g_new(Route, 1);
    *route = (Route){.setting = setting, .name = name, .source = source};
    g_ptr_array_add(routing->routes, route);
    return route;
}

static Source source_of(const FxSetting *setting, const Target *target)
{
    if (setting->step > 0)
        return IN_STEP;
    if (setting->from == FX_FROM_FLAG)
        return target->word ? FLAG_BY_NAME : FOR_ALL;
    return target->id >= 0 ? PRESET_BY_ID : FOR_ALL;
}

static bool has_own_key(const FxRouting *routing, int index, const char *name)
{
    const GArray *settings = draft_of(routing, index)->settings;
    for (guint i = 0; i < settings->len; i++)
        if (fx_names_match(g_array_index(settings, FxSetting, i).key, name))
            return true;
    return false;
}

// Leaves in `reached` only the layers that are `wanted`, unless that would be none.
static int narrow(bool *reached, const bool *wanted, int count)
{
    int both = 0, all = 0;
    for (int i = 0; i < count; i++) {
        both += reached[i] && wanted[i];
        all += reached[i];
    }
    for (int i = 0; i < count && both > 0; i++)
        reached[i] &= wanted[i];
    return both > 0 ? both : all;
}

// Words and alerts keep their own colours, unless the scene has no other use for this one.
static void narrow_color(const FxRouting *routing, bool *reached)
{
    bool takes_any[FX_MAX_LAYERS + 1], has_roles = names_branded_role(routing);
    for (int i = 0; i < routing->count; i++) {
        takes_any[i] = !fx_layer_keeps_its_color(&routing->layers[i]);
        reached[i] &= takes_any[i] || !has_roles;
    }
    narrow(reached, takes_any, routing->count);
}

// A shader's own `glow` may mean something else, unless it too runs from 0 to 1. A built-in theme
// is then not meant for it, and whatever the user writes is meant for it alone.
static void narrow_glow(const FxRouting *routing, const FxSetting *setting, bool *reached)
{
    bool has_own[FX_MAX_LAYERS + 1];
    for (int i = 0; i < routing->count; i++) {
        const FxLayer *layer = &routing->layers[i];
        int index = fx_param_find(layer->params, layer->param_count, setting->key);
        const FxParam *param = index >= 0 ? &layer->params[index] : NULL;
        has_own[i] =
            param && !(param->type == FX_PARAM_NUMBER && param->min == 0 && param->max == 1);
        reached[i] &= !has_own[i] || setting->from != FX_FROM_BUILT_IN;
    }
    narrow(reached, has_own, routing->count);
}

// A key that names no layer is meant for the likeliest ones.
static bool narrow_bare_key(const FxRouting *routing, const FxSetting *setting, bool *reached,
                            GError **error)
{
    const char *name = setting->key;
    bool is_free[FX_MAX_LAYERS + 1], has_param[FX_MAX_LAYERS + 1], is_effect[FX_MAX_LAYERS + 1];
    bool any_param = false;
    for (int i = 0; i < routing->count; i++) {
        const FxLayer *layer = &routing->layers[i];
        is_free[i] = !has_own_key(routing, i, name);
        is_effect[i] = layer->effect != NULL;
        has_param[i] = fx_param_find(layer->params, layer->param_count, name) >= 0;
        any_param |= has_param[i];
        if (setting->step > 0 && fx_word_in(name, "image"))
            reached[i] = draft_of(routing, i)->is_backdrop;
    }
    if (fx_word_in(name, "color"))
        narrow_color(routing, reached);
    if (fx_word_in(name, "glow"))
        narrow_glow(routing, setting, reached);
    bool is_label = fx_word_in(name, "label");
    if (is_label)
        narrow(reached, any_param ? has_param : is_effect, routing->count);
    if (setting->step > 0 || (is_label && !any_param))
        if (narrow(reached, is_free, routing->count) > 1 && is_label && !any_param)
            return fx_refuse(error,
                             "%s: say which layer the label is for, as in ID.label; 'fxrender "
                             "info' lists the ids",
                             setting->origin);
    return true;
}

static bool route_scene_setting(FxRouting *routing, const FxSetting *setting, GPtrArray *notes,
                                GError **error)
{
    const char *dot = strrchr(setting->key, '.'), *name = dot ? dot + 1 : setting->key;
    g_autofree char *word = dot ? g_strndup(setting->key, dot - setting->key) : NULL;
    Target target = {.word = word, .id = -1};
    if (!find_id(routing, &target, error))
        return fx_blame(error, setting->origin);

    bool reached[FX_MAX_LAYERS + 1];
    for (int i = 0; i < routing->count; i++)
        reached[i] = reaches(routing, &target, name, i);
    if (!word && !narrow_bare_key(routing, setting, reached, error))
        return false;

    Route *route = NULL;
    for (int i = 0; i < routing->count; i++) {
        if (!reached[i])
            continue;
        if (!route)
            route = add_route(routing, setting, name, source_of(setting, &target));
        g_ptr_array_add(routing->reaching[i], route);
    }
    return route || excuse(routing, setting, &target, name, notes, error);
}

static bool route_own_keys(FxRouting *routing, int index, GError **error)
{
    const GArray *settings = draft_of(routing, index)->settings;
    for (guint i = 0; i < settings->len; i++) {
        const FxSetting *setting = &g_array_index(settings, FxSetting, i);
        if (!fx_layer_takes(&routing->layers[index], setting->key))
            return refuse_name(routing, setting, &(Target){.id = index}, setting->key, error);
        g_ptr_array_add(routing->reaching[index],
                        add_route(routing, setting, setting->key, OWN_KEY));
    }
    return true;
}

static bool names_label(const GArray *settings)
{
    for (guint i = 0; i < settings->len; i++) {
        const char *key = g_array_index(settings, FxSetting, i).key, *dot = strrchr(key, '.');
        if (fx_word_in(dot ? dot + 1 : key, "label data hub"))
            return true;
    }
    return false;
}

static int weakest_first(const void *a, const void *b)
{
    return (int)(*(Route *const *)a)->source - (int)(*(Route *const *)b)->source;
}

FxRouting *fx_routing_create(const FxDraft *draft, const FxLayer *layers, GPtrArray *notes,
                             GError **error)
{
    g_autoptr(FxRouting) routing = g_new0(FxRouting, 1);
    *routing = (FxRouting){.draft = draft,
                           .layers = layers,
                           .count = (int)draft->layers->len,
                           .routes = g_ptr_array_new_with_free_func(g_free),
                           .reaching = g_new0(GPtrArray *, draft->layers->len + 1)};
    routing->has_labels = names_label(draft->settings);
    for (int i = 0; i < routing->count; i++) {
        routing->reaching[i] = g_ptr_array_new();
        routing->has_labels |= names_label(draft_of(routing, i)->settings);
    }
    for (int i = 0; i < routing->count; i++)
        if (!route_own_keys(routing, i, error))
            return NULL;
    for (guint i = 0; i < draft->settings->len; i++) {
        const FxSetting *setting = &g_array_index(draft->settings, FxSetting, i);
        const FxOption *option = fx_setting_scene_option(setting);
        if ((!option || option->scope == FX_SCOPE_PARAM) &&
            !route_scene_setting(routing, setting, notes, error))
            return NULL;
    }
    for (int i = 0; i < routing->count; i++)
        g_ptr_array_sort(routing->reaching[i], weakest_first); // which keeps equals in order
    return g_steal_pointer(&routing);
}

void fx_routing_destroy(FxRouting *routing)
{
    if (!routing)
        return;
    for (int i = 0; i < routing->count; i++)
        g_ptr_array_unref(routing->reaching[i]);
    g_free(routing->reaching);
    g_ptr_array_unref(routing->routes);
    g_free(routing);
}

bool fx_routing_changes(const FxRouting *routing, int index, int step)
{
    const GPtrArray *reaching = routing->reaching[index];
    for (guint i = 0; i < reaching->len; i++)
        if (((const Route *)reaching->pdata[i])->setting->step == step)
            return true;
    return false;
}

bool fx_routing_apply(FxRouting *routing, int index, int step, FxLayerBuilder *builder,
                      GError **error)
{
    const GPtrArray *reaching = routing->reaching[index];
    builder->step = step;
    for (guint i = 0; i < reaching->len; i++) {
        const Route *route = reaching->pdata[i];
        if (route->setting->step <= step &&
            !fx_layer_builder_apply(builder, route->name, route->setting, error))
            return false;
    }
    for (guint i = 0; i < reaching->len; i++) {
        Route *route = reaching->pdata[i];
        route->heeded |= fx_layer_builder_heeds(builder, route->name, route->setting);
    }
    return true;
}

static bool is_repeated_later(const FxRouting *routing, guint index)
{
    const Route *route = routing->routes->pdata[index];
    for (guint i = index + 1; i < routing->routes->len; i++) {
        const Route *later = routing->routes->pdata[i];
        if (later->setting->origin == route->setting->origin && later->setting->step > 0)
            return true; // it is a list's, and comes back after the first row's own step
        if (later->source >= route->source && later->source != OWN_KEY &&
            fx_names_match(later->name, route->name) &&
            (route->source == OWN_KEY || later->setting->from == FX_FROM_FLAG))
            return true;
    }
    return false;
}

// A preset's keys for the whole scene are there to be overridden.
void fx_routing_note_idle(const FxRouting *routing, GPtrArray *notes)
{
    for (guint i = 0; i < routing->routes->len; i++) {
        const Route *route = routing->routes->pdata[i];
        const FxSetting *setting = route->setting;
        bool is_deliberate = setting->from == FX_FROM_FLAG || route->source == OWN_KEY;
        if (route->heeded || !is_deliberate || is_repeated_later(routing, i))
            continue;
        const FxOption *option = fx_option_find(route->name);
        if (setting->step > 0 || (fx_word_in(setting->key, "color") && route->source == FOR_ALL &&
                                  names_branded_role(routing)))
            continue;
        if (option && option->only_for)
            fx_notes_add(notes, "%s: '%s' changes nothing here; it is for %s that do not set it",
                         setting->origin, option->name, option->only_for);
        else
            fx_notes_add(
                notes,
                "%s: '%s' changes nothing, since each layer that has it sets its own; reach "
                "one with --set ID.%s=%s, and see the ids with 'fxrender info'",
                setting->origin, route->name, route->name,
                setting->value ? setting->value : "true");
    }
}
