// A GLSL preprocessor whose time and memory are bounded, which those of glslang and of the drivers
// are not. It sees every shader before they do, and leaves it to them to complain about mistakes.
#pragma once

#include "base/error.h"

// Returns the code that is not in a comment or a false #if, with its macros expanded, a space after
// each token, and each line at its old number. If macros grow or nest past the limits, returns NULL
// with an error in the form of a compiler's log.
char *fx_preprocessor_run(const char *glsl, GError **error);
