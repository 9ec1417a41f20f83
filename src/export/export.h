// A job as a document that draws it somewhere else. `stamp` goes in a comment at the top.
#pragma once

#include "scene/job.h"

// Fails unless the job is a single effect file, alone or over an image that is as --image gives it.
bool fx_export_check(const FxJob *job, const char *format, GError **error);

// Of a job that has passed that check: its effect, the image beneath that or NULL, and the effect's
// uniforms, which the caller owns.
const FxLayer *fx_export_layer(const FxJob *job);
const FxLayer *fx_export_backdrop(const FxJob *job);
GArray *fx_export_uniforms(const FxJob *job);

// A Shadertoy shader with the parameters and background of the one job baked in.
char *fx_export_shadertoy(const FxJob *const *jobs, int count, const char *stamp, GError **error);

// A format that a page's command may ask for.
typedef struct {
    const char *name, *description;
    bool has_alpha, needs_matte;
    int max_fps; // or 0
} FxPageFormat;

// A page that plays the job live, or with several jobs, a grid to pick from. `formats` ends with a
// NULL name.
char *fx_export_page(const FxJob *const *jobs, int count, const FxPageFormat *formats,
                     const char *stamp, GError **error);
