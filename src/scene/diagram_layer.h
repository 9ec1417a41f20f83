// Diagram layers: an SVG, with traffic on its edges.
#pragma once

#include "diagram/traffic.h"
#include "scene/kinds.h"

extern const FxLayerKind fx_kind_diagram;

// The `part` of such a layer.
typedef struct {
    FxDiagram *diagram;
    FxTraffic *traffic;
    FxColor paper;  // to paint under the drawing; clear for none
    int flow_beats; // cycles of all else in one of the journey's
} FxDiagramPart;

// Whether the layer's journey is another in some step, so that each step's takes that step's hold.
bool fx_diagram_journeys_by_step(const FxJob *job, int index);

// The places of a finished layer that shows this diagram's drawing.
FxPlaces *fx_diagram_places_in(const FxDiagram *diagram, const FxLayer *layer);

// The size of frame for a drawing alone: of its shape, and large enough to read.
FxSize fx_diagram_frame(FxSize drawing);

// Refuses the source file of a diagram, saying how to export it. Any other path is accepted.
bool fx_diagram_check_exported(const char *path, GError **error);
