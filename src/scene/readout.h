// The numbers that an effect shows by <digits.glsl>: their font, and how they are written.
#pragma once

#include "scene/layer.h"

// Finds the numerals of a layer whose effect has digits, and the decimals of its numbers. The
// layer's arguments must be final.
bool fx_readout_finish(FxLayerBuilder *builder, GError **error);

// Appends the FxUniform that tell the shader how to write the layer's percentages.
void fx_readout_add_uniforms(GArray *uniforms, const FxLayer *layer);
