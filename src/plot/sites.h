// Reads the places and routes of a map or a globe.
#pragma once

#include "plot/plot.h"

// Adds a mark with its `site` for each place, and a route with its ends for each journey, and sizes
// them. Without data there is at most the hub.
bool fx_plot_read_sites(FxPlot *plot, const FxPlotParams *params, GError **error);
