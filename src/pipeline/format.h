// The table of output formats. Adding one is adding a row.
#pragma once

#include "output/writer.h"
#include "scene/job.h"

typedef struct FxKind FxKind; // see plan.h

typedef struct FxFormat {
    const char *name; // also its extension
    const char *description;
    const FxKind *kind;
    const FxWriter *writer;
    const char *container; // libavformat's
    const char *codecs;    // that it may hold, separated by spaces; the first is the default
    const char *encoder;   // libavcodec's, if it needs one and has no codecs
    int max_fps;           // or 0
    enum { FX_ALPHA_FULL, FX_ALPHA_ONE_BIT, FX_ALPHA_NONE } alpha; // a video's codec has a say too
    bool free_replay; // a play after the first needs no key frame
    bool lossy;       // --max-size can fit it
    bool text;        // so fit for a terminal
    bool numberable;  // a path with %d in it gives a file for each frame
    bool unstamped;
    bool is_package;                 // one file of it can hold the outputs of several jobs
    const struct FxFormat *as_sheet; // what a single file of it is with --sheet, or NULL

    // For a document: its text, and whether that can show several jobs.
    char *(*compose)(const FxJob *const *jobs, int count, const char *stamp, GError **error);
    bool collects;
} FxFormat;

extern const FxFormat fx_formats[]; // ends with a NULL name

// The format called `name`, or with NULL the one that the path's extension names.
const FxFormat *fx_format_choose(const char *name, const char *path, GError **error);
