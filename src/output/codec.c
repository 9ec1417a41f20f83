#include "output/codec.h"

#include "base/file.h"

#include <math.h>
#include <string.h>

// A constant quantiser needs no look-ahead, and leaves still pixels exactly as the key frame drew
// them, so that nothing pops when the loop wraps.
#define X264 "qp=$Q profile=high "
#define VPX "crf=$Q b=0 row-mt=1 "
#define VP9_LIVE VPX "tune-content=screen lag-in-frames=0 deadline=realtime "
#define AV1_LIVE VPX "lag-in-frames=0 usage=realtime "

// clang-format off
static const FxCodec codecs[] = {
    {"h264", "libx264", AV_PIX_FMT_YUV420P, AV_PIX_FMT_NONE, .least_side = 2,
     .options = {X264 "preset=ultrafast 8x8dct=1",
                 X264 "preset=veryfast x264-params=scenecut=0:b-adapt=0:weightp=0",
                 "crf=$Q profile=high preset=slower psy=0 x264-params=scenecut=0:ref=4"},
     .quantiser = {24, 20, 19}, .coarsest = 40},
    {"hevc", "libx265", AV_PIX_FMT_YUV420P, AV_PIX_FMT_NONE, .least_side = 64, .tag = "hvc1",
     .options = {"preset=ultrafast x265-params=qp=$Q:log-level=none:open-gop=0:info=0",
                 "preset=superfast x265-params=qp=$Q:log-level=none:open-gop=0:info=0",
                 "preset=medium x265-params=qp=$Q:log-level=none:open-gop=0:info=0"},
     .quantiser = {26, 21, 18}, .coarsest = 42},
    {"av1", "libaom-av1", AV_PIX_FMT_YUV420P, AV_PIX_FMT_NONE,
     .options = {AV1_LIVE "cpu-used=8", AV1_LIVE "cpu-used=7", VPX "cpu-used=6"},
     .quantiser = {32, 22, 22}, .coarsest = 58},
    {"vp9", "libvpx-vp9", AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUVA420P,
     .options = {VP9_LIVE "cpu-used=9", VP9_LIVE "cpu-used=4",
                 VPX "tune-content=screen cpu-used=0 auto-alt-ref=6"},
     .quantiser = {36, 31, 30}, .coarsest = 58},
    {"prores", "prores_aw", AV_PIX_FMT_YUV444P10, AV_PIX_FMT_YUVA444P10, .least_side = 2,
     .options = {"profile=4", "profile=4", "profile=4"}},
    {"ffv1", "ffv1", AV_PIX_FMT_0RGB32, AV_PIX_FMT_RGB32,
     .options = {"", "", "coder=range_tab context=1"}},
};
// clang-format on

const FxCodec *fx_codec_choose(const FxFormat *format, const char *name, GError **error)
{
    g_autofree char *first = g_strndup(format->codecs, strcspn(format->codecs, " "));
    name = name ? name : first;
    for (const FxCodec *codec = codecs; codec < codecs + G_N_ELEMENTS(codecs); codec++) {
        if (g_ascii_strcasecmp(name, codec->name) == 0 && fx_word_in(name, format->codecs))
            return codec;
    }
    fx_refuse(error, "%s cannot hold the codec '%s'; use one of: %s", format->name, name,
              format->codecs);
    return NULL;
}

char *fx_codec_options(const FxClip *clip)
{
    const FxCodec *codec = clip->codec;
    int finest = codec->quantiser[clip->quality];
    g_autofree char *quantiser =
        g_strdup_printf("%ld", lround(finest + clip->squeeze * (codec->coarsest - finest)));
    GString *options = g_string_new(codec->options[clip->quality]);
    if (g_getenv("FXOPT"))
        g_string_assign(options, g_getenv("FXOPT")); // TUNING
    g_string_replace(options, "$Q", quantiser, 0);
    return g_string_free(options, FALSE);
}

FxSize fx_codec_pad(const FxCodec *codec, FxSize size)
{
    if (!codec || !codec->least_side)
        return size;
    return (FxSize){MAX(size.width + size.width % 2, codec->least_side),
                    MAX(size.height + size.height % 2, codec->least_side)};
}
