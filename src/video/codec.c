#include "video/codec.h"

#include "base/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A constant quantiser needs no look-ahead, and leaves still pixels exactly as the key frame drew
// them, so that nothing pops when the loop wraps.
#define X264 "qp=$Q profile=high "
#define X265 "x265-params=qp=$Q:log-level=none:open-gop=0:info=0"
#define VPX "crf=$Q b=0 row-mt=1 "
#define VP9_LIVE VPX "tune-content=screen lag-in-frames=0 deadline=realtime static-thresh=1 "
#define AV1_LIVE VPX "lag-in-frames=0 usage=realtime "

// A fast encoder skips a block that is only a level off, so that what has moved would leave its
// outline on a flat area for good. x264 gets a quantiser matrix that is finer for a block's mean
// brightness, which costs no time, unlike fast-pskip=0. The others are made to look before they
// skip.
#define MATRIX "$M,16,16,16,16,16,16,16,16,16,16,16,16,16,16,16"
#define X264_NO_GHOSTS "cqm4iy=" MATRIX ":cqm4py=" MATRIX
#define X265_NO_GHOSTS ":early-skip=0"
#define AV1_NO_GHOSTS " aom-params=tune-content=screen"

// clang-format off
static const FxCodec codecs[] = {
    {"h264", "libx264", AV_PIX_FMT_YUV420P, AV_PIX_FMT_NONE, .least_side = 2,
     .options = {X264 "preset=ultrafast 8x8dct=1 x264-params=" X264_NO_GHOSTS,
                 X264 "preset=veryfast x264-params=scenecut=0:b-adapt=0:weightp=0:psy=0:"
                      "chroma-qp-offset=-2:subme=1:me=dia:" X264_NO_GHOSTS,
                 "crf=$Q.5 profile=high preset=slower psy=0 x264-params=scenecut=0:ref=4"},
     .line_art = X264 "preset=veryfast x264-params=scenecut=0:b-adapt=0:weightp=0:psy=0:"
                      "chroma-qp-offset=-4:subme=2:me=dia:ref=3:bframes=5:ipratio=2:"
                      "deadzone-inter=28:no-deblock=1:" X264_NO_GHOSTS,
     .quantiser = {26, 22, 18}, .soft_steps = 6, .line_art_steps = 5, .coarsest = 40},
    {"hevc", "libx265", AV_PIX_FMT_YUV420P, AV_PIX_FMT_NONE, .least_side = 64, .tag = "hvc1",
     .options = {"preset=ultrafast " X265,
                 "preset=superfast " X265 X265_NO_GHOSTS,
                 "preset=medium " X265},
     .quantiser = {26, 22, 18}, .soft_steps = 6, .coarsest = 42},
    {"av1", "libaom-av1", AV_PIX_FMT_YUV420P, AV_PIX_FMT_NONE,
     .options = {AV1_LIVE "cpu-used=8", AV1_LIVE "cpu-used=7" AV1_NO_GHOSTS, VPX "cpu-used=6"},
     .quantiser = {32, 22, 22}, .coarsest = 58},
    {"vp9", "libvpx-vp9", AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUVA420P,
     .options = {VP9_LIVE "cpu-used=8", VP9_LIVE "cpu-used=4",
                 VPX "tune-content=screen cpu-used=0 auto-alt-ref=6"},
     .quantiser = {36, 31, 30}, .soft_steps = 2, .coarsest = 58},
    {"prores", "prores_aw", AV_PIX_FMT_YUV444P10, AV_PIX_FMT_YUVA444P10, .least_side = 2,
     .options = {"profile=4", "profile=4", "profile=4"}},
    {"ffv1", "ffv1", AV_PIX_FMT_0RGB32, AV_PIX_FMT_RGB32,
     .options = {"", "", "coder=range_tab context=1"}},
};
// clang-format on

