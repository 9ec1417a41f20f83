// A job and its outputs, with everything checked that can be before a frame is drawn.
#pragma once

#include "output/format.h"
#include "scene/job.h"

typedef enum {
    FX_WRITTEN,
    FX_IDENTICAL, // these three are for a manifest that existed, and is left as it was
    FX_EQUIVALENT,
    FX_DIFFERENT,
    FX_UPDATED,
} FxOutcome;

typedef struct {
    const char *path;
    FxPass pass;
    FxClip clip;
    int first_frame; // of a still that has a pass to itself
    int draws;       // how many frames its writer sees
    bool compared;   // is a manifest that exists
    char *text;      // for the clip

    GPtrArray *sinks; // its files, until they are committed
    GPtrArray *notes;
    int64_t bytes;
    double writing_seconds;
    FxOutcome outcome;
} FxOutput;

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

// The files that a run, or a whole batch, reads and writes.
typedef struct {
    GHashTable *read, *written;
} FxClaims;

FxClaims fx_claims_create(void);
void fx_claims_clear(FxClaims *claims);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxClaims, fx_claims_clear)
bool fx_claims_read(FxClaims *claims, const char *path, GError **error);

// Refuses a path that is written twice, or both read and written, among all that share `claims`.
// The job and the paths must outlive the plan.
FxPlan *fx_plan_create(const FxJob *job, const GPtrArray *paths, const FxRunOptions *options,
                       FxClaims *claims, GError **error);
void fx_plan_destroy(FxPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxPlan, fx_plan_destroy)

// An output of the job's own pass, with nothing checked. Clear it with fx_output_clear().
FxOutput fx_output_create(const FxJob *job, const FxFormat *format, const char *path);
void fx_output_clear(FxOutput *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxOutput, fx_output_clear)

// Gives the output another size or number of frames, for the same duration.
void fx_output_set_pass(FxOutput *output, const FxJob *job, FxSize size, int frames);

// How many frames the output's files hold.
int fx_output_frames(const FxOutput *output);
