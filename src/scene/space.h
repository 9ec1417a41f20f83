// From the lengths that users write to the pixels of the job's frame.
#pragma once

#include "base/parse.h"
#include "scene/request.h"

// A frame of some size, as it lies in the job's frame: scaled evenly to fit, and centred.
typedef struct {
    FxBox box;
    double scale;
} FxSpace;

// What a setting's lengths are measured in. `fallback` serves if it has no size of its own, or is
// NULL.
FxSpace fx_space_of(const FxSetting *setting, FxSize fallback, FxSize frame);

void fx_space_measure(FxSpace space, const FxLength pair[2], double *across, double *down);
void fx_space_locate(FxSpace space, const FxLength pair[2], double *x, double *y);
