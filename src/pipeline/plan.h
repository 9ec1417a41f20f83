// A job and its outputs, with everything checked that can be before a frame is drawn.
#pragma once

#include "pipeline/claims.h"
#include "pipeline/output.h"

typedef struct {
    bool force, update, exact;
    bool make_folders;
    const char *device;
    const char *save_frames; // a folder, or NULL
    void (*progress)(int done, int total);
} FxRunOptions;

typedef struct {
    const FxJob *job;
    FxRunOptions options;
    FxOutput *outputs;
    int count;

    GPtrArray *notes; // the job's, and the renderer's
    char *renderer;
    double setup_seconds, drawing_seconds;
} FxPlan;

// Adds its inputs and outputs to `claims`. The job and the paths must outlive the plan.
FxPlan *fx_plan_create(const FxJob *job, const GPtrArray *paths, const FxRunOptions *options,
                       FxClaims *claims, GError **error);
void fx_plan_destroy(FxPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxPlan, fx_plan_destroy)
