// Draws the frames of one pass of a job. Only what has changed since the last is drawn again.
#pragma once

#include "gl/context.h"
#include "scene/job.h"

enum { FX_FRAMES_IN_FLIGHT = 3 };

// A renderer is for the thread of its context only.
typedef struct FxRenderer FxRenderer;

typedef struct {
    const FxJob *job;
    FxPass pass;
    bool is_loop;        // more than one frame will be drawn, so preparation pays
    bool redraws_all;    // draws every pixel of every frame: the plain twin, for tests
    bool always_surveys; // asks even small effects where they draw in each frame, for tests
    GPtrArray *notes;    // gains sentences for the summary, here and while drawing
} FxRendererParams;

// The job and the notes must outlive the renderer.
FxRenderer *fx_renderer_create(FxContext *context, const FxRendererParams *params, GError **error);
void fx_renderer_destroy(FxRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxRenderer, fx_renderer_destroy)

// Draws any frame, in any order. The result belongs to the renderer, and any thread may read it
// until FX_FRAMES_IN_FLIGHT more have been asked for. Its damage is where it differs from the one
// drawn before it, or all of it if it `starts` a clip.
const FxFrame *fx_renderer_draw(FxRenderer *renderer, int index, bool starts, GError **error);
