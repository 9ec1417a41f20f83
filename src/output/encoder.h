// Driving a libavcodec encoder.
#pragma once

#include "output/replay.h"

#include <libavcodec/avcodec.h>

// Reads options for an encoder or a muxer, written as "name=value name=value".
AVDictionary *fx_av_options_parse(const char *options);

// Frees them, and adds a note about each that `taker` has left.
void fx_av_options_finish(AVDictionary **options, const char *taker, GPtrArray *notes);

// Fails if this FFmpeg lacks the encoder.
bool fx_encoder_check(const char *name, GError **error);

// A context for the encoder called `name`, to be set up and then opened.
AVCodecContext *fx_encoder_create(const char *name, FxSize size, enum AVPixelFormat format,
                                  GError **error);

// `options` are the encoder's, and any that it does not take are named in `notes`.
bool fx_encoder_open(AVCodecContext *encoder, const char *options, GPtrArray *notes,
                     GError **error);

// Encodes a picture, or with NULL flushes, and passes on each packet that is ready.
bool fx_encoder_send(AVCodecContext *encoder, const AVFrame *picture, FxPacketFn put, void *data,
                     GError **error);

// A picture of the encoder's size, format and colours.
AVFrame *fx_encoder_create_picture(const AVCodecContext *encoder, GError **error);
