// A table's rows as the contacts on a radar.
#pragma once

#include "plot/plot.h"

typedef struct {
    double rim;       // in box units
    bool shows_rings; // the user has not turned them off
    bool draws_rings; // its effect does
} FxScopeParams;

FxPlot *fx_radar_create(const FxPlotParams *params, FxScopeParams scope, GError **error);

// Reads "BEARING,RANGE", in which the rim's range is 1. For words that are no such pair, it fails
// without setting an error.
bool fx_radar_locate(const FxPlot *plot, const char *words, FxVector *at, GError **error);

enum { FX_RADAR_RINGS = 4 }; // with the rim
