// Arithmetic on whole numbers, as in an #if or in the length of an array.
#pragma once

#include "glsl/lexer.h"

#include <stdint.h>

// Evaluates an array of FxLexeme. A name counts as 0, as does whatever is malformed. Returns false
// if the expression nests past FX_MAX_NESTING.
bool fx_arithmetic_evaluate(const GArray *lexemes, int32_t *value);
