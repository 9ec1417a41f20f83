// Chooses the projection that shows some positions best.
#pragma once

#include "geo/projection.h"

// Below this latitude lies only Antarctica, which a map of the world leaves out unless it is
// needed.
#define FX_FAR_SOUTH (-60.0)

typedef struct {
    FxBox box;        // all that the map fills
    double margin;    // the share of that, on each side, which a region's positions keep out of
    double footer;    // the height that a legend takes at the bottom
    bool has_coasts;  // Natural Earth's, which are too coarse to go very close to
    bool needs_edges; // of the world, if that is what is shown
} FxFraming;

// With no positions, it frames the world. `*is_world` says whether all the world is in the box.
FxProjection fx_projection_frame(FxFraming framing, const FxLonLat *positions, size_t count,
                                 bool *is_world);
