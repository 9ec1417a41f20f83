// Turns a decompiled shader into a function that a host can call: its uniforms, varyings and
// outputs become plain globals, and its discards and divisors go through the host's functions.
#pragma once

#include "foreign/translate/decompiler.h"
#include "foreign/translate/translation.h"

// Fills in `translation`. `own_names` are those that the shader declared, before any was renamed.
bool fx_interface_extract(FxTranslation *translation, const FxDecompiled *decompiled,
                          GHashTable *own_names, GError **error);
