// A job and its outputs, with everything checked that can be before a frame is drawn.
#pragma once

#include "gl/context.h"
#include "pipeline/claims.h"
#include "pipeline/output.h"

// How slides are wanted by a caller that will put them in a deck itself.
typedef struct {
    const FxFrame *underlay; // what a transparent one lies on, or NULL; see underlay.h
    bool covers;             // it is to hold a copy of that, and not let it show through
} FxSlideUse;

typedef struct {
    bool force, update, exact;
    bool make_folders;
    bool keep_current; // leaves alone the outputs that are up to date
    const char *device;
    const char *save_frames;  // a folder, or NULL
    const FxSlideUse *slides; // or NULL, for each slide to be a deck
    void (*progress)(int done, int total);
} FxRunOptions;

typedef struct {
    const FxJob *job;
    const GPtrArray *collection; // FxJob: what a document is to show in place of `job`, or NULL
    FxRunOptions options;
    FxRecipe recipe;
    GPtrArray *outputs; // FxOutput: those asked for, and then any that a manifest has made again
    guint asked_count;

    GPtrArray *notes; // the job's, and the renderer's
    char *renderer;
    bool drawing_failed; // and not the writing
    double setup_seconds, drawing_seconds;
} FxPlan;

// What formats of one kind have in common, which is all that a plan needs to know of them.
struct FxKind {
    // Checks the output against the job, and settles its pass and its clip.
    bool (*plan)(FxPlan *plan, FxOutput *output, GError **error);
    // May be NULL. Called before the passes, once the renderer is known.
    void (*begin)(FxPlan *plan, FxOutput *output);
    // May be NULL. Draws and writes the output, which then takes no part in any pass.
    bool (*write)(FxPlan *plan, FxContext *context, FxOutput *output, GError **error);
    // May be NULL. Called once the output is written, and before any is put in place.
    bool (*finish)(FxPlan *plan, FxContext *context, FxOutput *output, GError **error);
    const char *options; // those of delivery that it heeds, separated by spaces; NULL for all
};

extern const FxKind fx_kind_loop, fx_kind_still, fx_kind_sheet, fx_kind_raw, fx_kind_manifest,
    fx_kind_document, fx_kind_slide;

// Adds its inputs and outputs to `claims`. `collection` may be NULL. The jobs must outlive the
// plan.
FxPlan *fx_plan_create(const FxJob *job, const GPtrArray *collection, const GPtrArray *paths,
                       const FxRunOptions *options, FxClaims *claims, GError **error);
void fx_plan_destroy(FxPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxPlan, fx_plan_destroy)

static inline FxOutput *fx_plan_output(const FxPlan *plan, guint index)
{
    return plan->outputs->pdata[index];
}

// Refuses an output that would replace a file that is not fxrender's to replace.
bool fx_plan_protect(const FxPlan *plan, const FxOutput *output, GError **error);
