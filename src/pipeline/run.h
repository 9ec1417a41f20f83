// Carries out a plan.
#pragma once

#include "gl/context.h"
#include "pipeline/plan.h"

// What one thread keeps from job to job: its context, with the shaders compiled on it.
typedef struct {
    FxContext *context;
    char *device;
} FxWorker;

// Gives it a context on the device, unless it has that already.
bool fx_worker_start(FxWorker *worker, const char *device, GError **error);

void fx_worker_clear(FxWorker *worker);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxWorker, fx_worker_clear)

// Writes every output to its temporary files, where a package of outputs could take them from. A
// manifest that differs is not a failure here: see each output's outcome.
bool fx_plan_write(FxPlan *plan, FxWorker *worker, GError **error);

// Puts the files of a plan that has been written in place.
bool fx_plan_commit(FxPlan *plan, GError **error);
