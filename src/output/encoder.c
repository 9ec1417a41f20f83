#include "output/encoder.h"

static bool check(const AVCodecContext *encoder, int status, GError **error)
{
    return status >= 0 ||
           fx_fail(error, "the %s encoder failed at %dx%d: %s", avcodec_get_name(encoder->codec_id),
                   encoder->width, encoder->height, av_err2str(status));
}

AVDictionary *fx_av_options_parse(const char *options)
{
    AVDictionary *parsed = NULL;
    av_dict_parse_string(&parsed, options, "=", " ", 0);
    return parsed;
}

void fx_av_options_finish(AVDictionary **options, const char *taker, GPtrArray *notes)
{
    for (const AVDictionaryEntry *left = NULL;
         (left = av_dict_get(*options, "", left, AV_DICT_IGNORE_SUFFIX));)
        fx_notes_add(notes,
                     "this FFmpeg's %s has no option '%s', so the file may be worse or larger",
                     taker, left->key);
    av_dict_free(options);
}

bool fx_encoder_check(const char *name, GError **error)
{
    return avcodec_find_encoder_by_name(name) ||
           fx_fail(error, "this needs the %s encoder, which your FFmpeg was built without", name);
}

AVCodecContext *fx_encoder_create(const char *name, FxSize size, enum AVPixelFormat format,
                                  GError **error)
{
    if (!fx_encoder_check(name, error))
        return NULL;
    AVCodecContext *encoder = avcodec_alloc_context3(avcodec_find_encoder_by_name(name));
    encoder->width = size.width;
    encoder->height = size.height;
    encoder->pix_fmt = format;
    encoder->time_base = (AVRational){1, 1};
    encoder->sample_aspect_ratio = (AVRational){1, 1};
    encoder->flags |= AV_CODEC_FLAG_BITEXACT;
    return encoder;
}

bool fx_encoder_open(AVCodecContext *encoder, const char *options, GPtrArray *notes, GError **error)
{
    AVDictionary *parsed = fx_av_options_parse(options);
    const char *name = encoder->codec->name;
    int status = avcodec_open2(encoder, NULL, &parsed);
    fx_av_options_finish(&parsed, name, notes);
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

AVFrame *fx_encoder_create_picture(const AVCodecContext *encoder, GError **error)
{
    AVFrame *picture = av_frame_alloc();
    picture->format = encoder->pix_fmt;
    picture->width = encoder->width;
    picture->height = encoder->height;
    picture->color_primaries = encoder->color_primaries;
    picture->color_trc = encoder->color_trc;
    picture->colorspace = encoder->colorspace;
    picture->color_range = encoder->color_range;
    picture->sample_aspect_ratio = encoder->sample_aspect_ratio;
    picture->pts = 0;
    if (!check(encoder, av_frame_get_buffer(picture, 0), error))
        av_frame_free(&picture);
    return picture;
}
