// Shadertoy's JSON, as the site exports it and as its API returns it.
#pragma once

#include "foreign/translate/foreign.h"

// Fills in the stages of `effect->foreign`, and the effect's description and parameters.
bool fx_shadertoy_json_load(FxEffect *effect, GError **error);
