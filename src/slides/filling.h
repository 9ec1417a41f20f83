// Puts a loop in the place of each mark of someone's deck.
#pragma once

#include "deck/deck.h"
#include "pipeline/run.h"
#include "scene/request.h"

typedef struct FxFilling FxFilling;

typedef struct {
    FxDeck *deck; // must outlive the filling
    const char *input, *output;
    FxRunOptions options;
} FxFillingParams;

// Refuses an output that it may not replace. From here on, no file outside the input's folder can
// be read unless the command line names it.
FxFilling *fx_filling_create(const FxFillingParams *params, GError **error);
void fx_filling_destroy(FxFilling *filling);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxFilling, fx_filling_destroy)

// Is called with a mark's plan, which has one output.
typedef void (*FxMarkFn)(void *data, const FxMark *mark, const FxPlan *plan);

// Takes the request of a mark, checks it, and tells `report`, which may be NULL, what would be
// drawn. All the deck's commands must have been told from its sentences by then.
bool fx_filling_add(FxFilling *filling, const FxMark *mark, FxRequest *request, FxSize size,
                    FxMarkFn report, void *data, GError **error);

// Draws the loop of the mark that was added as `index`, unless that has been done already. Several
// threads may do so at once.
bool fx_filling_draw(FxFilling *filling, int index, FxWorker *worker, FxMarkFn report, void *data,
                     GError **error);

// Writes the deck, once every loop is drawn. Returns its size in bytes, or -1.
int64_t fx_filling_write(FxFilling *filling, GError **error);
