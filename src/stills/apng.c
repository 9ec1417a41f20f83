// Animated PNG. After the first, a frame holds only the moving part, and replaces what was there.
// libavcodec's own APNG encoder compresses each whole frame up to six ways to find that out.
#include "stills/png.h"
#include "stills/writers.h"

#include <libavutil/intreadwrite.h>
#include <string.h>

typedef struct {
    const FxClip *clip;
    FxSink *sink;
    FxReplay replay;
    FxStillQueue queue;
    uint32_t sequence; // of the next frame chunk
} Apng;

static bool write_control(Apng *apng, int64_t index, GError **error)
{
    FxRect part = fx_clip_part(apng->clip, index);
    AVRational delay;
    // Browsers cut a delay down to whole milliseconds, so any finer one would play fast.
    av_reduce(&delay.num, &delay.den, fx_clip_delay(apng->clip, index, 1000), 1000, UINT16_MAX);
    uint8_t control[26] = {0}; // ends with "dispose: none" and "blend: source"
    const uint32_t fields[] = {apng->sequence++, part.width, part.height,
                               part.x,           part.y,     (uint32_t)delay.num << 16 | delay.den};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        AV_WB32(control + 4 * i, fields[i]);
    return fx_png_write_chunk(apng->sink, "fcTL", control, sizeof control, error);
}

// The packet is four spare bytes, and then the compressed pixels.
static bool put_frame(void *state, AVPacket *packet, GError **error)
{
    Apng *apng = state;
    if (!write_control(apng, packet->pts, error))
        return false;
    if (packet->pts == 0)
        return fx_png_write_chunk(apng->sink, "IDAT", packet->data + 4, packet->size - 4, error);
    AV_WB32(packet->data, apng->sequence);
    apng->sequence++;
    return fx_png_write_chunk(apng->sink, "fdAT", packet->data, packet->size, error);
}

static bool put_image(void *state, int index, const GByteArray *png, GError **error)
{
    Apng *apng = state;
    const uint32_t frames_and_plays[] = {GUINT32_TO_BE(apng->clip->frames * apng->clip->plays),
                                         GUINT32_TO_BE(!apng->clip->loops)};
    if (index == 0 && !(fx_png_write_header(apng->sink, png, apng->clip->stamp, error) &&
                        fx_png_write_chunk(apng->sink, "acTL", frames_and_plays, 8, error)))
        return false;

    g_autoptr(GByteArray) pixels = g_byte_array_new();
    g_byte_array_append(pixels, (const uint8_t[4]){0}, 4);
    for (const uint8_t *chunk = png->data + FX_PNG_HEADER_SIZE; chunk < png->data + png->len;
         chunk += 12 + AV_RB32(chunk))
        if (memcmp(chunk + 4, "IDAT", 4) == 0)
            g_byte_array_append(pixels, chunk + 8, AV_RB32(chunk));
    return fx_replay_add_bytes(&apng->replay, index, pixels->data, pixels->len, error);
}

static bool open_apng(void *state, const FxClip *clip, GPtrArray *sinks, GError **error)
{
    Apng *apng = state;
    apng->clip = clip;
    apng->replay = (FxReplay){clip, put_frame, .data = apng};
    apng->queue = fx_png_queue(clip);
    apng->queue.put = put_image;
    apng->queue.data = apng;
    apng->sink = fx_sinks_add(sinks, clip->path, false, error);
    return apng->sink != NULL;
}

static bool write_apng(void *state, const FxFrame *frame, GError **error)
{
    Apng *apng = state;
    return fx_still_queue_add(&apng->queue, frame, fx_clip_part(apng->clip, apng->queue.started),
                              error);
}

static bool finish_apng(void *state, GError **error)
{
    Apng *apng = state;
    return fx_still_queue_finish(&apng->queue, error) && fx_replay_finish(&apng->replay, error) &&
           fx_png_write_chunk(apng->sink, "IEND", "", 0, error);
}

static void clear_apng(void *state)
{
    Apng *apng = state;
    fx_still_queue_clear(&apng->queue);
    fx_replay_clear(&apng->replay);
}

const FxWriter fx_writer_apng = {.state_size = sizeof(Apng),
                                 .open = open_apng,
                                 .write = write_apng,
                                 .finish = finish_apng,
                                 .clear = clear_apng};
