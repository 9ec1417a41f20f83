// What turns frames into one kind of file.
#pragma once

#include "base/frame.h"
#include "output/sink.h"

#include <libavutil/rational.h>

// What a file is to hold: `frames` frames, `plays` times over.
typedef struct {
    const char *path;      // or NULL for a scratch file
    const char *container; // libavformat's name for it, if the writer needs one
    const char *encoder;   // libavcodec's, likewise
    FxSize size;
    AVRational rate;
    int frames, plays;
    bool loops;       // the player is to start it again when it ends
    bool is_steady;   // what moves at the start is what moves throughout
    bool has_picture; // with detail that stands still, such as a photo or a screenshot
    bool transparent;
    FxColor matte;
    const FxFrame *underlay; // that the frames are laid on before the writer sees them, or NULL
    FxQuality quality;
    double loss;      // how much fidelity to give up for a smaller file, from 0 to 1
    char *stamp;      // to be put near the start of each file, or NULL; see stamp.h
    char *text;       // a manifest's heading, or the whole of a document
    GPtrArray *notes; // the writer may add sentences for the summary
} FxClip;

// A writer's functions are called in this order, on one thread, and stop at the first failure.
typedef struct {
    size_t state_size; // each function gets a state this large, zeroed at first

    // Adds the files that it makes to `sinks`, which the caller then commits or destroys.
    bool (*open)(void *state, const FxClip *clip, GPtrArray *sinks, GError **error);
    // If there are these two: it first sees that many frames, from all over the clip.
    int (*count_samples)(const FxClip *clip);
    void (*study)(void *state, const FxFrame *frame);
    bool (*write)(void *state, const FxFrame *frame, GError **error);
    bool (*finish)(void *state, GError **error); // may be NULL
    // Always called, if there is one, however far the others got.
    void (*clear)(void *state);
} FxWriter;

// These two encode nothing: one writes the frames' bytes, and the other the clip's text.
extern const FxWriter fx_writer_rgba, fx_writer_document;

// Runs a writer on the frames that `next` gives, and seals the stamps. `next` is asked for
// `samples` frames to study and then for the clip's own; it returns NULL to give up.
bool fx_writer_run(const FxWriter *writer, const FxClip *clip, int samples,
                   const FxFrame *(*next)(void *data), void *data, GPtrArray *sinks,
                   GError **error);

// Opens a sink at `path` and adds it to `sinks`, which owns it.
FxSink *fx_sinks_add(GPtrArray *sinks, const char *path, bool direct, GError **error);

// For a path like frames/%04d.png, returns the path of that frame; for any other or none, NULL.
char *fx_numbered_path(const char *pattern, int number);

// How long frame `index` of the file lasts, in ticks. The delays add up without drift.
int fx_clip_delay(const FxClip *clip, int64_t index, int ticks_per_second);
