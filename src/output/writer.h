// What turns frames into one kind of file.
#pragma once

#include "base/frame.h"
#include "output/sink.h"

#include <libavutil/rational.h>

// The words by which fxrender knows a picture, shader or page as its own.
#define FX_MAKERS_MARK "Made by fxrender"

typedef struct FxFormat FxFormat;
typedef struct FxCodec FxCodec;

// What a file is to hold: `frames` frames, `plays` times over.
typedef struct {
    const FxFormat *format;
    const FxCodec *codec; // of a video
    const char *path;
    FxSize size;
    AVRational rate;
    int frames, plays;
    const FxRegion *moving;
    bool transparent;
    FxColor matte;
    FxQuality quality;
    double squeeze;   // how much fidelity to give up for a smaller file, from 0 to 1
    const char *text; // a manifest's heading, or the whole of a document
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

extern const FxWriter fx_writer_video, fx_writer_gif, fx_writer_webp, fx_writer_apng, fx_writer_png,
    fx_writer_rgba, fx_writer_manifest, fx_writer_document;

// Opens a sink at `path` and adds it to `sinks`, which owns it.
FxSink *fx_sinks_add(GPtrArray *sinks, const char *path, bool direct, GError **error);

// When frame `index` of the file starts, in ticks. Delays taken from it add up without drift.
int64_t fx_clip_time(const FxClip *clip, int64_t index, int ticks_per_second);

// The part of frame `index` of the file that must be stored: all of it when a play starts.
FxRect fx_clip_part(const FxClip *clip, int64_t index);
