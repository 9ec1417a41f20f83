// Builds one layer of a job: open it, apply settings in order, and finish it.
#pragma once

#include "scene/assets.h"
#include "scene/options.h"
#include "scene/places.h"
#include "scene/preset.h"

typedef struct {
    FxJob *job;
    FxLayer *layer;
    FxAssets *assets;
    const FxDraftLayer *draft;
    FxOptions options;          // those of the layer's scope
    const FxSetting **settings; // the one that won for each parameter, or NULL
    int step;                   // that the layer is for; after the first, a value A..B is B
    FxSites sites;              // the other layers of that step, once it is to be finished
    const FxBeneath *inherited; // for a label: what its parent is drawn over
    GPtrArray *ranges;          // the settings with such a value
} FxLayerBuilder;

// Adds a layer to those that the job owns, loads what it shows, and gives its parameters their
// defaults.
bool fx_layer_builder_open(FxLayerBuilder *builder, FxJob *job, int index,
                           const FxDraftLayer *draft, FxAssets *assets, GError **error);
void fx_layer_builder_clear(FxLayerBuilder *builder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxLayerBuilder, fx_layer_builder_clear)

// Whether a value A..B has won.
bool fx_layer_builder_has_ranges(const FxLayerBuilder *builder);

// Whether it stands at, or leads to, a place of another layer, which must be finished first.
bool fx_layer_builder_names_places(const FxLayerBuilder *builder);

// Whether `name` is one of the layer's parameters, or an option that any layer takes.
bool fx_layer_takes(const FxLayer *layer, const char *name);

// `name` is the setting's key without its layer. The setting must outlive the builder.
bool fx_layer_builder_apply(FxLayerBuilder *builder, const char *name, const FxSetting *setting,
                            GError **error);

// Whether a setting that was applied has won, and means something to this layer.
bool fx_layer_builder_heeds(const FxLayerBuilder *builder, const char *name,
                            const FxSetting *setting);

// Turns lengths into the job's pixels, and periods into cycles. The job's pass must be set.
// `space` is the size that a length is measured in if its setting has none of its own.
bool fx_layer_builder_finish(FxLayerBuilder *builder, FxSize space, GError **error);
