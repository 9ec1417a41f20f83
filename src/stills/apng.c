// Animated PNG. After the first, a frame holds only what has changed.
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
    FxFrame *first;    // waits for the second
    uint32_t sequence; // of the next frame chunk
} Apng;

static bool write_control(Apng *apng, int64_t index, FxStillPart where, GError **error)
{
    FxRect part = where.rect;
    AVRational delay;
    // Browsers cut a delay down to whole milliseconds, so any finer one would play fast.
    av_reduce(&delay.num, &delay.den, fx_clip_delay(apng->clip, index, 1000), 1000, UINT16_MAX);
    uint8_t control[26] = {[25] = where.overlays}; // the byte before says "dispose: none"
    const uint32_t fields[] = {apng->sequence++, part.width, part.height,
                               part.x,           part.y,     (uint32_t)delay.num << 16 | delay.den};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        AV_WB32(control + 4 * i, fields[i]);
    return fx_png_write_chunk(apng->sink, "fcTL", control, sizeof control, error);
}

// The packet is an FxStillPart, four spare bytes, and then the compressed pixels.
static bool put_frame(void *state, AVPacket *packet, GError **error)
{
    Apng *apng = state;
    if (!write_control(apng, packet->pts, *(const FxStillPart *)packet->data, error))
        return false;
    uint8_t *data = packet->data + sizeof(FxStillPart);
    size_t size = packet->size - sizeof(FxStillPart);
    if (packet->pts == 0)
        return fx_png_write_chunk(apng->sink, "IDAT", data + 4, size - 4, error);
    AV_WB32(data, apng->sequence);
    apng->sequence++;
    return fx_png_write_chunk(apng->sink, "fdAT", data, size, error);
}

static bool put_image(void *state, int index, FxStillPart part, const GByteArray *png,
                      GError **error)
{
    Apng *apng = state;
    const uint32_t frames_and_plays[] = {GUINT32_TO_BE(apng->clip->frames * apng->clip->plays),
                                         GUINT32_TO_BE(!apng->clip->loops)};
    if (index == 0 && !(fx_png_write_header(apng->sink, png, apng->clip->stamp, error) &&
                        fx_png_write_chunk(apng->sink, "acTL", frames_and_plays, 8, error)))
        return false;

    g_autoptr(GByteArray) pixels = g_byte_array_new();
    g_byte_array_append(pixels, (const uint8_t *)&part, sizeof part);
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
    if (clip->quality == FX_QUALITY_NORMAL) // the least level that codes long runs well
        g_strlcat(apng->queue.options, " compression_level=4", sizeof apng->queue.options);
    apng->queue.put = put_image;
    apng->queue.data = apng;
    apng->sink = fx_sinks_add(sinks, clip->path, false, error);
    return apng->sink != NULL;
}

static bool add_first(Apng *apng, GError **error)
{
    g_autoptr(FxFrame) first = g_steal_pointer(&apng->first);
    FxRect whole = fx_rect_whole(apng->clip->size);
    return !first || fx_still_queue_add(&apng->queue, first, &FX_REGION_OF(whole), error);
}

// Alpha lets a frame leave things as they are, but every frame pays for it. The second frame shows
// whether there is anything to leave.
static bool write_apng(void *state, const FxFrame *frame, GError **error)
{
    Apng *apng = state;
    if (apng->queue.started == 0 && !apng->first) {
        apng->first = fx_frame_create(frame->size);
        memcpy(apng->first->pixels, frame->pixels, fx_frame_bytes(frame));
        return true;
    }
    if (apng->first && fx_still_overlay_pays(frame, &frame->damage, fx_rect_whole(frame->size)))
        apng->queue.format = AV_PIX_FMT_RGBA;
    return add_first(apng, error) && fx_still_queue_add(&apng->queue, frame, &frame->damage, error);
}

static bool finish_apng(void *state, GError **error)
{
    Apng *apng = state;
    return add_first(apng, error) && fx_still_queue_finish(&apng->queue, error) &&
           fx_replay_finish(&apng->replay, error) &&
           fx_png_write_chunk(apng->sink, "IEND", "", 0, error);
}

static void clear_apng(void *state)
{
    Apng *apng = state;
    fx_still_queue_clear(&apng->queue);
    fx_frame_destroy(apng->first);
    fx_replay_clear(&apng->replay);
}

const FxWriter fx_writer_apng = {.state_size = sizeof(Apng),
                                 .open = open_apng,
                                 .write = write_apng,
                                 .finish = finish_apng,
                                 .clear = clear_apng};
