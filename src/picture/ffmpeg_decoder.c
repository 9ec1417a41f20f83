#include "base/limits.h"
#include "picture/decoder.h"
#include "picture/srgb_converter.h"

#include <libavcodec/avcodec.h>
#include <libswscale/swscale.h>
#include <string.h>

static int decode(const AVCodec *codec, const FxImageFile *file, AVFrame *decoded)
{
    AVCodecContext *decoder = avcodec_alloc_context3(codec);
    decoder->max_pixels = FX_MAX_IMAGE_PIXELS + FX_MAX_IMAGE_PIXELS / 50; // rows are padded
    decoder->flags |= AV_CODEC_FLAG_BITEXACT;
    decoder->err_recognition = AV_EF_EXPLODE;
    AVPacket *packet = av_packet_alloc();
    int status = av_new_packet(packet, (int)file->size);
    if (status >= 0) {
        memcpy(packet->data, file->data, packet->size);
        status = avcodec_open2(decoder, codec, NULL);
    }
    if (status >= 0)
        status = avcodec_send_packet(decoder, packet);
    if (status >= 0) {
        avcodec_send_packet(decoder, NULL);
        status = avcodec_receive_frame(decoder, decoded);
    }
    av_packet_free(&packet);
    avcodec_free_context(&decoder);
    return status;
}

static FxFrame *to_srgb(const FxImageFile *file, const AVFrame *decoded)
{
    int width = decoded->width, height = decoded->height;
    struct SwsContext *unpacker = sws_getContext(
        width, height, decoded->format, width, height, AV_PIX_FMT_RGBA,
        SWS_BICUBIC | SWS_FULL_CHR_H_INT | SWS_ACCURATE_RND | SWS_BITEXACT, NULL, NULL, NULL);
    AVFrame *rgba = av_frame_alloc();
    FxFrame *frame = NULL;
    if (unpacker && sws_scale_frame(unpacker, rgba, decoded) >= 0) {
        g_auto(FxSrgbConverter) converter = {.space = cmsSigRgbData, .channels = 4};
        fx_srgb_converter_init(&converter, file, NULL, 0);
        frame = fx_frame_create((FxSize){.width = width, .height = height});
        for (int y = 0; y < height; y++)
            fx_srgb_converter_run(&converter, rgba->data[0] + (size_t)y * rgba->linesize[0],
                                  fx_frame_at(frame, 0, y), width);
    }
    av_frame_free(&rgba);
    sws_freeContext(unpacker);
    return frame;
}

FxFrame *fx_ffmpeg_decode(const FxImageFile *file, GError **error)
{
    const AVCodec *codec = avcodec_find_decoder(AV_CODEC_ID_BMP);
    if (!codec) {
        fx_refuse(error, "cannot read '%s': this FFmpeg has no bmp decoder", file->name);
        return NULL;
    }
    AVFrame *decoded = av_frame_alloc();
    FxFrame *frame = NULL;
    if (decode(codec, file, decoded) >= 0 &&
        (int64_t)decoded->width * decoded->height <= FX_MAX_IMAGE_PIXELS)
        frame = to_srgb(file, decoded);
    if (!frame)
        fx_refuse(error, "cannot decode '%s': it is damaged, or past the limit of %d megapixels",
                  file->name, FX_MAX_IMAGE_PIXELS / 1000000);
    av_frame_free(&decoded);
    return frame;
}
