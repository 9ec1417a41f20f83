// The table of video codecs, with settings made for flat backgrounds and fine moving lines.
#pragma once

#include "output/writer.h"

#include <libavutil/pixfmt.h>

typedef struct {
    const char *name;
    const char *encoder;                   // libavcodec's
    enum AVPixelFormat opaque, with_alpha; // the second may be AV_PIX_FMT_NONE
    int least_side;                        // if not 0, sides are padded to even and to this
    const char *tag;                       // in MP4 and MOV, if not the usual one

    // For each FxQuality: the encoder's options, in which $Q stands for the quantiser, and $M for
    // the weight of a block's mean in H.264's matrix.
    const char *options[3];
    int quantiser[3];
    int soft_steps; // how much finer it is for a picture with no edges, where blocks would show
    // Normal options for crisp lines on flat colour, or NULL. Such lines are spoilt by deblocking,
    // and hide a quantiser that is this much coarser while they move.
    const char *line_art;
    int line_art_steps;
    int coarsest; // the quantiser at the greatest loss; 0 if it codes each frame alone
} FxCodec;

// The codec called `name`, or with NULL the first of `allowed`, which are those that `format`
// holds.
const FxCodec *fx_codec_choose(const char *format, const char *allowed, const char *name,
                               GError **error);

// The codec whose encoder the clip names.
const FxCodec *fx_codec_of(const FxClip *clip);

// The encoder's options for a clip with this second frame, which shows what moves; NULL if it has
// none.
char *fx_codec_options(const FxClip *clip, const FxFrame *second);

// The size of the encoded picture.
FxSize fx_codec_pad(const FxCodec *codec, FxSize size);
