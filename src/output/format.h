// The table of output formats. Adding one is adding a row.
#pragma once

#include "output/writer.h"

typedef enum {
    FX_HOLDS_LOOP,     // its writer sees one cycle, and repeats the encoded frames itself
    FX_HOLDS_FRAMES,   // its writer sees every frame
    FX_HOLDS_STILL,    // frame 0
    FX_HOLDS_HASHES,   // as a loop, but always of the job's own pass
    FX_HOLDS_DOCUMENT, // text about the job, and no frames
} FxHolds;

struct FxFormat {
    const char *name; // also its extension
    const char *description;
    const FxWriter *writer;
    FxHolds holds;
    const char *muxer;   // libavformat's
    const char *codecs;  // that it may hold, separated by spaces; the first is the default
    const char *encoder; // libavcodec's, if it needs one and has no codecs
    int max_fps;         // or 0
    enum { FX_ALPHA_FULL, FX_ALPHA_ONE_BIT, FX_ALPHA_NONE } alpha; // a video's codec has a say too
    bool free_replay; // a play after the first needs no key frame
    bool squeezable;  // --max-size can fit it
    bool text;        // so fit for a terminal
};

extern const FxFormat fx_formats[]; // ends with a NULL name

// The format called `name`, or with NULL the one that the path's extension names.
const FxFormat *fx_format_choose(const char *name, const char *path, GError **error);

// For a path like frames/%04d.png, the path of that frame; for any other, NULL.
char *fx_numbered_path(const char *pattern, int number);
