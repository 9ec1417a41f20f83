#include "video/hold.h"

#include <libavutil/intreadwrite.h>
#include <string.h>

// Frames in which an encoder may still be mending the picture.
enum { SETTLING = 8 };

void fx_hold_clear(FxHold *hold)
{
    for (int i = 0; i < FX_HOLD_CYCLE; i++)
        av_packet_free(&hold->latest[i]);
}

static bool put_copy(const FxHold *hold, const AVPacket *packet, GError **error)
{
    AVPacket *copy = av_packet_clone(packet);
    bool put = copy ? fx_replay_add(hold->replay, copy, error) : fx_fail(error, "out of memory");
    av_packet_free(&copy);
    return put;
}

// Keeps an H.264 packet for a cycle, and notes whether it repeats the one that it replaces.
static bool remember(FxHold *hold, const AVPacket *packet)
{
    AVPacket **slot = &hold->latest[hold->count % FX_HOLD_CYCLE];
    bool repeats = *slot && (*slot)->pts + FX_HOLD_CYCLE == packet->pts &&
                   (*slot)->size == packet->size && !(packet->flags & AV_PKT_FLAG_KEY) &&
                   memcmp((*slot)->data, packet->data, packet->size) == 0;
    hold->repeating = repeats ? hold->repeating + 1 : 0;
    av_packet_free(slot);
    *slot = av_packet_clone(packet);
    return *slot != NULL;
}

bool fx_hold_put(void *data, AVPacket *packet, GError **error)
{
    FxHold *hold = data;
    packet->pts += hold->skipped;
    packet->dts += hold->skipped;
    if (hold->encoder->codec_id == AV_CODEC_ID_H264 && !remember(hold, packet))
        return fx_fail(error, "out of memory");
    hold->count++;
    return fx_replay_add(hold->replay, packet, error);
}

bool fx_hold_has_begun(const FxHold *hold)
{
    int64_t settled = hold->count - hold->last_change - SETTLING;
    if (hold->encoder->codec_id == AV_CODEC_ID_VP9) // which must not be looking ahead
        return settled > 0 && hold->count == hold->sent;
    bool cycles = settled > FX_HOLD_CYCLE && hold->repeating >= SETTLING;
    for (int i = 0; cycles && i < FX_HOLD_CYCLE; i++)
        cycles = !(hold->latest[i]->flags & AV_PKT_FLAG_KEY);
    return cycles;
}

static bool show_again(FxHold *hold, GError **error)
{
    enum { SHOW_EXISTING_FRAME_0 = 0x88, ALPHA_BLOCK = 1 };
    AVPacket *packet = av_packet_alloc();
    bool made = av_new_packet(packet, 1) >= 0;
    if (made)
        packet->data[0] = SHOW_EXISTING_FRAME_0;
    if (made && hold->encoder->pix_fmt == AV_PIX_FMT_YUVA420P) {
        uint8_t *alpha = av_packet_new_side_data(packet, AV_PKT_DATA_MATROSKA_BLOCKADDITIONAL, 9);
        made = alpha != NULL;
        if (made) {
            AV_WB64(alpha, ALPHA_BLOCK);
            alpha[8] = SHOW_EXISTING_FRAME_0;
        }
    }
    packet->pts = packet->dts = hold->sent + hold->skipped++;
    bool put = made ? fx_replay_add(hold->replay, packet, error) : fx_fail(error, "out of memory");
    av_packet_free(&packet);
    return put;
}

bool fx_hold_extend(FxHold *hold, GError **error)
{
    if (hold->encoder->codec_id == AV_CODEC_ID_VP9)
        return show_again(hold, error);
    if (++hold->withheld < FX_HOLD_CYCLE)
        return true;
    hold->withheld = 0;
    hold->skipped += FX_HOLD_CYCLE;
    for (int i = 0; i < FX_HOLD_CYCLE; i++) {
        AVPacket *packet = hold->latest[(hold->count + i) % FX_HOLD_CYCLE];
        packet->pts += FX_HOLD_CYCLE;
        packet->dts += FX_HOLD_CYCLE;
        if (!put_copy(hold, packet, error))
            return false;
    }
    return true;
}
