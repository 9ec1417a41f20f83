// The samples that --supersample and --motion-blur average into a frame.
#pragma once

#include "scene/job.h"

static inline int fx_sample_count(const FxJob *job)
{
    return job->supersample * job->supersample * job->motion_blur;
}

// Samples lie on a grid in each pixel, and evenly through the frame's time.
static inline FxMoment fx_sample_moment(const FxJob *job, int frame, int sample)
{
    int side = job->supersample;
    int column = sample % side, row = sample / side % side, instant = sample / (side * side);
    return (FxMoment){frame, (double)instant / job->motion_blur, (column + 0.5) / side - 0.5,
                      (row + 0.5) / side - 0.5};
}
