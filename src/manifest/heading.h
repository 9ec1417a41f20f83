// A manifest's heading: what was asked for, what that came to, and what drew it.
#pragma once

#include "manifest/manifest.h"
#include "scene/job.h"
#include "scene/request.h"

// A file that is made with the manifest.
typedef struct {
    char *path;
    uint64_t subject; // of its stamp
} FxListedOutput;

// Returns the heading for a manifest at `path`, to which the paths in it are relative. `outputs`
// holds FxListedOutput.
char *fx_heading_create(const FxJob *job, const char *path, const GArray *outputs,
                        const char *renderer);

// Returns what the manifest at `path` asked for, with that manifest as its only output.
FxRequest *fx_heading_request(const char *path, GError **error);

// Returns an FxListedOutput for each file that the manifest at `path` names.
GArray *fx_heading_outputs(const char *path);

// Whether the line with this name is part of what was asked for, the outputs included.
bool fx_heading_is_request(const char *name);
