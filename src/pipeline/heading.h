// A manifest's heading: what was asked for, what that came to, and what drew it.
#pragma once

#include "output/manifest.h"
#include "scene/job.h"
#include "scene/request.h"

// For a manifest at `path`, to which the paths in it are relative.
char *fx_heading_create(const FxJob *job, const char *path, const char *renderer);

// What the manifest at `path` asked for, with that manifest as its only output.
FxRequest *fx_heading_request(const char *path, GError **error);

// Whether the line with this name is part of what was asked for.
bool fx_heading_is_request(const char *name);
