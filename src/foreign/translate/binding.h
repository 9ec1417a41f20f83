// Decides, by its name and type, what each variable of a translated shader is given.
#pragma once

#include "foreign/translate/foreign.h"
#include "foreign/translate/translation.h"

// Adds a parameter to `effect` unless one has its name, and returns the index. Copies its strings.
int fx_binding_add_param(FxEffect *effect, FxParam param);

// Adds an input to `stage`, which reads it through `sampler`. Refuses what is not a sampler2D.
bool fx_binding_add_input(FxEffect *effect, FxStage *stage, const FxVariable *sampler,
                          FxInput input, GError **error);

// N for iChannelN, else -1.
int fx_binding_channel(const FxVariable *variable);

// Writes the GLSL of a stage that has all its inputs. What no host would fill becomes a parameter
// of `effect`. `channels` has the index of the input on each of Shadertoy's channels, or -1.
void fx_binding_finish(FxEffect *effect, FxStage *stage, const FxTranslation *translation,
                       const int channels[FX_CHANNELS]);
