// Compiles an effect file for one of its jobs, and gives the program a layer's values.
#pragma once

#include "render/painter.h"
#include "scene/uniforms.h"

// One layer's use of an effect, in its current pose.
typedef struct {
    FxStudio *studio;
    int index; // of the layer
    const FxLayer *layer;
    GArray *uniforms; // FxUniform
    int area;         // of its cover
    bool guarded;
    bool moves_corner; // fx_corner is not the same in all its draws
} FxEffectUse;

typedef struct {
    GLuint name;
    GLint *locations; // for each of the layer's uniforms
    GLint jitter, corner, question;
} FxEffectProgram;

// The program that surveys the effect, before it is drawn in a pose.
bool fx_effect_program_for_survey(FxEffectProgram *program, const FxEffectUse *use, GError **error);

// The program that asks it, before a frame, where it draws and moves.
bool fx_effect_program_for_activity(FxEffectProgram *program, const FxEffectUse *use,
                                    GError **error);

// The program that draws it, reading what prepare() returns from a texture if that is `kept`. In a
// large loop, the values that all the effect's layers always share are compiled in.
bool fx_effect_program_for_drawing(FxEffectProgram *program, const FxEffectUse *use, bool kept,
                                   GError **error);

// Accepts a zeroed one.
void fx_effect_program_clear(FxEffectProgram *program);

// Makes it the current program, with the layer's values as they are at the moment.
void fx_effect_program_use(const FxEffectProgram *program, const FxEffectUse *use,
                           const FxMoment *moment);

static inline bool fx_uniform_is_phase(const FxUniform *uniform, const FxLayer *layer)
{
    return uniform->param >= 0 && layer->params[uniform->param].type == FX_PARAM_PERIOD;
}
