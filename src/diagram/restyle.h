// Copies of a diagram's drawing in which some of its edges are drawn differently. Each lies on
// `paper`, unless that is clear.
#pragma once

#include "diagram/diagram.h"

// For the edges whose element of `replaced` is true, leaves out the line, and keeps the heads.
FxDrawing *fx_diagram_hide_edges(const FxDiagram *diagram, FxColor paper, const bool *replaced,
                                 GError **error);

// Each edge whose element of `reaches` is above 0 becomes a magenta band that reaches that far from
// its line. The band has the line's place in the stack, but lies under all the edges' labels and
// heads. So the picture tells, in each pixel, how much of what moves on that edge can be seen.
FxDrawing *fx_diagram_key_edges(const FxDiagram *diagram, FxColor paper, const double *reaches,
                                GError **error);
