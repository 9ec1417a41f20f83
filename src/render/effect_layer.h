// Draws a layer that is an effect file, only where the effect can reach.
#pragma once

#include "render/context.h"
#include "scene/job.h"

typedef struct FxEffectLayer FxEffectLayer;

// What does not depend on time is computed once and kept, if it fits in `*spare_bytes`, which it
// is then taken from. The job and the pass must outlive the result.
FxEffectLayer *fx_effect_layer_create(FxContext *context, const FxJob *job, const FxLayer *layer,
                                      const FxPass *pass, size_t *spare_bytes, GError **error);
void fx_effect_layer_destroy(FxEffectLayer *effect);

const FxRegion *fx_effect_layer_region(const FxEffectLayer *effect);

// Readies it to be drawn over the flat colour `under`, which is premultiplied.
void fx_effect_layer_set_under(FxEffectLayer *effect, const float under[4]);

// The last step before drawing. `all` are the pass's effect layers: those of one effect share a
// program.
bool fx_effect_layer_compile(FxEffectLayer *effect, FxContext *context, const GPtrArray *all,
                             GError **error);

// Shades its region of the bound surface.
bool fx_effect_layer_draw(FxEffectLayer *effect, const FxMoment *moment, GError **error);

// Adds a sentence to `notes` for each Motion of a user's effect that does not come back to its
// start. Built-ins are left to the tests. It may unbind the bound surface, and turn blending off.
bool fx_effect_layer_check_closing(const FxEffectLayer *effect, GPtrArray *notes, GError **error);
