// glslang, and through it decompiler.h. An error is a compiler's log, for fx_source_explain().
#pragma once

#include "base/error.h"

// The first line of what the next two functions take. No version is more lenient.
#define FX_COMPILER_VERSION "#version 450\n"

// Expands macros and drops comments. Lines keep their numbers.
char *fx_compiler_preprocess(const char *glsl, GError **error);

// Checks a fragment shader, and writes it again as regular GLSL 3.30: a declaration a line, nothing
// that main() does not use, no implicit conversion, no function named like a built-in, and each
// variable zeroed when its function is entered.
char *fx_compiler_normalise(const char *glsl, GError **error);

// Checks a fragment shader that the driver will get as it is against spirv_limits.h, so functions
// that are never called count too. One that does not compile passes: the driver will explain why.
bool fx_compiler_check_limits(const char *glsl, GError **error);
