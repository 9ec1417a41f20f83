// The kinds of layer that are not shaders. To add one, list it in kinds.c, and its painter in
// render/layers.c.
#pragma once

#include "scene/layer.h"

struct FxLayerKind {
    const char *name; // the key that starts such a layer, and whose value is what it shows
    const char *description, *example;
    const FxParam *params; // the last is what it shows
    int param_count;

    // Loads what the draft's subject names, and sets the layer's `subject`.
    bool (*open)(FxLayerBuilder *builder, GError **error);
    // Makes all that the layer is drawn from. Its box and its arguments are final.
    bool (*finish)(FxLayerBuilder *builder, GError **error);

    // The others may be NULL.
    // Whether the one can become the other without a cross-fade, as far as their values can.
    bool (*glides)(const FxLayer *from, const FxLayer *to);
    // How long a loop the layer needs, or 0 if any will do. It is not yet finished.
    double (*seconds)(const FxLayerBuilder *builder);
    GDestroyNotify destroy_part;
};

extern const FxLayerKind *const fx_layer_kinds[]; // ends with NULL

// Letter case is ignored. NULL if there is none.
const FxLayerKind *fx_layer_kind_find(const char *name);

// Whether `param` holds what a layer shows, such as an image layer's file or a text layer's words.
// Only a key that names a layer or a kind can set it.
bool fx_param_is_subject(const FxParam *param);
