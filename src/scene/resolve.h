// From a request to a job. Later wins: defaults, the source, each preset, flags.
#pragma once

#include "scene/assets.h"
#include "scene/job.h"
#include "scene/request.h"

// An image larger than this gives the frame its shape but not its size, which players would refuse.
extern const FxSize fx_largest_from_image;

// The job does not depend on the request once it is made.
FxJob *fx_job_resolve(const FxRequest *request, FxAssets *assets, GError **error);

// As much of a job as `list` and `info` show: it has no geometry, and may have no layers.
FxJob *fx_job_outline(const FxRequest *request, FxAssets *assets, GError **error);

// A job as fx_job_resolve() makes it, for finding out where things are and not for drawing.
FxJob *fx_job_survey(const FxRequest *request, FxAssets *assets, GError **error);
