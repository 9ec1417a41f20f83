// Takes a shader's uniforms, varyings and outputs apart, by SPIRV-Cross's reflection.
#pragma once

#include "foreign/translate/decompiler.h"
#include "foreign/translate/translation.h"

typedef struct FxReflection FxReflection;

// `own_names` are those that the shader declared, before any was renamed. All three arguments must
// outlive the result.
FxReflection *fx_reflection_create(FxTranslation *translation, const FxDecompiled *decompiled,
                                   GHashTable *own_names);
void fx_reflection_destroy(FxReflection *reflection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxReflection, fx_reflection_destroy)

// Adds to the translation's variables each part of the one that the decompiled text declares with
// this type and name. Refuses one that no host could supply.
bool fx_reflection_add_variable(FxReflection *reflection, const char *type, const char *name,
                                GError **error);
