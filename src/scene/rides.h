// Layers that stand at, or lead to, a place that moves, such as a city on the turning globe.
#pragma once

#include "scene/layer.h"
#include "scene/timeline.h"

// Gives the builder's layer, whose box and points are final, a ride for each such place.
void fx_rides_find(FxLayerBuilder *builder);

// Returns a copy of the step's layer at `index`, which borrows from it, as its rides have moved and
// faded it at the moment. Is NULL if it has none.
FxLayer *fx_layer_carry(const FxJob *job, const FxStep *step, int index, const FxPass *pass,
                        const FxMoment *moment);
