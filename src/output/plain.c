// The writers that encode nothing, and what all writers share.
#include "output/writer.h"

#include <libavutil/mathematics.h>
#include <string.h>

FxSink *fx_sinks_add(GPtrArray *sinks, const char *path, bool direct, GError **error)
{
    FxSink *sink = fx_sink_open(path, direct, error);
    if (sink)
        g_ptr_array_add(sinks, sink);
    return sink;
}

int64_t fx_clip_time(const FxClip *clip, int64_t index, int ticks_per_second)
{
    return av_rescale_q(index, av_inv_q(clip->rate), (AVRational){1, ticks_per_second});
}

FxRect fx_clip_part(const FxClip *clip, int64_t index)
{
    return index % clip->frames == 0 ? fx_rect_whole(clip->size) : clip->moving->bounds;
}

static bool open_rgba(void *state, const FxClip *clip, GPtrArray *sinks, GError **error)
{
    FxSink **sink = state;
    *sink = fx_sinks_add(sinks, clip->path, true, error);
    return *sink != NULL;
}

static bool write_rgba(void *state, const FxFrame *frame, GError **error)
{
    return fx_sink_write(*(FxSink **)state, frame->pixels, fx_frame_bytes(frame), error);
}

const FxWriter fx_writer_rgba = {sizeof(FxSink *), .open = open_rgba, .write = write_rgba};

static bool open_document(void *state G_GNUC_UNUSED, const FxClip *clip, GPtrArray *sinks,
                          GError **error)
{
    FxSink *sink = fx_sinks_add(sinks, clip->path, false, error);
    return sink && fx_sink_write(sink, clip->text, strlen(clip->text), error);
}

const FxWriter fx_writer_document = {0, .open = open_document};
