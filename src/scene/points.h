// Gives the parameters that are points their place in the job's pixels.
#pragma once

#include "scene/layer.h"

// `space` is as for fx_layer_builder_finish(). The layer's box must be final.
bool fx_points_finish(FxLayerBuilder *builder, int index, FxSize space, GError **error);

// Finds the point that a place's name stands for: its centre, or the middle of an edge.
bool fx_points_find(FxSites sites, const char *words, FxPoint *point, GError **error);
