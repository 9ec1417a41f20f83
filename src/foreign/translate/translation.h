// Turns a fragment shader of any dialect into a plain function, which a host can call.
#pragma once

#include "glsl/source.h"

enum { FX_CHANNELS = 4 }; // Shadertoy's iChannel0 to iChannel3

typedef enum { FX_STORAGE_UNIFORM, FX_STORAGE_VARYING, FX_STORAGE_OUTPUT } FxStorage;

// Something that the shader uses and its host would provide. Arrays and structs are taken apart.
typedef struct {
    FxStorage storage;
    const char *target;  // as the translation spells it: "lights[1].color"
    const char *name;    // as a parameter would: "lights_1_color"
    const char *type;    // a scalar, vector, matrix or sampler
    int components;      // 0 for a sampler
    const char *initial; // numbers separated by commas; zeros unless it is declared with a value
} FxVariable;

typedef struct {
    // GLSL 3.30, with no #version. The entry point is fxhost_shader(). Samplers are still uniforms,
    // but the other variables are plain globals. `discard` is a call of fxhost_discard(), and
    // divisors go through fxhost_divisor().
    GString *glsl;
    GArray *variables; // FxVariable
    bool has_main_image, loops, discards;
    GStringChunk *strings;
} FxTranslation;

typedef struct {
    const char *name;                       // for messages
    const char *macro;                      // to define, or NULL
    const char *channel_types[FX_CHANNELS]; // NULL is sampler2D
} FxTranslationParams;

FxTranslation *fx_translation_create(const FxSource *source, FxTranslationParams params,
                                     GError **error);
void fx_translation_destroy(FxTranslation *translation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxTranslation, fx_translation_destroy)
