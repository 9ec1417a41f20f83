#include "picture/image.h"

#include "base/file.h"
#include "base/limits.h"
#include "picture/fit.h"

#include <libavcodec/avcodec.h>
#include <libavutil/display.h>
#include <libswscale/swscale.h>
#include <stdlib.h>
#include <string.h>

struct FxImage {
    char *name;
    FxFrame *pixels;
    GBytes *drawing; // an SVG's text, to draw it again at the size it is needed
};

static enum AVCodecID recognise(GBytes *bytes)
{
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size < 12)
        return AV_CODEC_ID_NONE;
    if (memcmp(data, "\x89PNG", 4) == 0)
        return AV_CODEC_ID_PNG;
    if (memcmp(data, "\xFF\xD8\xFF", 3) == 0)
        return AV_CODEC_ID_MJPEG;
    if (memcmp(data, "RIFF", 4) == 0 && memcmp(data + 8, "WEBP", 4) == 0)
        return AV_CODEC_ID_WEBP;
    return memmem(data, MIN(size, 1 << 16), "<svg", 4) ? AV_CODEC_ID_SVG : AV_CODEC_ID_NONE;
}

// No demuxer is involved, so nothing in the file can make FFmpeg open another.
static int decode(const AVCodec *codec, GBytes *bytes, const FxSize *svg_size, AVFrame *decoded)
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
    int status = av_new_packet(packet, (int)g_bytes_get_size(bytes));
    if (status >= 0) {
        memcpy(packet->data, g_bytes_get_data(bytes, NULL), packet->size);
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

// How to turn a photo upright: mirror the stored axes, and then perhaps swap them.
typedef struct {
    bool mirror_x, mirror_y, swap;
} Turn;

static Turn find_turn(const AVFrame *decoded)
{
    const AVFrameSideData *side = av_frame_get_side_data(decoded, AV_FRAME_DATA_DISPLAYMATRIX);
    if (side) {
        const int32_t *matrix = (const int32_t *)side->data;
        return (Turn){matrix[0] + matrix[1] < 0,
                      matrix[3] + matrix[4]<0, abs(matrix[1])> abs(matrix[0])};
    }
    // The WebP decoder leaves the EXIF tag as it is.
    const AVDictionaryEntry *tag = av_dict_get(decoded->metadata, "Orientation", NULL, 0);
    long exif = tag ? strtol(tag->value, NULL, 10) : 1;
    return (Turn){exif == 2 || exif == 3 || exif == 7 || exif == 8,
                  exif == 3 || exif == 4 || exif == 6 || exif == 7, exif >= 5 && exif <= 8};
}

static FxFrame *to_upright_rgba(const AVFrame *decoded)
{
    int width = decoded->width, height = decoded->height;
    struct SwsContext *converter = sws_getContext(
        width, height, decoded->format, width, height, AV_PIX_FMT_RGBA,
        SWS_BICUBIC | SWS_FULL_CHR_H_INT | SWS_ACCURATE_RND | SWS_BITEXACT, NULL, NULL, NULL);
    AVFrame *stored = av_frame_alloc();
    FxFrame *frame = NULL;
    if (converter && decoded->color_range == AVCOL_RANGE_JPEG) {
        const int *bt601 = sws_getCoefficients(SWS_CS_ITU601);
        sws_setColorspaceDetails(converter, bt601, 1, bt601, 1, 0, 1 << 16, 1 << 16);
    }
    if (converter && sws_scale_frame(converter, stored, decoded) >= 0) {
        Turn turn = find_turn(decoded);
        frame = fx_frame_create(turn.swap ? (FxSize){height, width} : (FxSize){width, height});
        for (int y = 0; y < height; y++) {
            const uint8_t *row = stored->data[0] + (size_t)y * stored->linesize[0];
            int v = turn.mirror_y ? height - 1 - y : y;
            for (int x = 0; x < width; x++) {
                int u = turn.mirror_x ? width - 1 - x : x;
                memcpy(turn.swap ? fx_frame_at(frame, v, u) : fx_frame_at(frame, u, v),
                       row + (size_t)4 * x, 4);
            }
        }
    }
    av_frame_free(&stored);
    sws_freeContext(converter);
    return frame;
}

// An SVG comes out premultiplied, and any other image straight.
static FxFrame *read_pixels(GBytes *bytes, const char *name, const FxSize *svg_size, GError **error)
{
    enum AVCodecID id = recognise(bytes);
    const AVCodec *codec = avcodec_find_decoder(id);
    if (!codec) {
        if (id == AV_CODEC_ID_NONE)
            fx_refuse(error, "'%s' is not a PNG, JPEG, WebP or SVG image", name);
        else
            fx_refuse(error, "cannot read '%s': this FFmpeg has no %s decoder", name,
                      avcodec_get_name(id));
        return NULL;
    }
    AVFrame *decoded = av_frame_alloc();
    FxFrame *frame = NULL;
    if (decode(codec, bytes, svg_size, decoded) >= 0 &&
        (int64_t)decoded->width * decoded->height <= FX_MAX_IMAGE_PIXELS)
        frame = to_upright_rgba(decoded);
    if (!frame)
        fx_refuse(error,
                  "cannot decode '%s': it is damaged, animated, or past the limit of %d "
                  "megapixels",
                  name, FX_MAX_IMAGE_PIXELS / 1000000);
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
static bool find_view_size(GBytes *bytes, FxSize *size)
{
    g_autoptr(GRegex) view_box =
        g_regex_new("<svg\\b(?![^>]*\\swidth=[\"'][\\d.]+[a-z]*[\"'])[^>]*\\sviewBox=[\"']\\s*"
                    "(?:[-\\d.]+[\\s,]+){2}([\\d.]+)[\\s,]+([\\d.]+)|<svg\\b",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(view_box, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), 0,
                       0, &match, NULL);
    if (g_match_info_get_match_count(match) < 3)
        return false;
    g_autofree char *width = g_match_info_fetch(match, 1);
    g_autofree char *height = g_match_info_fetch(match, 2);
    *size = (FxSize){(int)CLAMP(g_ascii_strtod(width, NULL) + 0.5, 1, 1e6),
                     (int)CLAMP(g_ascii_strtod(height, NULL) + 0.5, 1, 1e6)};
    return true;
}

FxImage *fx_image_from_bytes(GBytes *bytes, const char *name, GError **error)
{
    bool is_svg = recognise(bytes) == AV_CODEC_ID_SVG;
    FxSize view;
    FxFrame *pixels =
        read_pixels(bytes, name, is_svg && find_view_size(bytes, &view) ? &view : NULL, error);
    if (!pixels)
        return NULL;
    FxImage *image = g_atomic_rc_box_new0(FxImage);
    image->name = g_strdup(name);
    image->pixels = pixels;
    if (is_svg) {
        image->drawing = g_bytes_ref(bytes);
        unpremultiply(pixels);
    }
    return image;
}

FxImage *fx_image_load(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = fx_file_read(path, FX_MAX_IMAGE_BYTES, error);
    return bytes ? fx_image_from_bytes(bytes, path, error) : NULL;
}

FxImage *fx_image_ref(FxImage *image)
{
    return g_atomic_rc_box_acquire(image);
}

static void clear(gpointer data)
{
    FxImage *image = data;
    g_free(image->name);
    fx_frame_destroy(image->pixels);
    g_bytes_unref(image->drawing);
}

void fx_image_unref(FxImage *image)
{
    if (image)
        g_atomic_rc_box_release_full(image, clear);
}

FxSize fx_image_size(const FxImage *image)
{
    return image->pixels->size;
}

FxFrame *fx_image_pixels(const FxImage *image, GError **error G_GNUC_UNUSED)
{
    FxFrame *copy = fx_frame_create(image->pixels->size);
    memcpy(copy->pixels, image->pixels->pixels, fx_frame_bytes(copy));
    return copy;
}

FxFrame *fx_image_draw(const FxImage *image, FxSize size, FxFit fit, GError **error)
{
    FxRect place = fx_fit_place(image->pixels->size, size, fit);
    if (!image->drawing)
        return fx_fit_draw(image->pixels, false, place, size, error);
    g_autoptr(FxFrame) sharp =
        read_pixels(image->drawing, image->name, &(FxSize){place.width, place.height}, error);
    return sharp ? fx_fit_draw(sharp, true, place, size, error) : NULL;
}

const char *fx_image_libraries(const FxImage *image G_GNUC_UNUSED)
{
    g_autofree char *name = g_strconcat("FFmpeg ", av_version_info(), NULL);
    return g_intern_string(name);
}
