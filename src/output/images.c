#include "output/images.h"

#include <libavutil/pixdesc.h>

static void pack(const FxFrame *frame, FxRect part, FxColor fill, AVFrame *picture)
{
    const uint8_t clear[] = {fill.r, fill.g, fill.b, 0};
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(picture->format);
    for (int y = 0; y < part.height; y++) {
        const uint8_t *from = fx_frame_at(frame, part.x, part.y + y);
        uint8_t *row = picture->data[0] + (size_t)y * picture->linesize[0];
        for (int channel = 0; channel < layout->nb_components; channel++) {
            uint8_t *to = row + layout->comp[channel].offset;
            size_t step = layout->comp[channel].step;
            for (size_t x = 0; x < (size_t)part.width; x++)
                to[x * step] = from[4 * x + 3] ? from[4 * x + channel] : clear[channel];
        }
    }
}

static bool append_packet(void *file, AVPacket *packet, GError **error G_GNUC_UNUSED)
{
    g_byte_array_append(file, packet->data, packet->size);
    return true;
}

static void *encode(void *data)
{
    FxImageTask *task = data;
    if (fx_encoder_send(task->encoder, task->picture, append_packet, task->file, &task->error))
        fx_encoder_send(task->encoder, NULL, append_packet, task->file, &task->error);
    return NULL;
}

static void clear_task(FxImageTask *task)
{
    avcodec_free_context(&task->encoder);
    av_frame_free(&task->picture);
    g_clear_pointer(&task->file, g_byte_array_unref);
    g_clear_error(&task->error);
}

static bool end_oldest(FxImages *images, bool wanted, GError **error)
{
    int index = images->ended++;
    FxImageTask *task = &images->tasks[index % FX_IMAGES_AT_ONCE];
    pthread_join(task->thread, NULL);
    bool put = wanted && !task->error && images->put(images->data, index, task->file, error);
    if (task->error)
        g_propagate_error(error, g_steal_pointer(&task->error));
    clear_task(task);
    return put;
}

static bool start(FxImages *images, FxImageTask *task, const FxFrame *frame, FxRect part,
                  GError **error)
{
    task->encoder = fx_encoder_create(images->encoder, (FxSize){part.width, part.height},
                                      images->format, error);
    if (!task->encoder || !fx_encoder_open(task->encoder, images->options, error))
        return false;
    task->picture = fx_encoder_create_picture(task->encoder, error);
    if (!task->picture)
        return false;
    pack(frame, part, images->fill, task->picture);
    task->file = g_byte_array_new();
    return pthread_create(&task->thread, NULL, encode, task) == 0 ||
           fx_fail(error, "cannot start a thread");
}

bool fx_images_add(FxImages *images, const FxFrame *frame, FxRect part, GError **error)
{
    int at_once = MIN((int)g_get_num_processors() + 1, FX_IMAGES_AT_ONCE);
    if (images->started - images->ended >= at_once && !end_oldest(images, true, error))
        return false;
    FxImageTask *task = &images->tasks[images->started % FX_IMAGES_AT_ONCE];
    if (!start(images, task, frame, part, error)) {
        clear_task(task);
        return false;
    }
    images->started++;
    return true;
}

bool fx_images_finish(FxImages *images, GError **error)
{
    while (images->ended < images->started)
        if (!end_oldest(images, true, error))
            return false;
    return true;
}

void fx_images_clear(FxImages *images)
{
    while (images->ended < images->started)
        end_oldest(images, false, NULL);
}
