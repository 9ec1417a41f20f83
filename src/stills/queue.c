#include "stills/queue.h"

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
    FxStillTask *task = data;
    if (fx_encoder_send(task->encoder, task->picture, append_packet, task->file, &task->error))
        fx_encoder_send(task->encoder, NULL, append_packet, task->file, &task->error);
    return NULL;
}

static void clear_task(FxStillTask *task)
{
    avcodec_free_context(&task->encoder);
    av_frame_free(&task->picture);
    g_clear_pointer(&task->file, g_byte_array_unref);
    g_clear_error(&task->error);
}

static bool end_oldest(FxStillQueue *queue, bool wanted, GError **error)
{
    int index = queue->ended++;
    FxStillTask *task = &queue->tasks[index % FX_STILLS_AT_ONCE];
    pthread_join(task->thread, NULL);
    bool put = wanted && !task->error && queue->put(queue->data, index, task->file, error);
    if (task->error)
        g_propagate_error(error, g_steal_pointer(&task->error));
    clear_task(task);
    return put;
}

static bool start(FxStillQueue *queue, FxStillTask *task, const FxFrame *frame, FxRect part,
                  GError **error)
{
    task->encoder = fx_encoder_create(queue->clip->encoder, (FxSize){part.width, part.height},
                                      queue->format, error);
    if (!task->encoder ||
        !fx_encoder_open(task->encoder, queue->options, queue->clip->notes, error))
        return false;
    task->picture = fx_encoder_create_picture(task->encoder, error);
    if (!task->picture)
        return false;
    pack(frame, part, queue->fill, task->picture);
    task->file = g_byte_array_new();
    return pthread_create(&task->thread, NULL, encode, task) == 0 ||
           fx_fail(error, "cannot start a thread");
}

bool fx_still_queue_add(FxStillQueue *queue, const FxFrame *frame, FxRect part, GError **error)
{
    int at_once = MIN((int)g_get_num_processors() + 1, FX_STILLS_AT_ONCE);
    if (queue->started - queue->ended >= at_once && !end_oldest(queue, true, error))
        return false;
    FxStillTask *task = &queue->tasks[queue->started % FX_STILLS_AT_ONCE];
    if (!start(queue, task, frame, part, error)) {
        clear_task(task);
        return false;
    }
    queue->started++;
    return true;
}

bool fx_still_queue_finish(FxStillQueue *queue, GError **error)
{
    while (queue->ended < queue->started)
        if (!end_oldest(queue, true, error))
            return false;
    return true;
}

void fx_still_queue_clear(FxStillQueue *queue)
{
    while (queue->ended < queue->started)
        end_oldest(queue, false, NULL);
}
