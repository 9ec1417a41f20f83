// Animated PNG. After the first, a frame holds only the moving part, and replaces what was there.
// libavcodec's own APNG encoder compresses each whole frame up to six ways to find that out.
#include "output/png.h"

#include <libavutil/intreadwrite.h>
#include <string.h>

typedef struct {
    const FxClip *clip;
    FxSink *sink;
    FxReel reel;
    FxImages images;
    uint32_t sequence; // of the next frame chunk
} Apng;

static bool write_control(Apng *apng, int64_t index, GError **error)
{
    FxRect part = fx_clip_part(apng->clip, index);
    AVRational delay;
    av_reduce(&delay.num, &delay.den, apng->clip->rate.den, apng->clip->rate.num, UINT16_MAX);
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
    const uint32_t frames_and_plays[] = {GUINT32_TO_BE(apng->clip->frames * apng->clip->plays), 0};
    if (index == 0 && !(fx_png_write_header(apng->sink, png, error) &&
                        fx_png_write_chunk(apng->sink, "acTL", frames_and_plays, 8, error)))
        return false;

    g_autoptr(GByteArray) pixels = g_byte_array_new();
    g_byte_array_append(pixels, (const uint8_t[4]){0}, 4);
    for (const uint8_t *chunk = png->data + FX_PNG_HEADER_SIZE; chunk < png->data + png->len;
         chunk += 12 + AV_RB32(chunk))
        if (memcmp(chunk + 4, "IDAT", 4) == 0)
            g_byte_array_append(pixels, chunk + 8, AV_RB32(chunk));
    return fx_reel_add_bytes(&apng->reel, index, pixels->data, pixels->len, error);
}

static bool open_apng(void *state, const FxClip *clip, GPtrArray *sinks, GError **error)
{
    Apng *apng = state;
    apng->clip = clip;
    apng->reel = (FxReel){clip, put_frame, .data = apng};
    apng->images = fx_png_images(clip);
    apng->images.put = put_image;
    apng->images.data = apng;
    apng->sink = fx_sinks_add(sinks, clip->path, false, error);
    return apng->sink != NULL;
}

static bool write_apng(void *state, const FxFrame *frame, GError **error)
{
    Apng *apng = state;
    return fx_images_add(&apng->images, frame, fx_clip_part(apng->clip, apng->images.started),
                         error);
}

static bool finish_apng(void *state, GError **error)
{
    Apng *apng = state;
    return fx_images_finish(&apng->images, error) && fx_reel_finish(&apng->reel, error) &&
           fx_png_write_chunk(apng->sink, "IEND", "", 0, error);
}

static void clear_apng(void *state)
{
    Apng *apng = state;
    fx_images_clear(&apng->images);
    fx_reel_clear(&apng->reel);
}

const FxWriter fx_writer_apng = {sizeof(Apng), .open = open_apng, .write = write_apng,
                                 .finish = finish_apng, .clear = clear_apng};
