// A shader that a layer can draw: one from the catalogue, or a user's file.
#pragma once

#include "effect/param.h"
#include "glsl/source.h"

// A shader written for another host, such as Shadertoy; see src/foreign.
typedef struct FxForeign FxForeign;

// Immutable once loaded, and so shared between layers and threads.
typedef struct {
    char *name; // a built-in's, or the path that it was loaded from
    bool built_in;
    char *text; // of the file itself, with its includes unexpanded
    const char *description;
    GArray *params;   // FxParam
    GPtrArray *files; // the path of each file on disk that it was made from
    GPtrArray *owned; // what `description` and `params` point to; freed with g_free

    // An effect file has a source. Any other shader is foreign.
    FxSource *source;
    bool overflows;   // may draw outside its box
    bool is_backdrop; // is a scene's background, and so fills a frame of any shape
    bool has_reach, has_detail_reach, has_reach_now, has_motion_reach, has_prepare;
    bool has_digits; // it includes <digits.glsl>, and so has the parameters `font` and `weight`
    bool loops, discards;
    FxForeign *foreign;
    void (*destroy_foreign)(FxForeign *foreign);
} FxEffect;

// A built-in that is not in the catalogue.
#define FX_LEADER_EFFECT "(leader)"

GStrv fx_effect_list(void);
bool fx_effect_is_built_in(const char *name);

// Returns a reference, to be dropped with fx_effect_unref().
FxEffect *fx_effect_load_built_in(const char *name, GError **error);

// The same for `text`, which is valid UTF-8 and the contents of `path`. If it is not an effect
// file, the result has no source, and it is for the caller to fill in the rest.
FxEffect *fx_effect_load_text(const char *path, const char *text, GError **error);

FxEffect *fx_effect_ref(FxEffect *effect);
void fx_effect_unref(FxEffect *effect);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxEffect, fx_effect_unref)

// An effect file as GLSL with no #version and no main(): the prelude, the effect, and then
// shaders/runtime/layer.glsl, whose functions a main() calls. The effect's own lines start after
// `*offset` others. `supplied` is GLSL that its libraries read, such as a font's figures.
char *fx_effect_glsl(const FxEffect *effect, const char *supplied, int path_capacity, int *offset);
