// Draws the frames of one pass of a job. What stands still is drawn once.
#pragma once

#include "render/context.h"
#include "scene/job.h"

// For the thread of its context only.
typedef struct FxRenderer FxRenderer;

// Compiles and checks all that the pass needs. Sentences for the summary are added to `notes`,
// here and while drawing. That and the job must outlive the renderer.
FxRenderer *fx_renderer_create(FxContext *context, const FxJob *job, const FxPass *pass,
                               GPtrArray *notes, GError **error);
void fx_renderer_destroy(FxRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxRenderer, fx_renderer_destroy)

// The part of the frame that can change. Never empty.
const FxRegion *fx_renderer_moving(const FxRenderer *renderer);

// Draws any frame, in any order. If this renderer has filled `frame` before, only the moving part
// is written, so the caller must leave its pixels alone.
bool fx_renderer_draw(FxRenderer *renderer, int index, FxFrame *frame, GError **error);
