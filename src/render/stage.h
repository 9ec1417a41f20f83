// One stage of a foreign shader on the GPU: its program, with all that is constant baked in, and
// the images that it reads.
#pragma once

#include "effect/foreign.h"
#include "render/context.h"
#include "render/surface.h"
#include "scene/job.h"

// What all the stages of a layer are compiled for.
typedef struct {
    const FxJob *job;
    const FxLayer *layer;
    const FxPass *pass;
    FxSize size;    // of the image
    int density;    // how many of the shader's pixels lie along one of the image's
    double opacity; // of the image
    float under[4]; // a flat colour to lay the image on, premultiplied
} FxStaging;

typedef struct {
    GLuint program;
    bool guarded;
    FxSurface images[FX_MAX_INPUTS]; // for the inputs that have one
    GLuint samplers[FX_MAX_INPUTS];
} FxStageProgram;

// What the shader is told is its resolution.
static inline FxSize fx_staging_resolution(const FxStaging *staging)
{
    return (FxSize){staging->size.width * staging->density,
                    staging->size.height * staging->density};
}

// The size of what stage `index` draws: the resolution, unless it is a buffer that asks for
// another.
FxSize fx_staging_stage_size(const FxStaging *staging, int index);

bool fx_stage_program_init(FxStageProgram *compiled, FxContext *context, const FxStaging *staging,
                           int stage, GError **error);
void fx_stage_program_clear(FxStageProgram *compiled); // accepts a zeroed one

// Makes it the current program. `buffers` has the texture of each buffer's latest contents.
void fx_stage_program_use(const FxStageProgram *compiled, const FxStage *stage,
                          const GLuint *buffers);
