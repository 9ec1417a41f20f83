// --max-size: finds the best version of an output that fits.
#pragma once

#include "gl/context.h"
#include "pipeline/plan.h"

// The output has been written once, at full quality. If that is too large, it is replaced.
bool fx_budget_fit(FxPlan *plan, FxContext *context, FxOutput *output, GError **error);
