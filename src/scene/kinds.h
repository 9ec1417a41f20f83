// The kinds of layer that are not shaders. To add one, list it in kinds.c, and its painter in
// render/layers.c.
#pragma once

#include "scene/layer.h"
#include "scene/timeline.h"

// As in <style.glsl>.
#define FX_GLOW_DESCRIPTION "From flat and crisp, to halos and fading trails"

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
    // The paths of the installed fonts that it is drawn with, if it has words of its own.
    const GPtrArray *(*font_files)(const FxLayer *layer);

    // These two are for a kind whose places move; see rides.h. The first fills in the `spot` that
    // the words name, if they name one. The second says where that is, and how well it is seen.
    bool (*find_spot)(const FxLayer *layer, const char *words, FxRide *ride);
    double (*follow_spot)(const FxJob *job, const FxLayer *layer, const FxRide *ride,
                          const FxPass *pass, const FxMoment *moment, FxPoint *point);
};

extern const FxLayerKind *const fx_layer_kinds[]; // ends with NULL

// Letter case is ignored. NULL if there is none.
const FxLayerKind *fx_layer_kind_find(const char *name);

// The kinds that are named as effects are, and whose last parameter is like any other. If the
// catalogue has an effect of that name, the layer has it too, and its parameters come first.
extern const FxLayerKind *const fx_effect_kinds[]; // ends with NULL
const FxLayerKind *fx_effect_kind_find(const char *name);

// Returns the names of the catalogue's effects and of those kinds.
GStrv fx_effect_and_kind_list(void);

// Whether `param` holds what a layer shows, such as an image layer's file or a text layer's words.
// Only a key that names a layer or a kind can set it.
bool fx_param_is_subject(const FxParam *param);
