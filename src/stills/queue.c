#include "stills/queue.h"

#include <libavutil/pixdesc.h>
#include <string.h>

// Copies `rect` of the frame into a picture whose corner is at `origin`. `alpha` masks each
// pixel's.
static void pack(const FxFrame *frame, FxRect rect, FxColor fill, uint8_t alpha, FxRect origin,
                 AVFrame *picture)
{
    const uint8_t clear[] = {fill.r, fill.g, fill.b, 0}, mask[] = {255, 255, 255, alpha};
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(picture->format);
    size_t step = layout->comp[0].step;
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const uint8_t *from = fx_frame_at(frame, rect.x, y);
        uint8_t *row = picture->data[0] + (size_t)(y - origin.y) * picture->linesize[0] +
                       (rect.x - origin.x) * step;
        for (int channel = 0; channel < layout->nb_components; channel++) {
            uint8_t *to = row + layout->comp[channel].offset;
            for (size_t x = 0; x < (size_t)rect.width; x++)
                to[x * step] =
                    from[4 * x + 3] ? from[4 * x + channel] & mask[channel] : clear[channel];
        }
    }
}

static FxRect grow(FxRect rect, int margin, FxRect limits)
{
    return fx_rect_intersect((FxRect){rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                                      rect.height + 2 * margin},
                             limits);
}

// A lossy codec blurs the colour of clear pixels into their neighbours. So round what has changed
// it gets a rim of true pixels, and round that true colours.
static int rim_width(const FxStillQueue *queue)
{
    return queue->is_lossy ? 2 : 0;
}

// In every few rows, the pixels that differ from the one before.
static int count_detail(const FxFrame *frame, FxRect rect)
{
    enum { ROW_STEP = 4 };
    int count = 0;
    for (int y = rect.y; y < rect.y + rect.height; y += ROW_STEP) {
        const uint32_t *row = (const uint32_t *)fx_frame_at(frame, rect.x, y);
        for (int x = 1; x < rect.width; x++)
            count += row[x] != row[x - 1];
    }
    return count;
}

bool fx_still_overlay_pays(const FxFrame *frame, const FxRegion *changed, FxRect within)
{
    int inside = 0;
    for (int i = 0; i < changed->count; i++)
        inside += count_detail(frame, changed->rects[i]);
    return count_detail(frame, within) > inside + inside / 2;
}

static FxStillPart choose_part(const FxStillQueue *queue, const FxFrame *frame,
                               const FxRegion *changed)
{
    if (changed->count == 0 && queue->format != AV_PIX_FMT_RGB24)
        return (FxStillPart){.rect = {0, 0, 1, 1}, .overlays = true};
    FxStillPart part = {.rect = changed->count ? changed->bounds : (FxRect){0, 0, 1, 1}};
    part.overlays = queue->format != AV_PIX_FMT_RGB24 && changed->count > 1 &&
                    fx_still_overlay_pays(frame, changed, part.rect);
    for (int i = 0; i < changed->count && part.overlays && queue->clip->transparent; i++)
        part.overlays =
            fx_frame_is_opaque(frame, grow(changed->rects[i], rim_width(queue), part.rect));
    return part;
}

static void pack_part(const FxStillQueue *queue, const FxFrame *frame, const FxRegion *changed,
                      FxStillTask *task)
{
    FxRect whole = task->part.rect;
    AVFrame *picture = task->picture;
    if (!task->part.overlays) {
        pack(frame, whole, queue->fill, 255, whole, picture);
        return;
    }
    memset(picture->data[0], 0, (size_t)picture->linesize[0] * whole.height);
    for (int i = 0; i < changed->count && queue->is_lossy; i++)
        pack(frame, grow(changed->rects[i], FX_TILE, whole), queue->fill, 0, whole, picture);
    for (int i = 0; i < changed->count; i++)
        pack(frame, grow(changed->rects[i], rim_width(queue), whole), queue->fill, 255, whole,
             picture);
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
    bool put =
        wanted && !task->error && queue->put(queue->data, index, task->part, task->file, error);
    if (task->error)
        g_propagate_error(error, g_steal_pointer(&task->error));
    clear_task(task);
    return put;
}

static bool start(FxStillQueue *queue, FxStillTask *task, const FxFrame *frame,
                  const FxRegion *changed, GError **error)
{
    task->part = choose_part(queue, frame, changed);
    FxRect part = task->part.rect;
    task->encoder = fx_encoder_create(queue->clip->encoder, (FxSize){part.width, part.height},
                                      queue->format, error);
    if (!task->encoder ||
        !fx_encoder_open(task->encoder, queue->options, queue->clip->notes, error))
        return false;
    task->picture = fx_encoder_create_picture(task->encoder, error);
    if (!task->picture)
        return false;
    pack_part(queue, frame, changed, task);
    task->file = g_byte_array_new();
    return pthread_create(&task->thread, NULL, encode, task) == 0 ||
           fx_fail(error, "cannot start a thread");
}

bool fx_still_queue_add(FxStillQueue *queue, const FxFrame *frame, const FxRegion *changed,
                        GError **error)
{
    int at_once = MIN((int)g_get_num_processors() + 1, FX_STILLS_AT_ONCE);
    if (queue->started - queue->ended >= at_once && !end_oldest(queue, true, error))
        return false;
    FxStillTask *task = &queue->tasks[queue->started % FX_STILLS_AT_ONCE];
    if (!start(queue, task, frame, changed, error)) {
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
