// A table's places and routes on a flat map.
#pragma once

#include "plot/plot.h"

typedef struct {
    FxLand *own_land;     // or NULL for the Earth's; the plot takes a reference
    const GArray *region; // FxLonLat that must be in the frame; if it is empty, the data must
    bool has_edges;       // its box ends inside the frame
    FxLandStyle style;
    FxColor land_color;
} FxMapParams;

FxPlot *fx_map_create(const FxPlotParams *params, FxMapParams map, GError **error);

// Returns whether the site is within the map's box.
bool fx_map_locate(const FxPlot *plot, FxLonLat site, FxVector *at);
