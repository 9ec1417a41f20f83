// Shader programs, compiled once for each context.
#pragma once

#include "gl/api.h"
#include "gl/context.h"

// The text of shaders/runtime/`name`.glsl.
const char *fx_program_text(const char *name);

// The program with this fragment shader, which has no #version line. Its vertex shader covers the
// viewport. Returns 0 with the compiler's log as the error, in which `glsl` starts at line 2.
GLuint fx_program_get(FxContext *context, const char *glsl, GError **error);

// The same with the vertex shader shaders/runtime/`cover`.glsl, the only one that fits `glsl`.
GLuint fx_program_get_with(FxContext *context, const char *cover, const char *glsl, GError **error);

// Ends a pass. The programs that it used are kept, and a few of those used most lately before it.
void fx_program_trim(FxContext *context);
