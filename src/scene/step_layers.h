// Builds what each layer is in each of a job's steps, and the steps' views.
#pragma once

#include "scene/assign.h"

// The steps must have their times. `builders` have all the settings of the first step, and are
// finished here. `space` is as for fx_space_of().
bool fx_steps_fill(FxJob *job, const FxDraft *draft, const FxOptions *options, FxRouting *routing,
                   FxLayerBuilder *builders, FxSize space, GError **error);
