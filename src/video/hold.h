// Spares the encoder the frames of a hold, in which nothing changes. H.264's packets for those soon
// come round in a cycle, as its counters wrap, which is then played again. VP9 has a packet that
// shows the last frame once more.
#pragma once

#include "output/replay.h"

#include <libavcodec/avcodec.h>

enum { FX_HOLD_CYCLE = 32 }; // frames, after which x264's counters are as they were

typedef struct {
    const AVCodecContext *encoder;
    FxReplay *replay; // gets the packets

    AVPacket *latest[FX_HOLD_CYCLE]; // as a ring; only H.264's are kept
    int64_t count;                   // of packets from the encoder
    int repeating;                   // how many of the latest equal the one a cycle before
    int64_t sent;                    // frames that the encoder has been given
    int64_t last_change;             // the last of those that differed from the one before
    int withheld;                    // frames that it must still be given, if the hold ends
    int64_t skipped;                 // frames that it will never see
} FxHold;

void fx_hold_clear(FxHold *hold);

// Passes on a packet from the encoder, with its times corrected. An FxPacketFn, whose data is the
// hold.
bool fx_hold_put(void *hold, AVPacket *packet, GError **error);

// Whether another frame that is like the last can be kept from the encoder.
bool fx_hold_has_begun(const FxHold *hold);

// Accounts for such a frame.
bool fx_hold_extend(FxHold *hold, GError **error);
