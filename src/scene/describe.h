// All that decides a job's files, as text that is spelled as a user would type it.
#pragma once

#include "scene/job.h"

typedef enum {
    FX_FACT_VALUE,    // "scene size", "layer 2 color", "delivery matte"
    FX_FACT_PATH,     // a value that names a file
    FX_FACT_FILE,     // the digest of a shader, image or font that the user gave
    FX_FACT_PRESET,   // the digest of a preset
    FX_FACT_SUPPLIED, // the digest of a built-in effect or of an installed font
} FxFactKind;

typedef struct {
    FxFactKind kind;
    const char *name, *value;
    bool given; // it is not merely a default, or something that came with fxrender
} FxFact;

typedef void (*FxFactFn)(void *data, const FxFact *fact);

// Paths are given as the file `referrer` would name them, or with NULL by their last part alone.
void fx_job_describe(const FxJob *job, const char *referrer, FxFactFn emit, void *data);

char *fx_argument_to_text(const FxParam *param, const FxValue *value);
