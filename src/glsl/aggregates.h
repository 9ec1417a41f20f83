// Compilers spell out arrays and structs element by element, so a short declaration can be huge.
#pragma once

#include "glsl/tokens.h"

enum { FX_MAX_ELEMENTS = 1 << 16 }; // in one array or struct

// Refuses a shader whose arrays and structs are past the limits, singly or together. A length is
// known if it is arithmetic on numbers and whole constants. The error has the form of a compiler's
// log.
bool fx_aggregates_check(const FxTokens *tokens, GError **error);
