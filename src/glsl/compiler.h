// The reference compiler, glslang. An error is a compiler's log, for fx_source_explain().
#pragma once

#include "base/error.h"

// The first line of what the next two functions take. No version is more lenient.
#define FX_COMPILER_VERSION "#version 450\n"

// Expands macros and drops comments. Lines keep their numbers.
char *fx_compiler_preprocess(const char *glsl, GError **error);

// Compiles a fragment shader, and returns an array of SPIR-V words within spirv_limits.h.
GArray *fx_compiler_compile(const char *glsl, GError **error);

// Checks a fragment shader that the driver will get as it is against spirv_limits.h, so functions
// that are never called count too. One that does not compile passes: the driver will explain why.
bool fx_compiler_check_limits(const char *glsl, GError **error);
