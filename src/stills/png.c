#include "stills/png.h"

#include "stills/writers.h"

#include <libavutil/crc.h>

FxStillQueue fx_png_queue(const FxClip *clip)
{
    static const char *const options[] = {"pred=up compression_level=1",
                                          "pred=up compression_level=3",
                                          "pred=mixed compression_level=9"};
    FxStillQueue queue = {.clip = clip,
                          .format = clip->transparent ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGB24};
    g_strlcpy(queue.options, options[clip->quality], sizeof queue.options);
    return queue;
}

bool fx_png_write_chunk(FxSink *sink, const char *type, const void *data, size_t size,
                        GError **error)
{
    const AVCRC *table = av_crc_get_table(AV_CRC_32_IEEE_LE);
    uint32_t crc = av_crc(table, av_crc(table, ~0U, (const uint8_t *)type, 4), data, size);
    uint32_t length = GUINT32_TO_BE(size), check = GUINT32_TO_BE(~crc);
    return fx_sink_write(sink, &length, 4, error) && fx_sink_write(sink, type, 4, error) &&
           fx_sink_write(sink, data, size, error) && fx_sink_write(sink, &check, 4, error);
}

bool fx_png_write_header(FxSink *sink, const GByteArray *png, const char *stamp, GError **error)
{
    g_autoptr(GString) text =
        g_string_append(g_string_new_len("Software", sizeof "Software"), stamp);
    return fx_sink_write(sink, png->data, FX_PNG_HEADER_SIZE, error) &&
           fx_png_write_chunk(sink, "tEXt", text->str, text->len, error);
}

// One still, or numbered frames.
typedef struct {
    const FxClip *clip;
    GPtrArray *sinks;
    FxStillQueue queue;
} Stills;

static bool put_still(void *state, int index, FxStillPart part G_GNUC_UNUSED, const GByteArray *png,
                      GError **error)
{
    Stills *stills = state;
    g_autofree char *numbered = fx_numbered_path(stills->clip->path, index);
    FxSink *sink =
        fx_sinks_add(stills->sinks, numbered ? numbered : stills->clip->path, false, error);
    return sink && fx_png_write_header(sink, png, stills->clip->stamp, error) &&
           fx_sink_write(sink, png->data + FX_PNG_HEADER_SIZE, png->len - FX_PNG_HEADER_SIZE,
                         error) &&
           fx_sink_close(sink, error);
}

static bool open_stills(void *state, const FxClip *clip, GPtrArray *sinks,
                        GError **error G_GNUC_UNUSED)
{
    Stills *stills = state;
    *stills = (Stills){clip, sinks, fx_png_queue(clip)};
    stills->queue.put = put_still;
    stills->queue.data = stills;
    return true;
}

static bool write_still(void *state, const FxFrame *frame, GError **error)
{
    FxRect whole = fx_rect_whole(frame->size);
    return fx_still_queue_add(&((Stills *)state)->queue, frame, &FX_REGION_OF(whole), error);
}

static bool finish_stills(void *state, GError **error)
{
    return fx_still_queue_finish(&((Stills *)state)->queue, error);
}

static void clear_stills(void *state)
{
    fx_still_queue_clear(&((Stills *)state)->queue);
}

const FxWriter fx_writer_png = {.state_size = sizeof(Stills),
                                .open = open_stills,
                                .write = write_still,
                                .finish = finish_stills,
                                .clear = clear_stills};
