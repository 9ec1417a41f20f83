#include "output/encoder.h"

#include <libavutil/pixdesc.h>

static bool check(const AVCodecContext *encoder, int status, GError **error)
{
    return status >= 0 || fx_fail(error, "the %s encoder failed at %dx%d: %s", encoder->codec->name,
                                  encoder->width, encoder->height, av_err2str(status));
}

AVCodecContext *fx_encoder_create(const char *name, FxSize size, enum AVPixelFormat format,
                                  GError **error)
{
    const AVCodec *codec = avcodec_find_encoder_by_name(name);
    if (!codec) {
        fx_fail(error, "this FFmpeg was built without the %s encoder", name);
        return NULL;
    }
    AVCodecContext *encoder = avcodec_alloc_context3(codec);
    encoder->width = size.width;
    encoder->height = size.height;
    encoder->pix_fmt = format;
    encoder->time_base = (AVRational){1, 1};
    encoder->flags |= AV_CODEC_FLAG_BITEXACT;
    return encoder;
}

bool fx_encoder_open(AVCodecContext *encoder, const char *options, GError **error)
{
    AVDictionary *parsed = NULL;
    av_dict_parse_string(&parsed, options, "=", " ", 0);
    int status = avcodec_open2(encoder, NULL, &parsed);
    av_dict_free(&parsed);
    return check(encoder, status, error);
}

bool fx_encoder_send(AVCodecContext *encoder, const AVFrame *picture, FxPacketFn put, void *data,
                     GError **error)
{
    int status = avcodec_send_frame(encoder, picture);
    AVPacket *packet = av_packet_alloc();
    bool passed = true;
    while (passed && status >= 0 && (status = avcodec_receive_packet(encoder, packet)) >= 0)
        passed = put(data, packet, error);
    av_packet_free(&packet);
    return passed &&
           (status == AVERROR(EAGAIN) || status == AVERROR_EOF || check(encoder, status, error));
}

static void pack(const FxFrame *frame, FxRect part, AVFrame *picture)
{
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(picture->format);
    for (int y = 0; y < part.height; y++) {
        const uint8_t *from = fx_frame_at(frame, part.x, part.y + y);
        uint8_t *row = picture->data[0] + (size_t)y * picture->linesize[0];
        for (int channel = 0; channel < layout->nb_components; channel++) {
            uint8_t *to = row + layout->comp[channel].offset;
            size_t step = layout->comp[channel].step;
            for (size_t x = 0; x < (size_t)part.width; x++)
                to[x * step] = from[4 * x + channel];
        }
    }
}

static bool append_packet(void *bytes, AVPacket *packet, GError **error G_GNUC_UNUSED)
{
    g_byte_array_append(bytes, packet->data, packet->size);
    return true;
}

GByteArray *fx_encode_image(const char *name, const char *options, enum AVPixelFormat format,
                            const FxFrame *frame, FxRect part, GError **error)
{
    AVCodecContext *encoder =
        fx_encoder_create(name, (FxSize){part.width, part.height}, format, error);
    AVFrame *picture = av_frame_alloc();
    picture->format = format;
    picture->width = part.width;
    picture->height = part.height;
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    bool encoded = encoder && fx_encoder_open(encoder, options, error) &&
                   check(encoder, av_frame_get_buffer(picture, 0), error);
    if (encoded) {
        pack(frame, part, picture);
        encoded = fx_encoder_send(encoder, picture, append_packet, bytes, error) &&
                  fx_encoder_send(encoder, NULL, append_packet, bytes, error);
    }
    av_frame_free(&picture);
    avcodec_free_context(&encoder);
    return encoded ? g_steal_pointer(&bytes) : NULL;
}
