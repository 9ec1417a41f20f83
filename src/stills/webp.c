// Animated WebP. After the first, a frame holds only what has changed.
// libavformat's muxer would blend every frame, leaving trails through transparency, and libwebp's
// animation encoder keeps the whole clip in memory.
#include "stills/queue.h"
#include "stills/writers.h"

#include <libavutil/intreadwrite.h>
#include <stdio.h>
#include <string.h>

enum { RIFF_HEADER_SIZE = 12, VP8X_SIZE = 18, HAS_ANIMATION = 2, HAS_ALPHA = 16, NO_BLENDING = 2 };

typedef struct {
    const FxClip *clip;
    FxSink *sink;
    FxReplay replay;
    FxStillQueue queue;
    bool has_overlays;
} Webp;

static bool write_header(Webp *webp, GError **error)
{
    // The ANIM chunk's zeros are a clear background.
    uint8_t header[RIFF_HEADER_SIZE + VP8X_SIZE + 14] = "RIFF....WEBPVP8X\12\0\0\0"
                                                        "\0\0\0\0......ANIM\6";
    AV_WL32(header + 4, MAX(fx_sink_size(webp->sink), 8) - 8);
    header[20] = HAS_ANIMATION | (webp->clip->transparent || webp->has_overlays ? HAS_ALPHA : 0);
    AV_WL24(header + 24, webp->clip->size.width - 1);
    AV_WL24(header + 27, webp->clip->size.height - 1);
    AV_WL16(header + sizeof header - 2, !webp->clip->loops); // plays; 0 is without end
    fx_sink_seek(webp->sink, 0, SEEK_SET);
    return fx_sink_write(webp->sink, header, sizeof header, error);
}

// In a chunk of fxrender's own, which readers skip.
static bool write_stamp(Webp *webp, GError **error)
{
    size_t size = strlen(webp->clip->stamp);
    uint8_t head[8] = "FXRS";
    AV_WL32(head + 4, size);
    return fx_sink_write(webp->sink, head, sizeof head, error) &&
           fx_sink_write(webp->sink, webp->clip->stamp, size + size % 2, error);
}

// The packet is an ANMF chunk that lacks only its duration.
static bool put_frame(void *state, AVPacket *packet, GError **error)
{
    Webp *webp = state;
    AV_WL24(packet->data + 20, fx_clip_delay(webp->clip, packet->pts, 1000));
    if (fx_sink_size(webp->sink) + packet->size > UINT32_MAX - 64)
        return fx_fail(error, "'%s' would pass WebP's limit of 4 GiB", webp->clip->path);
    return fx_sink_write(webp->sink, packet->data, packet->size, error);
}

// A frame is a still file's chunks, without the headers.
static bool put_image(void *state, int index, FxStillPart part, const GByteArray *file,
                      GError **error)
{
    Webp *webp = state;
    size_t skipped = RIFF_HEADER_SIZE;
    if (memcmp(file->data + skipped, "VP8X", 4) == 0)
        skipped += VP8X_SIZE;
    const int fields[] = {part.rect.x / 2, part.rect.y / 2, part.rect.width - 1,
                          part.rect.height - 1};
    uint8_t head[24] = "ANMF";
    AV_WL32(head + 4, 16 + file->len - skipped);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        AV_WL24(head + 8 + 3 * i, fields[i]);
    head[23] = part.overlays ? 0 : NO_BLENDING;
    webp->has_overlays |= part.overlays;

    g_autoptr(GByteArray) chunk = g_byte_array_append(g_byte_array_new(), head, sizeof head);
    g_byte_array_append(chunk, file->data + skipped, file->len - skipped);
    return fx_replay_add_bytes(&webp->replay, index, chunk->data, chunk->len, error);
}

static bool open_webp(void *state, const FxClip *clip, GPtrArray *sinks, GError **error)
{
    static const int fidelity[] = {80, 92, 98}, effort[] = {0, 2, 4}, lowest_fidelity = 40;
    Webp *webp = state;
    webp->clip = clip;
    webp->replay = (FxReplay){clip, put_frame, .data = webp};
    webp->queue = (FxStillQueue){
        .clip = clip, .format = AV_PIX_FMT_RGB32, .is_lossy = true, .put = put_image, .data = webp};
    int finest = fidelity[clip->quality];
    g_snprintf(webp->queue.options, sizeof webp->queue.options, "quality=%.1f compression_level=%d",
               finest - clip->loss * (finest - lowest_fidelity),
               // Alpha is coded without loss, and slowly at any effort but the least.
               clip->transparent && clip->quality != FX_QUALITY_BEST ? 0 : effort[clip->quality]);
    webp->sink = fx_sinks_add(sinks, clip->path, false, error);
    return webp->sink && write_header(webp, error) && write_stamp(webp, error);
}

static bool write_webp(void *state, const FxFrame *frame, GError **error)
{
    Webp *webp = state;
    if (webp->queue.started == 0 && webp->clip->transparent)
        webp->queue.fill = fx_frame_mean_color(frame);
    return fx_still_queue_add(&webp->queue, frame, &frame->damage, error);
}

static bool finish_webp(void *state, GError **error)
{
    Webp *webp = state;
    return fx_still_queue_finish(&webp->queue, error) && fx_replay_finish(&webp->replay, error) &&
           write_header(webp, error);
}

static void clear_webp(void *state)
{
    Webp *webp = state;
    fx_still_queue_clear(&webp->queue);
    fx_replay_clear(&webp->replay);
}

const FxWriter fx_writer_webp = {.state_size = sizeof(Webp),
                                 .open = open_webp,
                                 .write = write_webp,
                                 .finish = finish_webp,
                                 .clear = clear_webp};
