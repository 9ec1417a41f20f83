// One stage of a foreign shader on the GPU: its program, with all that is constant baked in, and
// the images that it reads.
#pragma once

#include "foreign/translate/foreign.h"
#include "gl/context.h"
#include "gl/surface.h"
#include "scene/timeline.h"

// What all the stages of a layer are compiled for.
typedef struct {
    const FxJob *job;
    int index;            // of the layer
    const FxLayer *layer; // as it is in the first step
    const FxPass *pass;
    FxSize size;    // of the image
    int density;    // how many of the shader's pixels lie along one of the image's
    double opacity; // of the image
    float under[4]; // a flat colour to lay the image on, premultiplied
} FxStaging;

// The layer at one moment, and the part of its image that is to fill a surface.
typedef struct {
    const FxLayer *layer;
    double width, height; // of the image
    FxBox window;
} FxFraming;

typedef struct {
    GLuint program;
    const FxImage *sources[FX_MAX_INPUTS]; // of `images`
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

// Makes it the current program, with the values that `framing` has. It is compiled the first time,
// and again if its images have changed. `buffers` has the texture of each buffer's latest contents.
bool fx_stage_program_use(FxStageProgram *compiled, FxContext *context, const FxStaging *staging,
                          int index, const FxFraming *framing, const GLuint *buffers,
                          GError **error);

// Accepts a zeroed one.
void fx_stage_program_clear(FxStageProgram *compiled);
