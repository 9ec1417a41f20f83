// Decides which layers each setting reaches, and which setting wins.
#pragma once

#include "scene/layer.h"

// For each layer, the settings that reach it, weakest first.
typedef struct FxRouting FxRouting;

// `layers` have been opened from the draft's, which must outlive the result. A name that nothing
// takes is refused.
FxRouting *fx_routing_create(const FxDraft *draft, const FxLayer *layers, GPtrArray *notes,
                             GError **error);
void fx_routing_destroy(FxRouting *routing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxRouting, fx_routing_destroy)

// Whether any key of that step reaches layer `index`.
bool fx_routing_changes(const FxRouting *routing, int index, int step);

// Applies to the builder of layer `index` all that has reached it by that step.
bool fx_routing_apply(FxRouting *routing, int index, int step, FxLayerBuilder *builder,
                      GError **error);

// Adds a note about each flag and key that has made no difference to any layer so far.
void fx_routing_note_idle(const FxRouting *routing, GPtrArray *notes);

// The option that the setting is for, unless that is a layer's or there is none.
const FxOption *fx_setting_scene_option(const FxSetting *setting);
