// The decks of a batch. The jobs that name one are its slides, in their order.
#pragma once

#include "pipeline/plan.h"

// Jobs are enrolled and checked by one thread. After that, any thread may prepare and deliver.
typedef struct FxGathering FxGathering;

// Where a slide comes from: the indices of its job, and of its output among that job's.
typedef struct {
    int job, output;
} FxSlideSource;

// What became of a deck, once the last of its jobs has ended.
typedef struct {
    const char *path;
    const FxSlideSource *sources;
    int count;
    FxOutcome outcome;
    int64_t bytes;
    GError *error; // or NULL
} FxDeckResult;

FxGathering *fx_gathering_create(const FxRunOptions *options);
void fx_gathering_destroy(FxGathering *gathering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxGathering, fx_gathering_destroy)

// Notes the decks that job `index` names. Refuses one that a job of another shard names too.
bool fx_gathering_enrol(FxGathering *gathering, int index, int shard, const FxPlan *plan,
                        FxClaims *claims, GError **error);

// Once all jobs are enrolled, finds which decks are up to date, and refuses any that cannot be
// written.
bool fx_gathering_check(FxGathering *gathering, GError **error);

// Spares the plan its slides that need not be drawn again.
void fx_gathering_prepare(FxGathering *gathering, int index, FxPlan *plan);

// Takes the slides of a plan that has been written; it is NULL if the job has failed. Writes each
// deck that is then complete, and tells `report` of it.
void fx_gathering_deliver(FxGathering *gathering, int index, FxPlan *plan,
                          void (*report)(void *data, const FxDeckResult *result), void *data);
