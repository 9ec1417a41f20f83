// Builds a job's steps: their times, their views, and what each layer is in each.
#pragma once

#include "scene/assign.h"

// Gives the job its steps with their times, and chooses those that are played. `has_ranges` says
// that a layer has a value A..B. `*seconds` becomes how long they take, or 0 if the options decide
// that as for any loop.
bool fx_steps_time(FxJob *job, const FxDraft *draft, const FxOptions *options, bool has_ranges,
                   double *seconds, GError **error);

// Fills in their layers and views. `builders` have finished the layers of the first step. `space`
// is as for fx_space_of().
bool fx_steps_fill(FxJob *job, const FxDraft *draft, const FxOptions *options, FxRouting *routing,
                   const FxLayerBuilder *builders, FxSize space, GError **error);

// The last thing to be done to a job.
void fx_steps_finish(FxJob *job);
