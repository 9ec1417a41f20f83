#include "output/replay.h"

#include <libavutil/mem.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    int64_t pts, dts, flags, size;
    int64_t alpha_size; // VP9 carries alpha beside the packet
} Record;

void fx_replay_clear(FxReplay *replay)
{
    fx_sink_destroy(replay->recording);
}

static bool record(FxReplay *replay, const AVPacket *packet, GError **error)
{
    if (!replay->recording)
        replay->recording = fx_sink_open(NULL, false, error);
    size_t alpha_size = 0;
    const uint8_t *alpha =
        av_packet_get_side_data(packet, AV_PKT_DATA_MATROSKA_BLOCKADDITIONAL, &alpha_size);
    Record head = {packet->pts, packet->dts, packet->flags, packet->size, (int64_t)alpha_size};
    return replay->recording && fx_sink_write(replay->recording, &head, sizeof head, error) &&
           fx_sink_write(replay->recording, packet->data, packet->size, error) &&
           fx_sink_write(replay->recording, alpha, alpha_size, error);
}

bool fx_replay_add(void *data, AVPacket *packet, GError **error)
{
    FxReplay *replay = data;
    return (replay->clip->plays == 1 || record(replay, packet, error)) &&
           replay->put(replay->data, packet, error);
}

bool fx_replay_add_bytes(FxReplay *replay, int index, const void *bytes, size_t size,
                         GError **error)
{
    AVPacket *packet = av_packet_alloc();
    bool added = av_new_packet(packet, (int)size) >= 0 || fx_fail(error, "out of memory");
    if (added) {
        memcpy(packet->data, bytes, size);
        packet->pts = packet->dts = index;
        packet->flags = AV_PKT_FLAG_KEY;
        added = fx_replay_add(replay, packet, error);
    }
    av_packet_free(&packet);
    return added;
}

static bool read_packet(FILE *file, const Record *head, AVPacket *packet)
{
    if (av_new_packet(packet, (int)head->size) < 0 || fread(packet->data, head->size, 1, file) != 1)
        return false;
    if (head->alpha_size == 0)
        return true;
    uint8_t *alpha =
        av_packet_new_side_data(packet, AV_PKT_DATA_MATROSKA_BLOCKADDITIONAL, head->alpha_size);
    return alpha && fread(alpha, head->alpha_size, 1, file) == 1;
}

static bool play_again(FxReplay *replay, int64_t first_frame, GError **error)
{
    FILE *file = fopen(fx_sink_temporary(replay->recording), "rbe");
    AVPacket *packet = av_packet_alloc();
    bool read = file != NULL, put = true;
    for (Record head; read && put && fread(&head, sizeof head, 1, file) == 1;) {
        read = read_packet(file, &head, packet);
        packet->pts = head.pts + first_frame;
        packet->dts = head.dts + first_frame;
        packet->flags = (int)head.flags;
        put = !read || replay->put(replay->data, packet, error);
        av_packet_unref(packet);
    }
    av_packet_free(&packet);
    if (file) {
        read = read && !ferror(file);
        (void)fclose(file);
    }
    return put && (read || fx_fail(error, "cannot read back a temporary file"));
}

bool fx_replay_finish(FxReplay *replay, GError **error)
{
    for (int play = 1; play < replay->clip->plays; play++)
        if (!play_again(replay, (int64_t)play * replay->clip->frames, error))
            return false;
    return true;
}
