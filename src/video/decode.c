#include "video/decode.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>
#include <math.h>
#include <string.h>

static const double time_slack = 0.0051; // a GIF's times are rounded to centiseconds

static AVFormatContext *open_file(const char *path)
{
    g_autofree char *url = g_strconcat("file:", path, NULL);
    AVDictionary *options = NULL;
    av_dict_set(&options, "format_whitelist", "mov,matroska,gif,gif_pipe,apng,png_pipe", 0);
    AVFormatContext *file = NULL;
    int status = avformat_open_input(&file, url, NULL, &options);
    av_dict_free(&options);
    return status >= 0 ? file : NULL;
}

static AVCodecContext *open_decoder(const AVCodecParameters *parameters)
{
    // FFmpeg's own VP9 decoder drops alpha.
    const AVCodec *codec = parameters->codec_id == AV_CODEC_ID_VP9
                               ? avcodec_find_decoder_by_name("libvpx-vp9")
                               : avcodec_find_decoder(parameters->codec_id);
    AVCodecContext *decoder = avcodec_alloc_context3(codec);
    if (avcodec_parameters_to_context(decoder, parameters) < 0 ||
        avcodec_open2(decoder, codec, NULL) < 0)
        avcodec_free_context(&decoder);
    return decoder;
}

static bool decode_until(AVFormatContext *file, AVCodecContext *decoder, double seconds,
                         AVFrame *decoded)
{
    AVPacket *packet = av_packet_alloc();
    double time = -1;
    int status = 0;
    while (time < seconds - time_slack && (status >= 0 || status == AVERROR(EAGAIN))) {
        status = avcodec_receive_frame(decoder, decoded);
        if (status >= 0) {
            time = (double)MAX(decoded->best_effort_timestamp, 0) *
                   av_q2d(file->streams[0]->time_base);
        } else if (status == AVERROR(EAGAIN)) {
            status = avcodec_send_packet(decoder, av_read_frame(file, packet) >= 0 ? packet : NULL);
            av_packet_unref(packet);
        }
    }
    av_packet_free(&packet);
    return fabs(time - seconds) <= time_slack;
}

static FxFrame *convert(const AVFrame *decoded, FxSize size)
{
    struct SwsContext *converter = sws_getContext(
        decoded->width, decoded->height, decoded->format, size.width, size.height, AV_PIX_FMT_RGBA,
        SWS_BICUBIC | SWS_FULL_CHR_H_INT | SWS_ACCURATE_RND, NULL, NULL, NULL);
    if (!converter)
        return NULL;
    const int *bt709 = sws_getCoefficients(SWS_CS_ITU709);
    sws_setColorspaceDetails(converter, bt709, 0, bt709, 1, 0, 1 << 16, 1 << 16);
    AVFrame *rgba = av_frame_alloc();
    FxFrame *frame = sws_scale_frame(converter, rgba, decoded) >= 0 ? fx_frame_create(size) : NULL;
    for (int y = 0; frame && y < size.height; y++)
        memcpy(fx_frame_at(frame, 0, y), rgba->data[0] + (size_t)y * rgba->linesize[0],
               (size_t)4 * size.width);
    av_frame_free(&rgba);
    sws_freeContext(converter);
    return frame;
}

FxFrame *fx_decode_frame(const char *path, double seconds, FxSize size)
{
    AVFormatContext *file = open_file(path);
    AVCodecContext *decoder =
        file && file->nb_streams > 0 ? open_decoder(file->streams[0]->codecpar) : NULL;
    AVFrame *decoded = av_frame_alloc();
    FxFrame *frame = NULL;
    if (decoder && decode_until(file, decoder, seconds, decoded))
        frame = convert(decoded, size);
    av_frame_free(&decoded);
    avcodec_free_context(&decoder);
    avformat_close_input(&file);
    return frame;
}