const FxCodec *fx_codec_choose(const char *format, const char *allowed, const char *name,
                               GError **error)
{
    g_autofree char *first = g_strndup(allowed, strcspn(allowed, " "));
    name = name ? name : first;
    for (const FxCodec *codec = codecs; codec < codecs + G_N_ELEMENTS(codecs); codec++) {
        if (g_ascii_strcasecmp(name, codec->name) == 0 && fx_word_in(name, allowed))
            return codec;
    }
    fx_refuse(error, "%s cannot hold the codec '%s'; use one of: %s", format, name, allowed);
    return NULL;
}

const FxCodec *fx_codec_of(const FxClip *clip)
{
    const FxCodec *codec = codecs;
    while (!g_str_equal(codec->encoder, clip->encoder))
        codec++;
    return codec;
}

// Of the samples in the part of a frame that moves.
typedef struct {
    int all, slopes, edges; // a slope differs from its neighbour, and an edge sharply
} Census;

static void count_samples(const FxFrame *frame, FxRect part, Census *census)
{
    enum { ROW_STEP = 5, LEAST_EDGE = 12 };
    for (int y = part.y; y < part.y + part.height; y += ROW_STEP) {
        const uint8_t *row = fx_frame_at(frame, part.x, y);
        for (int i = 4; i < 4 * part.width - 4; i++) {
            census->all += i % 4 != 3;
            census->slopes += row[i] != row[i - 4];
            census->edges += abs(2 * row[i] - row[i - 4] - row[i + 4]) >= LEAST_EDGE;
        }
    }
}

// Of the moving part's pixels that are not flat, how few are edges: 1 for none, 0 for a fair share.
static double softness(const FxFrame *frame)
{
    enum { FAIR_SHARE = 8 };
    Census census = {.slopes = 1};
    count_samples(frame, frame->damage.count ? frame->damage.bounds : fx_rect_whole(frame->size),
                  &census);
    return MAX(0, 1 - (double)census.edges * FAIR_SHARE / census.slopes);
}

// Whether all that moves is crisp lines on flat colour, as dashes on a diagram are.
static bool is_line_art(const FxFrame *frame)
{
    Census census = {0}, whole = {0};
    count_samples(frame, fx_rect_whole(frame->size), &whole);
    FX_EACH_RECT (rect, &frame->damage)
        count_samples(frame, *rect, &census);
    return census.edges > 0.75 * census.slopes && census.slopes < 0.35 * census.all &&
           whole.slopes < 0.2 * whole.all;
}

// The weight in an H.264 matrix, where 16 is flat, at which a 4x4 block that is one level off is
// no longer rounded to nothing.
static int mean_weight(double quantiser)
{
    const double widest_step = 4.5;
    double step = exp2((quantiser - 4) / 6);
    return MIN(16, (int)(16 * widest_step / step));
}

char *fx_codec_options(const FxClip *clip, const FxFrame *second)
{
    const FxCodec *codec = fx_codec_of(clip);
    double finest = codec->quantiser[clip->quality];
    if (clip->transparent) // or what should be clear comes back as a faint veil
        finest *= 0.7;
    bool is_normal = clip->quality == FX_QUALITY_NORMAL; // the best adapts by itself
    bool suits_line_art =
        is_normal && codec->line_art && clip->is_steady && second && is_line_art(second);
    if (suits_line_art)
        finest += codec->line_art_steps;
    else if (is_normal)
        finest -= codec->soft_steps * (second ? softness(second) : 0);
    g_autofree char *quantiser =
        g_strdup_printf("%ld", lround(finest + clip->loss * (codec->coarsest - finest)));
    g_autofree char *weight = g_strdup_printf("%d", mean_weight(finest));
    GString *options =
        g_string_new(suits_line_art ? codec->line_art : codec->options[clip->quality]);
    g_string_replace(options, "$Q", quantiser, 0);
    g_string_replace(options, "$M", weight, 0);
    return g_string_free(options, FALSE);
}

FxSize fx_codec_pad(const FxCodec *codec, FxSize size)
{
    if (!codec || !codec->least_side)
        return size;
    return (FxSize){MAX(size.width + size.width % 2, codec->least_side),
                    MAX(size.height + size.height % 2, codec->least_side)};
}
