// A layer on its way from what it is in one step to what it is in the next.
#pragma once

#include "scene/job.h"

// Whether the one can turn into the other. If not, they must cross-fade.
bool fx_layers_glide(const FxLayer *from, const FxLayer *to);

// Whether both are texts, whose words differ in one number.
bool fx_layers_count(const FxLayer *from, const FxLayer *to);

// Returns a new layer that is `mix` of the way between the two in all that glides, and otherwise
// like `like`, which is one of them. It borrows from them.
FxLayer *fx_layer_mix(const FxLayer *from, const FxLayer *to, double mix, const FxLayer *like);

bool fx_arguments_equal(const FxParam *param, const FxArgument *a, const FxArgument *b);
