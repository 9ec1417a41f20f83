// Animated WebP. After the first, a frame holds only the moving part, and replaces what was there.
// libavformat's muxer would blend frames, leaving trails through transparency, and libwebp's
// animation encoder keeps the whole clip in memory.
#include "output/format.h"
#include "output/images.h"

#include <libavutil/intreadwrite.h>
#include <stdio.h>
#include <string.h>

enum { RIFF_HEADER_SIZE = 12, VP8X_SIZE = 18, HAS_ANIMATION = 2, HAS_ALPHA = 16, NO_BLENDING = 2 };

typedef struct {
    const FxClip *clip;
    FxSink *sink;
    FxReel reel;
    FxImages images;
} Webp;

static bool write_header(Webp *webp, GError **error)
{
    // The ANIM chunk's zeros are a clear background, and a loop without end.
    uint8_t header[RIFF_HEADER_SIZE + VP8X_SIZE + 14] = "RIFF....WEBPVP8X\12\0\0\0"
                                                        "\0\0\0\0......ANIM\6";
    AV_WL32(header + 4, MAX(fx_sink_size(webp->sink), 8) - 8);
    header[20] = HAS_ANIMATION | (webp->clip->transparent ? HAS_ALPHA : 0);
    AV_WL24(header + 24, webp->clip->size.width - 1);
    AV_WL24(header + 27, webp->clip->size.height - 1);
    fx_sink_seek(webp->sink, 0, SEEK_SET);
    return fx_sink_write(webp->sink, header, sizeof header, error);
}

static bool put_frame(void *state, AVPacket *packet, GError **error)
{
    Webp *webp = state;
    FxRect part = fx_clip_part(webp->clip, packet->pts);
    int64_t delay = fx_clip_time(webp->clip, packet->pts + 1, 1000) -
                    fx_clip_time(webp->clip, packet->pts, 1000);
    const int fields[] = {part.x / 2, part.y / 2, part.width - 1, part.height - 1, (int)delay};
    uint8_t head[24] = "ANMF";
    AV_WL32(head + 4, 16 + packet->size);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        AV_WL24(head + 8 + 3 * i, fields[i]);
    head[23] = NO_BLENDING;
    if (fx_sink_size(webp->sink) + packet->size > UINT32_MAX - 64)
        return fx_fail(error, "'%s' would pass WebP's limit of 4 GiB", webp->clip->path);
    return fx_sink_write(webp->sink, head, sizeof head, error) &&
           fx_sink_write(webp->sink, packet->data, packet->size, error);
}

// A frame is a still file's chunks, without the headers.
static bool put_image(void *state, int index, const GByteArray *file, GError **error)
{
    size_t skipped = RIFF_HEADER_SIZE;
    if (memcmp(file->data + skipped, "VP8X", 4) == 0)
        skipped += VP8X_SIZE;
    return fx_reel_add_bytes(&((Webp *)state)->reel, index, file->data + skipped,
                             file->len - skipped, error);
}

static bool open_webp(void *state, const FxClip *clip, GPtrArray *sinks, GError **error)
{
    static const int fidelity[] = {80, 92, 98}, effort[] = {0, 2, 4}, lowest_fidelity = 40;
    Webp *webp = state;
    webp->clip = clip;
    webp->reel = (FxReel){clip, put_frame, .data = webp};
    webp->images = (FxImages){clip->format->encoder, .format = AV_PIX_FMT_RGB32, .put = put_image,
                              .data = webp};
    int finest = fidelity[clip->quality];
    g_snprintf(webp->images.options, sizeof webp->images.options,
               "quality=%.1f compression_level=%d",
               finest - clip->squeeze * (finest - lowest_fidelity),
               // Alpha is coded without loss, and slowly at any effort but the least.
               clip->transparent && clip->quality != FX_QUALITY_BEST ? 0 : effort[clip->quality]);
    webp->sink = fx_sinks_add(sinks, clip->path, false, error);
    return webp->sink && write_header(webp, error);
}

static bool write_webp(void *state, const FxFrame *frame, GError **error)
{
    Webp *webp = state;
    if (webp->images.started == 0 && webp->clip->transparent)
        webp->images.fill = fx_frame_mean_color(frame);
    return fx_images_add(&webp->images, frame, fx_clip_part(webp->clip, webp->images.started),
                         error);
}

static bool finish_webp(void *state, GError **error)
{
    Webp *webp = state;
    return fx_images_finish(&webp->images, error) && fx_reel_finish(&webp->reel, error) &&
           write_header(webp, error);
}

static void clear_webp(void *state)
{
    Webp *webp = state;
    fx_images_clear(&webp->images);
    fx_reel_clear(&webp->reel);
}

const FxWriter fx_writer_webp = {sizeof(Webp), .open = open_webp, .write = write_webp,
                                 .finish = finish_webp, .clear = clear_webp};
