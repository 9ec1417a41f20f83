#include "scene/kinds.h"

#include "scene/diagram_layer.h"
#include "scene/picture_layer.h"

const FxLayerKind *const fx_layer_kinds[] = {&fx_kind_image, &fx_kind_text, &fx_kind_diagram, NULL};

const FxLayerKind *fx_layer_kind_find(const char *name)
{
    for (const FxLayerKind *const *kind = fx_layer_kinds; *kind; kind++)
        if (fx_names_match(name, (*kind)->name))
            return *kind;
    return NULL;
}

bool fx_param_is_subject(const FxParam *param)
{
    for (const FxLayerKind *const *kind = fx_layer_kinds; *kind; kind++)
        if (param == &(*kind)->params[(*kind)->param_count - 1])
            return true;
    return false;
}
