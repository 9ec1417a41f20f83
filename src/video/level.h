// The level of an H.264 or HEVC stream promises a decoder a bit rate. At a constant quantiser the
// encoders choose it before they know that, so it is measured here and put right afterwards.
#pragma once

#include "output/sink.h"

#include <libavcodec/avcodec.h>

enum { FX_MOST_LEVELS = 20 };

typedef struct {
    enum AVCodecID codec;
    double frame_seconds;
    int64_t frames;
    double bits;
    double backlog[FX_MOST_LEVELS]; // bits that each level's decoder has yet to take in
    bool broken[FX_MOST_LEVELS];
} FxLevelMeter;

// The meter does nothing for a codec that has no such levels.
FxLevelMeter fx_level_meter_create(const AVCodecContext *encoder);

// Takes the size of each of the file's packets, in order.
void fx_level_meter_add(FxLevelMeter *meter, int bytes);

// Raises the level in the finished file, if the stream needs that.
bool fx_level_correct(const FxLevelMeter *meter, const AVCodecContext *encoder, FxSink *sink,
                      GError **error);
