// Shader programs, compiled once for each context.
#pragma once

#include "render/context.h"

#include <glad/gl.h>

// The program whose fragment shader is `glsl` (or nothing, if NULL) followed by
// shaders/runtime/`main`.glsl. Its vertex shader covers the viewport. Returns 0 with the
// compiler's log as the error, in which `glsl` starts at line 2.
GLuint fx_program_get(FxContext *context, const char *glsl, const char *main, GError **error);
