#include "picture/fit.h"

#include <libavutil/frame.h>
#include <libswscale/swscale.h>
#include <math.h>

FxRect fx_fit_place(FxSize size, FxSize box, FxFit fit)
{
    if (fit == FX_FIT_STRETCH)
        return fx_rect_whole(box);
    double across = (double)box.width / size.width, down = (double)box.height / size.height;
    double scale = fit == FX_FIT_COVER ? MAX(across, down) : MIN(across, down);
    int width = (int)CLAMP(round(size.width * scale), 1, 1e9);
    int height = (int)CLAMP(round(size.height * scale), 1, 1e9);
    return (FxRect){(box.width - width) / 2, (box.height - height) / 2, width, height};
}

// swscale takes packed RGB through YUV and loses a level or two. As planes called YUVA, the four
// channels are only scaled.
static AVFrame *create_planes(int width, int height)
{
    AVFrame *planes = av_frame_alloc();
    planes->format = AV_PIX_FMT_YUVA444P;
    planes->width = width;
    planes->height = height;
    if (av_frame_get_buffer(planes, 0) < 0)
        av_frame_free(&planes);
    return planes;
}

static void split(const FxFrame *picture, bool premultiplied, FxRect part, AVFrame *planes)
{
    for (int y = 0; y < part.height; y++) {
        const uint8_t *row = fx_frame_at(picture, part.x, part.y + y);
        for (int channel = 0; channel < 4; channel++) {
            uint8_t *plane = planes->data[channel] + (size_t)y * planes->linesize[channel];
            bool as_it_is = premultiplied || channel == 3;
            for (size_t x = 0; x < (size_t)part.width; x++)
                plane[x] = as_it_is ? row[4 * x + channel]
                                    : (row[4 * x + channel] * row[4 * x + 3] + 127) / 255;
        }
    }
}

static void merge(const AVFrame *planes, FxRect part, FxFrame *frame)
{
    for (int y = 0; y < part.height; y++) {
        uint8_t *row = fx_frame_at(frame, part.x, part.y + y);
        const uint8_t *alpha = planes->data[3] + (size_t)y * planes->linesize[3];
        for (int channel = 0; channel < 4; channel++) {
            const uint8_t *plane = planes->data[channel] + (size_t)y * planes->linesize[channel];
            for (size_t x = 0; x < (size_t)part.width; x++)
                row[4 * x + channel] = MIN(plane[x], alpha[x]); // the filter can overshoot
        }
    }
}

FxFrame *fx_fit_draw(const FxFrame *picture, bool premultiplied, FxRect place, FxSize box,
                     GError **error)
{
    FxRect to = {MAX(place.x, 0), MAX(place.y, 0), MIN(place.width, box.width),
                 MIN(place.height, box.height)};
    FxRect from = {0, 0, MAX(1, (int)lround((double)picture->size.width * to.width / place.width)),
                   MAX(1, (int)lround((double)picture->size.height * to.height / place.height))};
    from.x = (picture->size.width - from.width) / 2;
    from.y = (picture->size.height - from.height) / 2;

    AVFrame *source = create_planes(from.width, from.height);
    AVFrame *scaled = create_planes(to.width, to.height);
    struct SwsContext *scaler = sws_getContext(
        from.width, from.height, AV_PIX_FMT_YUVA444P, to.width, to.height, AV_PIX_FMT_YUVA444P,
        SWS_BICUBIC | SWS_ACCURATE_RND | SWS_BITEXACT, NULL, NULL, NULL);
    FxFrame *frame = NULL;
    if (source && scaled && scaler) {
        split(picture, premultiplied, from, source);
        sws_scale(scaler, (const uint8_t *const *)source->data, source->linesize, 0, from.height,
                  scaled->data, scaled->linesize);
        frame = fx_frame_create(box);
        merge(scaled, to, frame);
    } else {
        fx_fail(error, "cannot scale an image from %dx%d to %dx%d", from.width, from.height,
                to.width, to.height);
    }
    sws_freeContext(scaler);
    av_frame_free(&source);
    av_frame_free(&scaled);
    return frame;
}
