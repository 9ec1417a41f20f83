// Decides which layers each setting reaches, and in what order.
#pragma once

#include "scene/layer.h"

typedef struct {
    const FxJob *job;
    FxLayerBuilder *builders; // one for each of the job's layers
    int first_drafted;        // 1 if the layer of --image lies under the others
    const GArray *settings;   // FxSetting, for the whole scene
} FxAssignment;

// Applies the scene's settings and each layer's own. A name that nothing takes is refused.
bool fx_assign(const FxAssignment *to, GError **error);

// The option that the setting is for, unless that is a layer's or there is none.
const FxOption *fx_setting_scene_option(const FxSetting *setting);
