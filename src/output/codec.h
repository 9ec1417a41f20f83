// The table of video codecs, with settings made for flat backgrounds and fine moving lines.
#pragma once

#include "output/format.h"

#include <libavutil/pixfmt.h>

struct FxCodec {
    const char *name;
    const char *encoder;                   // libavcodec's
    enum AVPixelFormat opaque, with_alpha; // the second may be AV_PIX_FMT_NONE
    int least_side;                        // if not 0, sides are padded to even and to this
    const char *tag;                       // in MP4 and MOV, if not the usual one

    // For each FxQuality: the encoder's options, in which $Q stands for the quantiser.
    const char *options[3];
    int quantiser[3];
    int soft_steps; // how much finer it is for a picture with no edges, where blocks would show
    int coarsest;   // the quantiser at a full squeeze; 0 if it has none
};

// The codec called `name`, or with NULL the format's default.
const FxCodec *fx_codec_choose(const FxFormat *format, const char *name, GError **error);

// The encoder's options for a clip that starts with `first`.
char *fx_codec_options(const FxClip *clip, const FxFrame *first);

// The size of the encoded picture.
FxSize fx_codec_pad(const FxCodec *codec, FxSize size);
