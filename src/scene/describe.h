// A job's resolved values as text, spelled as a user would type them.
#pragma once

#include "scene/job.h"

char *fx_argument_to_text(const FxParam *param, const FxValue *value);

// Calls `emit` with each value that decides the job's frames: "size", "layer 2 color" and so on.
// Paths are given as the file `namer` would name them.
void fx_job_describe(const FxJob *job, const char *namer,
                     void (*emit)(void *data, const char *name, const char *value), void *data);
