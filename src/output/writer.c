#include "output/writer.h"

#include "output/stamp.h"
#include "output/underlay.h"

#include <libavutil/mathematics.h>
#include <stdlib.h>
#include <string.h>

static bool feed(const FxWriter *writer, void *state, const FxClip *clip, int samples,
                 const FxFrame *(*next)(void *data), void *data, GError **error)
{
    g_autoptr(FxFrame) laid = clip->underlay ? fx_frame_create(clip->size) : NULL;
    for (int step = 0; clip->frames > 0 && step < samples + clip->frames; step++) {
        const FxFrame *frame = next(data);
        if (!frame)
            return false;
        if (laid) {
            fx_underlay_apply(clip->underlay, !clip->transparent, frame, laid);
            frame = laid;
        }
        if (step >= samples && !writer->write(state, frame, error))
            return false;
        if (step < samples && writer->study)
            writer->study(state, frame);
    }
    return !writer->finish || writer->finish(state, error);
}

bool fx_writer_run(const FxWriter *writer, const FxClip *clip, int samples,
                   const FxFrame *(*next)(void *data), void *data, GPtrArray *sinks, GError **error)
{
    g_autofree void *state = g_malloc0(writer->state_size);
    bool written = writer->open(state, clip, sinks, error) &&
                   feed(writer, state, clip, samples, next, data, error);
    if (writer->clear)
        writer->clear(state);
    for (guint i = 0; written && clip->stamp && i < sinks->len; i++)
        written = fx_stamp_seal(sinks->pdata[i], error);
    return written;
}

// In 50%done.png the percent sign is only that.
static bool continues_word(char next)
{
    return g_ascii_isalpha(next) || next == '\'' || (next & 0x80);
}

char *fx_numbered_path(const char *pattern, int number)
{
    if (!pattern)
        return NULL;
    const char *slash = strrchr(pattern, '/');
    for (const char *at = slash ? slash : pattern; (at = strchr(at, '%')); at++) {
        size_t digits = at[1] == '0' ? strspn(at + 1, "0123456789") : 0;
        if (digits <= 2 && at[1 + digits] == 'd' && (digits > 0 || !continues_word(at[2])))
            return g_strdup_printf("%.*s%0*d%s", (int)(at - pattern), pattern,
                                   (int)strtol(at + 1, NULL, 10), number, at + 2 + digits);
    }
    return NULL;
}

FxSink *fx_sinks_add(GPtrArray *sinks, const char *path, bool direct, GError **error)
{
    FxSink *sink = fx_sink_open(path, direct, error);
    if (sink)
        g_ptr_array_add(sinks, sink);
    return sink;
}

static int64_t start_time(const FxClip *clip, int64_t index, int ticks_per_second)
{
    return av_rescale_q(index, av_inv_q(clip->rate), (AVRational){1, ticks_per_second});
}

int fx_clip_delay(const FxClip *clip, int64_t index, int ticks_per_second)
{
    return (int)(start_time(clip, index + 1, ticks_per_second) -
                 start_time(clip, index, ticks_per_second));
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

const FxWriter fx_writer_rgba = {
    .state_size = sizeof(FxSink *), .open = open_rgba, .write = write_rgba};

static bool open_document(void *state G_GNUC_UNUSED, const FxClip *clip, GPtrArray *sinks,
                          GError **error)
{
    FxSink *sink = fx_sinks_add(sinks, clip->path, false, error);
    return sink && fx_sink_write(sink, clip->text, strlen(clip->text), error);
}

const FxWriter fx_writer_document = {.open = open_document};
