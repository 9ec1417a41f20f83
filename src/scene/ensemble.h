// What finished layers must know of each other to look right together: a background clears for the
// words above it, spotlights share one shade, and the ends of many fly-lines are small.
#pragma once

#include "scene/job.h"

// Call it last, once every step has all its layers.
void fx_ensemble_arrange(FxJob *job);
