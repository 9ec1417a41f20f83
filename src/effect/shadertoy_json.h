// Shadertoy's JSON, as the site exports it and as its API returns it.
#pragma once

#include "effect/foreign.h"

// Whether JSON text is a shader, and not a preset.
bool fx_shadertoy_json_recognise(const char *text);

// Fills in the stages of `effect->foreign`, and the effect's description and parameters.
bool fx_shadertoy_json_load(FxEffect *effect, GError **error);
