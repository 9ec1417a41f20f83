// The nodes and edges of a drawing, whichever tool made it. Lengths are as in shapes.h.
#pragma once

#include "base/places.h"
#include "diagram/shapes.h"

// How an edge is drawn.
typedef struct {
    GPtrArray *shafts, *heads; // FxShape; there is a shaft
    bool has_two_heads;
    bool is_area;     // a block arrow, which stays as it is under its traffic
    bool is_animated; // by the file itself
} FxEdgeLook;

// It is immutable and reference-counted, so layers and threads can share it.
typedef struct {
    FxShapes *shapes;
    FxPlaces *places;    // its nodes and edges; a sequence's messages are in order
    GArray *looks;       // FxEdgeLook, for each edge
    GPtrArray *outlines; // FxLine: convex, round each place
    GPtrArray *labels;   // FxShape: all that the edges' labels are made of
    bool is_sequence;
    int lineless_edges; // drawn as areas that cannot be followed, and so not among the edges
    double unit;        // 1 for a diagram with 14-pixel type
} FxDiagram;

// A drawing that is no diagram has no edges. One that is past the limits is refused.
FxDiagram *fx_diagram_read(const FxDrawing *drawing, GError **error);

// Returns a new reference to a diagram that also has the elements which these words name by "#" and
// their ids: as edges if `lines` names them and they have a stroke, and otherwise as nodes.
FxDiagram *fx_diagram_add_elements(FxDiagram *diagram, const char *lines, const char *nodes);

FxDiagram *fx_diagram_ref(FxDiagram *diagram);
void fx_diagram_unref(FxDiagram *diagram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxDiagram, fx_diagram_unref)
