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

#define X264_FAST                                                                                  \
    X264 "preset=veryfast x264-params=scenecut=0:b-adapt=0:weightp=0:psy=0:" X264_NO_GHOSTS

// What stands still is paid for once, in a fine key frame, and what moves hides a coarse quantiser.
// Runs of six frames divide the usual cycles.
#define X264_STEADY                                                                                \
    X264_FAST ":bframes=5:ref=3:ipratio=2:subme=2:me=hex:trellis=1:chroma-qp-offset=-4:"           \
              "sliced-threads=1"

// clang-format off
static const FxCodec codecs[] = {
    {"h264", "libx264", AV_PIX_FMT_YUV420P, AV_PIX_FMT_NONE, .least_side = 2,
     .levels = {{X264 "preset=ultrafast 8x8dct=1 x264-params=" X264_NO_GHOSTS, .quantiser = 26},
                {X264_FAST ":chroma-qp-offset=-2:subme=1:me=dia", .quantiser = 22},
                {"crf=$Q.5 profile=high preset=slower psy=0 x264-params=scenecut=0:ref=4",
                 .quantiser = 18}},
     // Deblocking would smear thin lines.
     .line_art = {X264_STEADY ":no-deblock=1", .quantiser = 29},
     // With references from up to 32 frames ago, the detail that something has passed over comes back
     // exactly as the key frame has it, and so does not jump when the loop wraps. Level 4 allows four.
     .over_picture = {X264_STEADY ":ref=4:bframes=7:b-pyramid=none:pbratio=1.6", .quantiser = 25},
     .steady = {X264_STEADY ":pbratio=2", .quantiser = 26, .full_steps = 4},
     .soft_steps = 6, .lossy_steps = 18},
    {"hevc", "libx265", AV_PIX_FMT_YUV420P, AV_PIX_FMT_NONE, .least_side = 64, .tag = "hvc1",
     .levels = {{"preset=ultrafast " X265, .quantiser = 26},
                {"preset=superfast " X265 X265_NO_GHOSTS, .quantiser = 22},
                {"preset=medium " X265, .quantiser = 18}},
     .soft_steps = 6, .lossy_steps = 20},
    {"av1", "libaom-av1", AV_PIX_FMT_YUV420P, AV_PIX_FMT_NONE,
     .levels = {{AV1_LIVE "cpu-used=8", .quantiser = 32},
                {AV1_LIVE "cpu-used=7" AV1_NO_GHOSTS, .quantiser = 22},
                {VPX "cpu-used=6", .quantiser = 22}},
     .lossy_steps = 36},
    {"vp9", "libvpx-vp9", AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUVA420P,
     .levels = {{VP9_LIVE "cpu-used=8", .quantiser = 36},
                {VP9_LIVE "cpu-used=4", .quantiser = 31},
                {VPX "tune-content=screen cpu-used=0 auto-alt-ref=6", .quantiser = 30}},
     .brief = {VPX "lag-in-frames=0 deadline=good cpu-used=5", .quantiser = 34},
     // Any faster, and it does not look back to the key frame.
     .over_picture = {VP9_LIVE "cpu-used=4", .quantiser = 31},
     .steady = {VP9_LIVE "cpu-used=5", .quantiser = 31},
     .soft_steps = 2, .lossy_steps = 27},
    {"prores", "prores_aw", AV_PIX_FMT_YUV444P10, AV_PIX_FMT_YUVA444P10, .least_side = 2,
     .levels = {{.options = "profile=4"}, {.options = "profile=4"}, {.options = "profile=4"}}},
    {"ffv1", "ffv1", AV_PIX_FMT_0RGB32, AV_PIX_FMT_RGB32,
     .levels = {{.options = ""}, {.options = ""}, {.options = "coder=range_tab context=1"}}},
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

static double moving_share(const FxFrame *frame)
{
    return (double)fx_region_area(&frame->damage) / frame->size.width / frame->size.height;
}

// 1 if things move all over the frame, and 0 if they keep to one part of it or are few.
static double measure_fullness(const FxFrame *frame)
{
    FxRect bounds = frame->damage.bounds;
    double spread = (double)bounds.width * bounds.height / frame->size.width / frame->size.height;
    return CLAMP(MIN((spread - 0.6) / 0.25, (moving_share(frame) - 0.1) / 0.1), 0, 1);
}

static const FxTuning *choose_tuning(const FxCodec *codec, const FxClip *clip,
                                     const FxFrame *second)
{
    // In frames' worth of changing pixels.
    const double most_work_when_brief = 10;
    const FxTuning *usual = &codec->levels[clip->quality];
    if (clip->quality != FX_QUALITY_NORMAL || !clip->is_steady || clip->transparent || !second)
        return usual;
    if (codec->line_art.options && is_line_art(second))
        return &codec->line_art;
    if (codec->brief.options && clip->frames * moving_share(second) <= most_work_when_brief)
        return &codec->brief;
    if (codec->over_picture.options && clip->has_picture)
        return &codec->over_picture;
    return codec->steady.options ? &codec->steady : usual;
}

char *fx_codec_options(const FxClip *clip, const FxFrame *second)
{
    enum { SMALL_STEPS = 4 };
    const FxCodec *codec = fx_codec_of(clip);
    const FxTuning *tuning = choose_tuning(codec, clip, second);
    double finest = tuning->quantiser;
    double coarsest =
        codec->lossy_steps +
        (clip->quality == FX_QUALITY_NORMAL ? tuning : &codec->levels[FX_QUALITY_NORMAL])
            ->quantiser;
    if (clip->transparent) // or what should be clear comes back as a faint veil
        finest *= 0.7;
    if (clip->quality == FX_QUALITY_NORMAL && second) { // the best adapts by itself
        double fullness = measure_fullness(second);
        finest -= MAX(codec->soft_steps * softness(second), tuning->full_steps * fullness);
    }
    if (tuning != &codec->levels[clip->quality]) // a small frame's errors are seen enlarged
        finest -=
            SMALL_STEPS * MAX(0, 1 - sqrt(clip->size.width * clip->size.height / (1920.0 * 1080)));
    g_autofree char *quantiser =
        g_strdup_printf("%ld", lround(fx_mix(finest, coarsest, clip->loss)));
    g_autofree char *weight = g_strdup_printf("%d", mean_weight(finest));
    GString *options = g_string_new(tuning->options);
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
