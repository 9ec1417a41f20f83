#include "base/limits.h"
#include "picture/decoder.h"
#include "picture/srgb_converter.h"

#include <libavcodec/avcodec.h>
#include <libswscale/swscale.h>
#include <string.h>

static int decode(const AVCodec *codec, const FxImageFile *file, const FxSize *svg_size,
                  AVFrame *decoded)
{
    AVCodecContext *decoder = avcodec_alloc_context3(codec);
    decoder->max_pixels = FX_MAX_IMAGE_PIXELS + FX_MAX_IMAGE_PIXELS / 50; // rows are padded
    decoder->flags |= AV_CODEC_FLAG_BITEXACT;
    decoder->err_recognition = AV_EF_EXPLODE;
    AVDictionary *options = NULL;
    if (svg_size) {
        av_dict_set_int(&options, "width", svg_size->width, 0);
        av_dict_set_int(&options, "height", svg_size->height, 0);
        av_dict_set_int(&options, "keep_ar", 0, 0);
    }
    AVPacket *packet = av_packet_alloc();
    int status = av_new_packet(packet, (int)file->size);
    if (status >= 0) {
        memcpy(packet->data, file->data, packet->size);
        status = avcodec_open2(decoder, codec, &options);
    }
    if (status >= 0)
        status = avcodec_send_packet(decoder, packet);
    if (status >= 0) {
        avcodec_send_packet(decoder, NULL);
        status = avcodec_receive_frame(decoder, decoded);
    }
    av_packet_free(&packet);
    av_dict_free(&options);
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

// An SVG comes out premultiplied, and a BMP straight.
static FxFrame *read_pixels(const FxImageFile *file, const FxSize *svg_size, GError **error)
{
    enum AVCodecID id = file->format == FX_IMAGE_SVG ? AV_CODEC_ID_SVG : AV_CODEC_ID_BMP;
    const AVCodec *codec = avcodec_find_decoder(id);
    if (!codec) {
        fx_refuse(error, "cannot read '%s': this FFmpeg has no %s decoder", file->name,
                  avcodec_get_name(id));
        return NULL;
    }
    AVFrame *decoded = av_frame_alloc();
    FxFrame *frame = NULL;
    if (decode(codec, file, svg_size, decoded) >= 0 &&
        (int64_t)decoded->width * decoded->height <= FX_MAX_IMAGE_PIXELS)
        frame = to_srgb(file, decoded);
    if (!frame)
        fx_refuse(error, "cannot decode '%s': it is damaged, or past the limit of %d megapixels",
                  file->name, FX_MAX_IMAGE_PIXELS / 1000000);
    av_frame_free(&decoded);
    return frame;
}

static void unpremultiply(FxFrame *frame)
{
    for (size_t i = 0; i < fx_frame_bytes(frame); i++) {
        int alpha = frame->pixels[i | 3];
        if (i % 4 != 3 && alpha > 0)
            frame->pixels[i] = MIN(255, (frame->pixels[i] * 255 + alpha / 2) / alpha);
    }
}

// From FFmpeg 6.1 on, an SVG that has only a viewBox comes out square unless it is given a size.
static bool find_view_size(const FxImageFile *file, FxSize *size)
{
    g_autoptr(GRegex) view_box =
        g_regex_new("<svg\\b(?![^>]*\\swidth=[\"'][\\d.]+[a-z]*[\"'])[^>]*\\sviewBox=[\"']\\s*"
                    "(?:[-\\d.]+[\\s,]+){2}([\\d.]+)[\\s,]+([\\d.]+)|<svg\\b",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(view_box, (const char *)file->data, (gssize)file->size, 0, 0, &match, NULL);
    if (g_match_info_get_match_count(match) < 3)
        return false;
    g_autofree char *width = g_match_info_fetch(match, 1);
    g_autofree char *height = g_match_info_fetch(match, 2);
    *size = (FxSize){(int)CLAMP(g_ascii_strtod(width, NULL) + 0.5, 1, 1e6),
                     (int)CLAMP(g_ascii_strtod(height, NULL) + 0.5, 1, 1e6)};
    return true;
}

FxFrame *fx_ffmpeg_decode(const FxImageFile *file, GError **error)
{
    if (file->format != FX_IMAGE_SVG)
        return read_pixels(file, NULL, error);
    FxSize view;
    FxFrame *frame = read_pixels(file, find_view_size(file, &view) ? &view : NULL, error);
    if (frame)
        unpremultiply(frame);
    return frame;
}

FxFrame *fx_ffmpeg_draw_svg(const FxImageFile *file, FxSize size, GError **error)
{
    return read_pixels(file, &size, error);
}
