// A job as a document that draws it somewhere else. `stamp` goes in a comment at the top.
#pragma once

#include "scene/job.h"

// Fails unless the job is a single effect file, which is all that a document can hold.
bool fx_export_check(const FxJob *job, const char *format, GError **error);

// Returns the uniforms of the one layer of a job that has passed that check.
GArray *fx_export_uniforms(const FxJob *job);

// A Shadertoy shader with the parameters and background of the one job baked in.
char *fx_export_shadertoy(const FxJob *const *jobs, int count, const char *stamp, GError **error);

// A page that plays the job live, or with several jobs, a grid to pick from.
char *fx_export_page(const FxJob *const *jobs, int count, const char *stamp, GError **error);
