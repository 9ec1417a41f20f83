// Writes a fragment shader again, by way of SPIR-V and SPIRV-Cross.
#pragma once

#include "base/error.h"

#include <spirv_cross_c.h>

typedef struct {
    // Regular GLSL 3.30: a declaration a line, nothing that main() does not use, no implicit
    // conversion, no function named like a built-in, and each variable zeroed when its function is
    // entered.
    const char *glsl;
    GArray *words;          // of the SPIR-V
    spvc_compiler compiler; // knows each variable and member by the name that `glsl` gives it
    spvc_context context;   // owns `glsl` and `compiler`
} FxDecompiled;

// `glsl` starts with FX_COMPILER_VERSION. An error is glslang's log or SPIRV-Cross's own message.
FxDecompiled *fx_decompiled_create(const char *glsl, GError **error);
void fx_decompiled_destroy(FxDecompiled *decompiled);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxDecompiled, fx_decompiled_destroy)
