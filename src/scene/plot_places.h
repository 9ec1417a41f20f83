// The places that a plot offers to other layers: its marks, any city, and coordinates.
#pragma once

#include "scene/kinds.h"

// For a layer whose plot is made. They borrow it and the job, and have no labels yet.
FxPlaces *fx_plot_places_create(const FxJob *job, const FxLayer *layer);

// Gives them the sizes and the labels that they have in frame 0 of a step with this lettered layer.
void fx_plot_places_take_labels(const FxJob *job, const FxLayer *layer);

// As FxLayerKind's.
bool fx_globe_find_spot(const FxLayer *layer, const char *words, FxRide *ride);
double fx_globe_follow_spot(const FxJob *job, const FxLayer *layer, const FxRide *ride,
                            const FxPass *pass, const FxMoment *moment, FxPoint *point);
