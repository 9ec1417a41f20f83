#include "picture/fit.h"

#include <libavutil/frame.h>
#include <libswscale/swscale.h>
#include <math.h>

static FxRect find_place(FxSize size, FxSize box, FxFit fit)
{
    if (fit == FX_FIT_STRETCH)
        return fx_rect_whole(box);
    double across = (double)box.width / size.width, down = (double)box.height / size.height;
    double scale = fit == FX_FIT_COVER ? MAX(across, down) : MIN(across, down);
    int width = (int)CLAMP(round(size.width * scale), 1, 1e9);
    int height = (int)CLAMP(round(size.height * scale), 1, 1e9);
    return (FxRect){(box.width - width) / 2, (box.height - height) / 2, width, height};
}

FxFitting fx_fit_other_size(FxFitting fitting, FxSize picture)
{
    FxRect *from = &fitting.from, to = fitting.to, place = fitting.place;
    from->width = MAX(1, (int)lround((double)picture.width * to.width / place.width));
    from->height = MAX(1, (int)lround((double)picture.height * to.height / place.height));
    from->x = (picture.width - from->width) / 2;
    from->y = (picture.height - from->height) / 2;
    return fitting;
}

FxFitting fx_fit_find(FxSize picture, FxSize box, FxFit fit)
{
    FxRect place = find_place(picture, box, fit);
    FxRect to = {.x = MAX(place.x, 0),
                 .y = MAX(place.y, 0),
                 .width = MIN(place.width, box.width),
                 .height = MIN(place.height, box.height)};
    return fx_fit_other_size((FxFitting){.place = place, .to = to}, picture);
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

FX_VECTORISED static void split_row(const uint8_t *restrict row, size_t width,
                                    uint8_t *restrict red, uint8_t *restrict green,
                                    uint8_t *restrict blue, uint8_t *restrict alpha)
{
    for (size_t x = 0; x < width; x++) {
        alpha[x] = row[4 * x + 3];
        red[x] = (uint16_t)(row[4 * x] * alpha[x] + 127) / 255;
        green[x] = (uint16_t)(row[4 * x + 1] * alpha[x] + 127) / 255;
        blue[x] = (uint16_t)(row[4 * x + 2] * alpha[x] + 127) / 255;
    }
}

static uint8_t *plane_row(const AVFrame *planes, int channel, int y)
{
    return planes->data[channel] + (size_t)y * planes->linesize[channel];
}

FX_VECTORISED static void merge_row(const AVFrame *planes, int y, uint8_t *restrict row)
{
    const uint8_t *red = plane_row(planes, 0, y), *green = plane_row(planes, 1, y);
    const uint8_t *blue = plane_row(planes, 2, y), *alpha = plane_row(planes, 3, y);
    for (size_t x = 0, width = planes->width; x < width; x++) {
        row[4 * x] = MIN(red[x], alpha[x]); // the filter can overshoot
        row[4 * x + 1] = MIN(green[x], alpha[x]);
        row[4 * x + 2] = MIN(blue[x], alpha[x]);
        row[4 * x + 3] = alpha[x];
    }
}

FxFrame *fx_fit_draw(const FxFrame *picture, FxFitting fitting, FxSize box, GError **error)
{
    FxRect from = fitting.from, to = fitting.to;
    AVFrame *source = create_planes(from.width, from.height);
    AVFrame *scaled = create_planes(to.width, to.height);
    struct SwsContext *scaler = sws_getContext(
        from.width, from.height, AV_PIX_FMT_YUVA444P, to.width, to.height, AV_PIX_FMT_YUVA444P,
        SWS_BICUBIC | SWS_ACCURATE_RND | SWS_BITEXACT, NULL, NULL, NULL);
    FxFrame *frame = NULL;
    if (source && scaled && scaler) {
        for (int y = 0; y < from.height; y++)
            split_row(fx_frame_at(picture, from.x, from.y + y), from.width, plane_row(source, 0, y),
                      plane_row(source, 1, y), plane_row(source, 2, y), plane_row(source, 3, y));
        sws_scale(scaler, (const uint8_t *const *)source->data, source->linesize, 0, from.height,
                  scaled->data, scaled->linesize);
        frame = fx_frame_create(box);
        for (int y = 0; y < to.height; y++)
            merge_row(scaled, y, fx_frame_at(frame, to.x, to.y + y));
    } else {
        fx_fail(error, "cannot scale an image from %dx%d to %dx%d", from.width, from.height,
                to.width, to.height);
    }
    sws_freeContext(scaler);
    av_frame_free(&source);
    av_frame_free(&scaled);
    return frame;
}
