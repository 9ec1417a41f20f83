// The times of a job's steps, and which of them are played.
#pragma once

#include "scene/assign.h"

// Gives the job its steps with their times, and chooses those that are played. `has_ranges` says
// that a layer has a value A..B. `*seconds` becomes how long they take, or 0 if the options decide
// that as for any loop.
bool fx_steps_time(FxJob *job, const FxDraft *draft, const FxOptions *options, bool has_ranges,
                   double *seconds, GError **error);

// Lays the hold, move and view of step `number` over the scene's options.
bool fx_step_read_options(const FxDraft *draft, int number, FxOptions *options, GError **error);

// The last thing to be done to a job.
void fx_steps_finish(FxJob *job);
