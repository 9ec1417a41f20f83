// Time. Only this module knows what a layer is at a moment, and when a picture repeats.
#pragma once

#include "scene/job.h"

// The phase of the motion whose period is parameter `index`. It rises by 1 in each cycle.
double fx_time_phase(const FxJob *job, const FxLayer *layer, int index, const FxPass *pass,
                     const FxMoment *moment);

// How many times the same picture comes round in the loop. Is 0 if nothing moves.
int fx_time_repeats(const FxJob *job);

// After how many frames of `pass` the picture repeats exactly. Divides the number of frames.
int fx_time_cycle_frames(const FxJob *job, const FxPass *pass);

// The fastest motion. With 2 frames or fewer for each beat it would stand still or run backwards.
typedef struct {
    int beats;            // how often its pattern comes round in the loop; 0 if none is known
    const FxLayer *layer; // that has it
} FxPace;

FxPace fx_time_fastest(const FxJob *job);
