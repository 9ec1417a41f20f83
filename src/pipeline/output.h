// One output of a job: its pass, its clip, and what came of writing it.
#pragma once

#include "output/stamp.h"
#include "pipeline/format.h"
#include "video/codec.h"

typedef enum {
    FX_WRITTEN,
    FX_UP_TO_DATE, // by its stamp, and so left as it was
    FX_IDENTICAL,  // these three are for a manifest that existed, and is left as it was
    FX_EQUIVALENT,
    FX_DIFFERENT,
    FX_UPDATED,
} FxOutcome;

typedef struct {
    char *path;
    char *title; // for the summary, if that is not its path
    const FxFormat *format;
    const FxCodec *codec; // of a video
    FxRecipe recipe;
    FxPass pass;
    FxClip clip;   // owns its stamp, its text and its notes
    bool numbered; // its path is a pattern, for a file of each frame
    bool compared; // it is a manifest that exists
    bool is_part;  // of a package, which the caller makes from its files and puts at its path

    GPtrArray *sinks; // its files, until they are committed
    int64_t bytes;
    int64_t packaging_bytes; // that are still to be added, and that a budget must leave room for
    double writing_seconds;
    FxOutcome outcome;
} FxOutput;

// An output of every frame of the job's own pass, with nothing checked.
FxOutput *fx_output_create(const FxJob *job, const FxFormat *format, const char *path,
                           FxRecipe job_recipe);
void fx_output_destroy(FxOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxOutput, fx_output_destroy)

// Gives the output a pass of another size or number of frames, for the same duration. Its file is
// to have `total` frames, in plays as short as will do.
void fx_output_set_pass(FxOutput *output, const FxJob *job, FxSize size, int frames, int total);

// Replaces the output's sinks with one that holds only this frame, which has the clip's size.
bool fx_output_write_still(FxOutput *output, const FxFrame *frame, GError **error);

// How many frames the output's files hold.
int fx_output_frames(const FxOutput *output);

// Returns the paths of its files: one, unless it is numbered.
GStrv fx_output_files(const FxOutput *output);
