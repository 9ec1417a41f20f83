// One pass through the loop: this thread draws, while a thread for each output writes.
#pragma once

#include "gl/context.h"
#include "pipeline/plan.h"

// Replaces the sinks of `outputs`, which all have the same pass. `context` may be NULL if none of
// them needs frames.
bool fx_pass_run(FxPlan *plan, FxContext *context, FxOutput *const *outputs, int count,
                 GError **error);

// Seconds since `*since`, which becomes now.
double fx_lap(gint64 *since);
