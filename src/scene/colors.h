// Chooses the colours that the user did not give, from their roles.
#pragma once

#include "scene/layer.h"

// The role in which a parameter's colour is chosen, or FX_ROLE_NONE if it is left as it is.
FxRole fx_layer_role(const FxJob *job, const FxLayer *layer, int index);

// Whether any of the layer's colours, or those of its labels, depends on what lies beneath it.
bool fx_layer_follows_beneath(const FxJob *job, const FxLayer *layer);

// Sets all the colours that have a role. It may be called again, for something else beneath.
void fx_layer_choose_colors(const FxJob *job, FxLayer *layer, const FxBeneath *beneath);

// Whether a `color` for the whole scene is not meant for this layer, if another will take it: words
// stay readable, and an alert stays red.
bool fx_layer_keeps_its_color(const FxLayer *layer);

// Whether `color` was given as the layer's main ink, and could hardly be seen on `background`.
bool fx_layer_is_lost_on(const FxLayer *layer, FxColor color, FxColor background);
