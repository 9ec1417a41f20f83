#include "scene/colors.h"

#include "scene/plot_layer.h"

static bool holds_color(const FxParam *param)
{
    return param->type == FX_PARAM_COLOR ||
           (param->type == FX_PARAM_VECTOR && (param->components == 3 || param->components == 4));
}

// A brand also reaches the standard colours of a shader that declares no roles.
FxRole fx_layer_role(const FxJob *job, const FxLayer *layer, int index)
{
    const FxParam *param = &layer->params[index];
    if (layer->arguments[index].given)
        return layer->arguments[index].role;
    if (param->role || !layer->effect || job->brand.count == 0 || !holds_color(param))
        return param->role;
    if (fx_names_match(param->name, "color"))
        return FX_ROLE_MAIN;
    return fx_names_match(param->name, "accent") ? FX_ROLE_ACCENT : FX_ROLE_NONE;
}

bool fx_layer_follows_beneath(const FxJob *job, const FxLayer *layer)
{
    for (int i = 0; i < layer->param_count; i++)
        if (fx_layer_role(job, layer, i))
            return true;
    return layer->label || fx_layer_plot_part(layer);
}

// The index of the parameter whose colour the others go with, or -1.
static int find_main(const FxLayer *layer)
{
    int index = fx_param_find(layer->params, layer->param_count, "color");
    bool is_main = index >= 0 && layer->params[index].type == FX_PARAM_COLOR &&
                   !fx_layer_keeps_its_color(layer);
    return is_main ? index : -1;
}

static FxColor default_of(const FxParam *param)
{
    FxColor color = {0};
    fx_parse_color(param->fallback, &color, NULL);
    return color;
}

// For a layer with no main colour of its own, the scene's is only a brand.
static FxScheme scheme_of_scene(const FxJob *job, const FxBeneath *beneath, FxColor usual)
{
    FxBrand given = {.colors = {job->color}, .count = 1};
    return fx_scheme_create(beneath, job->color.a > 0 ? &given : &job->brand, NULL, usual);
}

static FxScheme scheme_of_layer(const FxJob *job, const FxLayer *layer, const FxBeneath *beneath)
{
    int main = find_main(layer);
    if (main < 0)
        return scheme_of_scene(job, beneath, FX_RGB(0x1fb8ff));
    const FxArgument *argument = &layer->arguments[main];
    FxColor usual = default_of(&layer->params[main]);
    if (!argument->role)
        return fx_scheme_create(beneath, &job->brand,
                                argument->given ? &argument->value.color : NULL, usual);
    // It is named by a role, and the others go with whatever that comes to.
    FxScheme scene = scheme_of_scene(job, beneath, usual);
    FxColor named = fx_scheme_color(&scene, argument->role, NULL);
    return fx_scheme_create(beneath, &(FxBrand){0}, &named, usual);
}

static bool is_typed(const FxLayer *layer, const char *name)
{
    int index = fx_param_find(layer->params, layer->param_count, name);
    return index >= 0 && layer->arguments[index].given && !layer->arguments[index].role;
}

void fx_layer_choose_colors(const FxJob *job, FxLayer *layer, const FxBeneath *beneath)
{
    FxScheme scheme = scheme_of_layer(job, layer, beneath);
    // Whoever gives both has chosen how the effect looks, and wants no third colour.
    scheme.has_one_ink |= is_typed(layer, "color") && is_typed(layer, "accent");
    for (int i = 0; i < layer->param_count; i++) {
        FxRole role = fx_layer_role(job, layer, i);
        FxArgument *argument = &layer->arguments[i];
        if (!role)
            continue;
        FxColor usual = default_of(&layer->params[i]);
        FxColor color = fx_scheme_color(&scheme, role, argument->given ? NULL : &usual);
        if (argument->given && i == find_main(layer))
            color = scheme.main;
        const char *typed = argument->value.text;
        g_autofree char *text = fx_color_to_text(color);
        fx_param_parse(&layer->params[i], text, &argument->value, NULL);
        argument->value.text = typed;
    }
}

bool fx_layer_keeps_its_color(const FxLayer *layer)
{
    int index = fx_param_find(layer->params, layer->param_count, "color");
    FxRole role = index >= 0 ? layer->params[index].role : FX_ROLE_NONE;
    return role && !fx_role_is_branded(role);
}

bool fx_layer_is_lost_on(const FxLayer *layer, FxColor color, FxColor background)
{
    const double hardly_seen =
        layer->effect && layer->effect->is_backdrop ? 1.3 : 2; // it may be faint
    int main = find_main(layer);
    return main >= 0 && color.a > 0 && layer->params[main].role == FX_ROLE_MAIN &&
           layer->arguments[main].given &&
           fx_colors_match(layer->arguments[main].value.color, color) &&
           fx_color_contrast(color, background) < hardly_seen;
}
