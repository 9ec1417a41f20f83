// One video stream in a libavformat container, written to a sink.
#pragma once

#include "output/replay.h"

#include <libavformat/avformat.h>

typedef struct {
    const FxClip *clip;
    FxSink *sink;
    AVFormatContext *container;
    AVStream *stream; // the caller fills in its codec parameters before the start
    GError *write_error;
    bool running; // between the start and the finish
} FxMuxer;

bool fx_muxer_init(FxMuxer *muxer, const FxClip *clip, GPtrArray *sinks, GError **error);
void fx_muxer_clear(FxMuxer *muxer); // accepts a zeroed one

// `options` are the muxer's, as "name=value name=value".
bool fx_muxer_start(FxMuxer *muxer, const char *options, GError **error);
bool fx_muxer_put(FxMuxer *muxer, AVPacket *packet, GError **error);
bool fx_muxer_finish(FxMuxer *muxer, GError **error);
