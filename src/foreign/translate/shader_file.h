// A user's shader, which is an effect file or else was written for another host.
#pragma once

#include "effect/effect.h"

// Whether the file is a shader, and not a preset. Only a JSON file is opened to find out.
bool fx_shader_file_recognise(const char *path);

// Returns a reference, to be dropped with fx_effect_unref().
FxEffect *fx_shader_file_load(const char *path, GError **error);
