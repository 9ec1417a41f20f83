#include "scene/kinds.h"

#include "scene/diagram_layer.h"
#include "scene/picture_layer.h"
#include "scene/plot_layer.h"

const FxLayerKind *const fx_layer_kinds[] = {&fx_kind_image, &fx_kind_text, &fx_kind_diagram, NULL};
const FxLayerKind *const fx_effect_kinds[] = {&fx_kind_globe, &fx_kind_map, &fx_kind_noise_radar,
                                              &fx_kind_radar, NULL};

static const FxLayerKind *find(const FxLayerKind *const *kinds, const char *name)
{
    while (*kinds && !fx_names_match(name, (*kinds)->name))
        kinds++;
    return *kinds;
}

const FxLayerKind *fx_layer_kind_find(const char *name)
{
    return find(fx_layer_kinds, name);
}

const FxLayerKind *fx_effect_kind_find(const char *name)
{
    return find(fx_effect_kinds, name);
}

GStrv fx_effect_and_kind_list(void)
{
    g_auto(GStrv) effects = fx_effect_list();
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_addv(names, (const char **)effects);
    for (const FxLayerKind *const *kind = fx_effect_kinds; *kind; kind++)
        if (!fx_effect_is_built_in((*kind)->name))
            g_strv_builder_add(names, (*kind)->name);
    return g_strv_builder_end(names);
}

bool fx_param_is_subject(const FxParam *param)
{
    for (const FxLayerKind *const *kind = fx_layer_kinds; *kind; kind++)
        if (param == &(*kind)->params[(*kind)->param_count - 1])
            return true;
    return false;
}
