// Reads a shader's uniforms, varyings and outputs off the regular text that SPIRV-Cross writes.
#pragma once

#include "effect/translation.h"

// Fills in `translation` from `normal`, a result of fx_compiler_normalise(). `own_names` are those
// that the shader declared, before any was renamed.
bool fx_interface_extract(FxTranslation *translation, const char *normal, GHashTable *own_names,
                          GError **error);
