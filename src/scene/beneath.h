// What a layer is drawn over: the background or the matte, and the pictures and plates below it.
#pragma once

#include "scene/layer.h"

// What is behind all layers. Behind a transparent background lies the matte, or else the
// usual background is assumed.
FxBeneath fx_job_beneath(const FxJob *job);

// Whether a finished layer hides what is beneath it, so that the colours of those above follow it.
bool fx_layer_covers(const FxLayer *layer);

// Whether it is a spotlight that dims the whole frame. Only words follow that.
bool fx_layer_shades(const FxLayer *layer);

// Whether two states of one layer hide the same things in the same way.
bool fx_layers_cover_alike(const FxLayer *a, const FxLayer *b);

// Whether, unless it has points, it draws round the edge of its box.
bool fx_layer_marks_box(const FxLayer *layer);

// Looks under the builder's layer, whose box and points are final: along its line if it has points,
// round its edge if it marks a box, and otherwise all over `area`, which is a part of its box.
bool fx_beneath_find(const FxLayerBuilder *builder, FxBox area, FxBeneath *beneath, GError **error);
