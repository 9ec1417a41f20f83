#include "output/format.h"

#include "base/file.h"
#include "base/suggest.h"

#include <stdlib.h>
#include <string.h>

// clang-format off
const FxFormat fx_formats[] = {
    {"mp4", "H.264 video, which plays anywhere", &fx_writer_video, FX_HOLDS_LOOP,
     .muxer = "mp4", .codecs = "h264 hevc av1 vp9", .alpha = FX_ALPHA_NONE, .squeezable = true},
    {"webm", "VP9 video, with transparency", &fx_writer_video, FX_HOLDS_LOOP,
     .muxer = "webm", .codecs = "vp9 av1", .squeezable = true},
    {"mov", "ProRes 4444 video, with transparency", &fx_writer_video, FX_HOLDS_LOOP,
     .muxer = "mov", .codecs = "prores h264 hevc", .squeezable = true},
    {"mkv", "Lossless FFV1 video, with transparency", &fx_writer_video, FX_HOLDS_LOOP,
     .muxer = "matroska", .codecs = "ffv1 h264 hevc av1 vp9 prores", .squeezable = true},
    // Browsers play a delay of 10 ms or less as 100 ms.
    {"gif", "GIF, up to 50 fps; transparency needs --matte", &fx_writer_gif, FX_HOLDS_LOOP,
     .muxer = "gif", .max_fps = 50, .alpha = FX_ALPHA_ONE_BIT, .free_replay = true,
     .squeezable = true},
    {"webp", "Animated WebP, with transparency", &fx_writer_webp, FX_HOLDS_LOOP,
     .encoder = "libwebp", .max_fps = 90, .squeezable = true},
    {"apng", "Animated PNG: lossless, with transparency", &fx_writer_apng, FX_HOLDS_LOOP,
     .encoder = "png", .max_fps = 90},
    {"png", "One still, or every frame if the path is like frames/%04d.png", &fx_writer_png,
     FX_HOLDS_STILL, .encoder = "png"},
    {"rgba", "The frames as they are: 8 bits, straight alpha, top row first", &fx_writer_rgba,
     .holds = FX_HOLDS_FRAMES},
    {"fxhash", "A manifest of frame hashes, for 'fxrender verify'", &fx_writer_manifest,
     FX_HOLDS_HASHES, .free_replay = true, .text = true},
    {"glsl", "One effect as a Shadertoy shader", &fx_writer_document, FX_HOLDS_DOCUMENT,
     .text = true},
    {"html", "One effect as a live page, with a control for each parameter", &fx_writer_document,
     FX_HOLDS_DOCUMENT, .text = true},
    {0},
};
// clang-format on

const FxFormat *fx_format_choose(const char *name, const char *path, GError **error)
{
    const char *word = name ? name : fx_path_extension(path);
    const char *known[G_N_ELEMENTS(fx_formats)] = {0};
    for (int i = 0; fx_formats[i].name; i++) {
        if (g_ascii_strcasecmp(word, fx_formats[i].name) == 0)
            return &fx_formats[i];
        known[i] = fx_formats[i].name;
    }
    if (!*word)
        fx_refuse(error, "'%s' has no extension to tell its format; add one, or --format", path);
    else if (name)
        fx_refuse_unknown(error, "format", word, known, NULL);
    else if (fx_word_in(word, "jpg jpeg svg"))
        fx_refuse(error,
                  "unknown extension '%s' for an output; to draw over this picture, write "
                  "--image %s",
                  word, path);
    else
        fx_refuse_unknown(error, "extension", word, known, NULL);
    return NULL;
}

char *fx_numbered_path(const char *pattern, int number)
{
    const char *slash = strrchr(pattern, '/');
    for (const char *at = slash ? slash : pattern; (at = strchr(at, '%')); at++) {
        size_t digits = at[1] == '0' ? strspn(at + 1, "0123456789") : 0;
        if (digits <= 2 && at[1 + digits] == 'd')
            return g_strdup_printf("%.*s%0*d%s", (int)(at - pattern), pattern,
                                   (int)strtol(at + 1, NULL, 10), number, at + 2 + digits);
    }
    return NULL;
}
