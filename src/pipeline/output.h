// One output of a job: its pass, its clip, and what came of writing it.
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
    bool compared;   // is a manifest that exists
    char *text;      // for the clip

    GPtrArray *sinks; // its files, until they are committed
    GPtrArray *notes;
    int64_t bytes;
    double writing_seconds;
    FxOutcome outcome;
} FxOutput;

// An output of the job's own pass, with nothing checked. Clear it with fx_output_clear().
FxOutput fx_output_create(const FxJob *job, const FxFormat *format, const char *path);
void fx_output_clear(FxOutput *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxOutput, fx_output_clear)

// Gives the output another size or number of frames, for the same duration.
void fx_output_set_pass(FxOutput *output, const FxJob *job, FxSize size, int frames);

// How many frames the output's files hold.
int fx_output_frames(const FxOutput *output);

// Whether its path is a pattern, for a PNG of each frame.
bool fx_output_is_numbered(const FxOutput *output);
