// SPIR-V as GLSL 3.30, by SPIRV-Cross. Not every package collection has that library, so a build
// may be without it, and then draws effect files only.
#pragma once

#include "base/error.h"

#include <stdint.h>

// Fails, with the reason, in a build that has no SPIRV-Cross.
bool fx_decompiler_check(GError **error);

// Writes the text that fx_compiler_normalise() promises. An error is SPIRV-Cross's own message.
char *fx_decompiler_run(const uint32_t *words, size_t count, GError **error);
