// Polylines as triangles, so that a shader runs only near them. It is told where each pixel lies
// along and across its line; see shaders/runtime/stroke.glsl.
#pragma once

#include "base/line.h"
#include "render/painter.h"
#include "render/tiles.h"

typedef struct {
    const FxLine *line; // in the pixels of the pass; it is closed if it ends where it starts
    double reach;       // how far from the line the shader draws
    bool is_filled;     // the shader also runs inside it, which must then be closed and convex
    float color[4], values[4]; // are passed on to the shader
} FxStroke;

// Strokes are added to a zeroed one, and then drawn any number of times.
typedef struct {
    GArray *vertices; // until they are first drawn
    GLuint array, buffer;
    int count;
} FxStrokes;

void fx_strokes_clear(FxStrokes *strokes);

// Marks in `tiles` all that the stroke may draw. What is outside their frame is left out.
void fx_strokes_add(FxStrokes *strokes, const FxStroke *stroke, FxTiles *tiles);

// Makes current the program of shaders/runtime/`name`.glsl, which follows stroke.glsl, and returns
// it so that its own uniforms can be set. `defines` go before both. Returns 0 on failure.
GLuint fx_strokes_use_program(const FxStudio *studio, const char *defines, const char *name,
                              const FxMoment *moment, GError **error);

// Draws them all with that program, in the order in which they were added.
void fx_strokes_draw(FxStrokes *strokes, const FxTarget *target);

// Draws only those that were added while the length of `vertices` went from `first` to `end`.
void fx_strokes_draw_part(FxStrokes *strokes, int first, int end, const FxTarget *target);
