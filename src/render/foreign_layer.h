// Draws a layer that is a shader from another host.
#pragma once

#include "render/context.h"
#include "render/surface.h"
#include "scene/job.h"

typedef struct FxForeignLayer FxForeignLayer;

// `background` is premultiplied, and is given for the bottom layer only. The job, the pass and
// `notes` must outlive the result.
FxForeignLayer *fx_foreign_layer_create(FxContext *context, const FxJob *job, const FxLayer *layer,
                                        const FxPass *pass, const float *background,
                                        GPtrArray *notes, GError **error);
void fx_foreign_layer_destroy(FxForeignLayer *foreign);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxForeignLayer, fx_foreign_layer_destroy)

// Of all that it touches; may be empty.
FxRect fx_foreign_layer_bounds(const FxForeignLayer *foreign);

// A bottom layer that fills the frame replaces the canvas, background and all, in a single draw.
bool fx_foreign_layer_replaces_canvas(const FxForeignLayer *foreign);

// Leaves `canvas` bound, and blending in any state.
bool fx_foreign_layer_draw(FxForeignLayer *foreign, const FxMoment *moment, const FxSurface *canvas,
                           GError **error);
