// Edits that make a shader written for a browser mean the same as desktop GLSL.
#pragma once

#include "glsl/tokens.h"

// Renames what WebGL spells another way, and the shader's own names that desktop GLSL has taken,
// which get a leading underscore. gl_FragCoord becomes fxhost_FragCoord, and so on.
void fx_webgl_rename(FxTokens *tokens);

// Spells out the members of Shadertoy's iCh0 to iCh3, since a sampler cannot be supplied in a
// struct: iCh0.sampler becomes iChannel0, and so on.
void fx_webgl_expand_channels(FxTokens *tokens);

// Zeroes what WebGL zeroes and the decompiler does not: a variable each time a loop
// declares it, an `out` parameter, and the result of a function that ends without one.
void fx_webgl_zero(FxTokens *tokens);

// Moves the step of each `for` into its condition, because SPIRV-Cross gives up on some long steps.
// Such loops are not unrolled. Returns global declarations that the result needs.
char *fx_webgl_fold_steps(FxTokens *tokens);

// Makes variables of the global constants, because glslang cannot fold every function that a
// browser can. Whole numbers stay constant, for the sizes of arrays.
void fx_webgl_relax_constants(FxTokens *tokens);
