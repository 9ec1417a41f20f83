// A shader written for another host, translated and ready for src/foreign/play.
#pragma once

#include "effect/effect.h"

enum { FX_MAX_BUFFERS = 8, FX_MAX_INPUTS = 15 };

typedef enum { FX_FILTER_NEAREST, FX_FILTER_LINEAR, FX_FILTER_MIPMAP } FxFilter;

// What a sampler reads: a buffer, an image, or with neither, black.
typedef struct {
    const char *sampler; // its name in the stage's GLSL, or NULL if only its size is read
    int buffer;          // the index of the stage that draws it, or -1
    int param;           // the index of an image parameter, or -1
    FxFilter filter;
    bool repeats;
    bool flipped;  // the image's top row is at v = 1
    bool srgb;     // the image is decoded to linear light
    bool red_only; // green and blue read as 0, and alpha as 1
} FxInput;

// One of the draws that make a frame.
typedef struct {
    // Defines `vec4 fxhost_run()`, to stand between shaders/runtime/host.glsl and stage.glsl. It
    // needs a macro FXHOST_ARGUMENT_n with the numbers of each parameter n, and FXHOST_INPUT_n with
    // the width and height of each input n.
    char *glsl;
    FxInput inputs[FX_MAX_INPUTS];
    int input_count;
    bool loops, discards;
    // At most one of these is not zero, for a buffer that does not have the image's size.
    FxSize fixed_size;
    double scale;
} FxStage;

struct FxForeign {
    FxStage stages[FX_MAX_BUFFERS + 1]; // the buffers in the order that they are drawn; the image
    int buffer_count;
    bool byte_buffers;  // they hold 8 bits, and not floats
    bool has_feedback;  // a frame depends on those before it
    bool opaque;        // the image's alpha is ignored
    bool linear_colors; // a parameter that is typed as a colour arrives in linear light
    const char *remark; // for the summary, or NULL
};

// Recognises the dialect of `effect->text`, and fills in the rest of `effect`, which has no source.
bool fx_foreign_load(FxEffect *effect, GError **error);
