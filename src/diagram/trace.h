// Joins strokes into the lines that the eye sees.
#pragma once

#include "diagram/shapes.h"

// In pixels.
#define FX_JOINT 1.5        // between strokes that go on from one another
#define FX_WIDEST_JUMP 30.0 // where a line is broken to hop over another

// Returns a new array with each separate FxLine that the span's strokes make.
GPtrArray *fx_span_lines(FxSpan strokes);

// Returns a new line along all of those, or NULL if there are none.
FxLine *fx_span_trace(FxSpan span);

// Returns a new line along the middle of a block arrow, to its tip, or NULL if the shape is none.
FxLine *fx_shape_trace_block_arrow(const FxShape *shape, bool *has_two_heads);
