// Reads the places and routes of a map or a globe.
#pragma once

#include "geo/cities.h"
#include "plot/plot.h"

// Adds a mark with its `site` for each place, and a route with its ends for each journey, and sizes
// them. Without data there is at most the hub.
bool fx_plot_read_sites(FxPlot *plot, const FxPlotParams *params, GError **error);

// Reads "LAT,LON" or a city's name. For words that are neither, it fails without setting an error.
// `notes` gains a sentence if the largest of several cities is taken.
bool fx_site_parse(const char *words, FxLonLat *site, GPtrArray *notes, GError **error);
