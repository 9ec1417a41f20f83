#include "output/muxer.h"

#include "output/encoder.h"

enum { BUFFER_SIZE = 1 << 16 };

#if LIBAVFORMAT_VERSION_MAJOR < 61
typedef uint8_t WrittenByte;
#else
typedef const uint8_t WrittenByte;
#endif

static int write_bytes(void *data, WrittenByte *bytes, int size)
{
    FxMuxer *muxer = data;
    bool written =
        !muxer->write_error && fx_sink_write(muxer->sink, bytes, size, &muxer->write_error);
    return written ? size : AVERROR(EIO);
}

static int64_t seek(void *data, int64_t offset, int whence)
{
    FxMuxer *muxer = data;
    return whence == AVSEEK_SIZE ? fx_sink_size(muxer->sink)
                                 : fx_sink_seek(muxer->sink, offset, whence);
}

static bool check(FxMuxer *muxer, int status, GError **error)
{
    if (muxer->write_error) {
        g_propagate_error(error, g_error_copy(muxer->write_error));
        return false;
    }
    return status >= 0 || fx_fail(error, "cannot write '%s': %s",
                                  muxer->clip->path ? muxer->clip->path : muxer->clip->container,
                                  av_err2str(status));
}

bool fx_muxer_init(FxMuxer *muxer, const FxClip *clip, GPtrArray *sinks, GError **error)
{
    muxer->clip = clip;
    muxer->sink = fx_sinks_add(sinks, clip->path, false, error);
    if (!muxer->sink)
        return false;
    // Fast start reads the file back by this name. The user's own path never reaches FFmpeg.
    g_autofree char *url = g_strconcat("file:", fx_sink_temporary(muxer->sink), NULL);
    int status = avformat_alloc_output_context2(&muxer->container, NULL, clip->container, url);
    if (!check(muxer, status, error))
        return false;
    muxer->container->flags |= AVFMT_FLAG_BITEXACT | AVFMT_FLAG_CUSTOM_IO;
    muxer->container->pb =
        avio_alloc_context(av_malloc(BUFFER_SIZE), BUFFER_SIZE, 1, muxer, NULL, write_bytes, seek);
    muxer->stream = avformat_new_stream(muxer->container, NULL);
    muxer->stream->time_base = av_inv_q(clip->rate);
    muxer->stream->avg_frame_rate = clip->rate;
    return true;
}

void fx_muxer_clear(FxMuxer *muxer)
{
    if (!muxer->container)
        return;
    AVIOContext *io = muxer->container->pb;
    avformat_free_context(muxer->container);
    av_free(io->buffer);
    avio_context_free(&io);
    g_clear_error(&muxer->write_error);
}

bool fx_muxer_start(FxMuxer *muxer, const char *options, GError **error)
{
    AVDictionary *parsed = fx_av_options_parse(options);
    int status = avformat_write_header(muxer->container, &parsed);
    fx_av_options_finish(&parsed, muxer->clip->container, muxer->clip->notes);
    muxer->running = status >= 0;
    return check(muxer, status, error);
}

bool fx_muxer_put(FxMuxer *muxer, AVPacket *packet, GError **error)
{
    // The muxer has chosen its own time base. Durations between rounded times add up exactly.
    AVRational frame = av_inv_q(muxer->clip->rate), tick = muxer->stream->time_base;
    int64_t end = av_rescale_q(packet->pts + 1, frame, tick);
    av_packet_rescale_ts(packet, frame, tick);
    packet->duration = end - packet->pts;
    return check(muxer, av_write_frame(muxer->container, packet), error);
}

bool fx_muxer_finish(FxMuxer *muxer, GError **error)
{
    muxer->running = false;
    return check(muxer, av_write_trailer(muxer->container), error);
}
