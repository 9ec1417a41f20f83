// A diagram in the pixels of a frame that shows it.
#pragma once

#include "diagram/diagram.h"

// From the drawing's pixels to the frame's, when the drawing is stretched over `box`, and that is
// turned clockwise about `pivot`.
cairo_matrix_t fx_diagram_matrix(const FxDiagram *diagram, FxBox box, double degrees,
                                 FxPoint pivot);

// Returns a new line.
FxLine *fx_line_transform(const FxLine *line, const cairo_matrix_t *matrix);

// Returns new places, which also answer to "#" and the id of any element.
FxPlaces *fx_diagram_show_places(const FxDiagram *diagram, cairo_matrix_t to_frame);
