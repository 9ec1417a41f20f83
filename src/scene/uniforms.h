// The uniforms of an effect file's layer, for whatever draws it: GL, an exported shader or a page.
#pragma once

#include "scene/timeline.h"

typedef enum { FX_UNIFORM_FLOAT, FX_UNIFORM_INT, FX_UNIFORM_BOOL } FxUniformType;

typedef struct {
    char *name; // as GLSL spells it: "extent", "period.phase", "via.points[2]"
    FxUniformType type;
    int components; // 1 to 4
    double values[4];
    int param; // the index of the parameter that it comes from, or -1
} FxUniform;

// Every uniform of fx_effect_glsl(), as it is at frame 0. Colours are premultiplied and points are
// in box units. A uniform that comes from a period moves as fx_time_phase() says.
GArray *fx_layer_uniforms(const FxJob *job, const FxPose *pose, const FxPass *pass);

void fx_uniforms_add(GArray *uniforms, const char *name, int components, const double *values);

// The uniform's value as a GLSL expression.
char *fx_uniform_literal(const FxUniform *uniform);

// Rewrites the declaration of each uniform that is `fixed` as a variable with that value. A
// struct's members cannot be fixed; NULL fixes all others. Lines keep their numbers.
char *fx_uniforms_bake(const char *glsl, const GArray *uniforms, const bool *fixed);
