// The table of video codecs, with settings made for flat backgrounds and fine moving lines.
#pragma once

#include "output/writer.h"

#include <libavutil/pixfmt.h>

typedef struct {
    // The encoder's, in which $Q stands for the quantiser, and $M for the weight of a block's mean
    // in H.264's matrix. NULL if the codec has no such tuning.
    const char *options;
    int quantiser;
    int full_steps; // how much finer that is when things move all over the frame, so that little
                    // rests on the key frame
} FxTuning;

typedef struct {
    const char *name;
    const char *encoder;                   // libavcodec's
    enum AVPixelFormat opaque, with_alpha; // the second may be AV_PIX_FMT_NONE
    int least_side;                        // if not 0, sides are padded to even and to this
    const char *tag;                       // in MP4 and MOV, if not the usual one

    FxTuning levels[3]; // for each FxQuality
    // In place of the normal one, for an opaque clip in which the same things move throughout. The
    // first that suits it is taken.
    FxTuning line_art;     // they are crisp lines on flat colour
    FxTuning brief;        // there is so little to encode that there is time to do it well
    FxTuning over_picture; // the clip has one
    FxTuning steady;

    int soft_steps;  // how much finer the quantiser is for a picture with no edges, where blocks
                     // would show
    int lossy_steps; // how much coarser than the normal one it is at the greatest loss; 0 if the
                     // codec codes each frame alone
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
