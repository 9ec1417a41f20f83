// A table's places and routes on the globe.
#pragma once

#include "plot/plot.h"

FxPlot *fx_globe_create(const FxPlotParams *params, GError **error);

// Finds the middle of the globe's places, of which it must have some. Returns how closely they lie
// round that, from 0 to 1.
double fx_globe_find_middle(const FxPlot *plot, FxLonLat *middle);

// Returns new GLSL with the land as the bits that shaders/lib/earth.glsl reads. `own_land` is NULL
// for the Earth's.
char *fx_globe_land_glsl(const FxLand *own_land);
