// Plays a clip's encoded frames as many times as the file holds them, without encoding again.
#pragma once

#include "output/writer.h"

#include <libavcodec/packet.h>

// Puts a packet in the file. Its times count frames from the start of the file.
typedef bool (*FxPacketFn)(void *data, AVPacket *packet, GError **error);

typedef struct {
    const FxClip *clip;
    FxPacketFn put;
    void *data;
    FxSink *recording; // on disk, so that memory stays flat
} FxReplay;

void fx_replay_clear(FxReplay *replay);

// Puts a packet of the first play. An FxPacketFn itself, whose data is the replay.
bool fx_replay_add(void *replay, AVPacket *packet, GError **error);

// Likewise for bytes that are frame `index` and depend on no later frame.
bool fx_replay_add_bytes(FxReplay *replay, int index, const void *bytes, size_t size,
                         GError **error);

// Puts the packets of the other plays.
bool fx_replay_finish(FxReplay *replay, GError **error);
