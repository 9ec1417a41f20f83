// Carries out a plan.
#pragma once

#include "pipeline/plan.h"
#include "render/context.h"

// What one thread keeps from job to job: its context, with the shaders compiled on it.
typedef struct {
    FxContext *context;
    char *device;
} FxWorker;

void fx_worker_clear(FxWorker *worker);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxWorker, fx_worker_clear)

// No output is put in place until all are complete. A manifest that differs is not a failure here:
// see each output's outcome.
bool fx_plan_run(FxPlan *plan, FxWorker *worker, GError **error);
