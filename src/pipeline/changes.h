// --save-frames: pictures of a frame that differs from its manifest.
#pragma once

#include "pipeline/plan.h"

// Saves frame `index` as it is now. If one of `old_files` (paths) still holds that frame, also
// saves it as it was and a picture of where the two differ. Adds notes to the manifest's output.
bool fx_changes_save(FxPlan *plan, FxContext *context, FxOutput *manifest, int index,
                     const GPtrArray *old_files, GError **error);
