#include "pipeline/format.h"

#include "base/file.h"
#include "base/suggest.h"
#include "export/export.h"
#include "gif/writer.h"
#include "manifest/manifest.h"
#include "pipeline/plan.h"
#include "stills/writers.h"
#include "video/writer.h"

static const FxFormat png_sheet = {
    .name = "png", .kind = &fx_kind_sheet, .writer = &fx_writer_png, .encoder = "png"};

static char *compose_page(const FxJob *const *jobs, int count, const char *stamp, GError **error)
{
    g_autoptr(GArray) offered = g_array_new(TRUE, TRUE, sizeof(FxPageFormat));
    for (const FxFormat *format = fx_formats; format->name; format++) {
        FxPageFormat each = {.name = format->name,
                             .description = format->description,
                             .has_alpha = format->alpha != FX_ALPHA_NONE,
                             .needs_matte = format->alpha == FX_ALPHA_ONE_BIT,
                             .max_fps = format->max_fps};
        if (format->kind == &fx_kind_loop || format->kind == &fx_kind_still)
            g_array_append_val(offered, each);
    }
    return fx_export_page(jobs, count, (const FxPageFormat *)offered->data, stamp, error);
}

// clang-format off
const FxFormat fx_formats[] = {
    {"mp4", "H.264 video, which plays anywhere", &fx_kind_loop, &fx_writer_video,
     .container = "mp4", .codecs = "h264 hevc av1 vp9", .alpha = FX_ALPHA_NONE, .lossy = true},
    {"webm", "VP9 video, with transparency", &fx_kind_loop, &fx_writer_video,
     .container = "webm", .codecs = "vp9 av1", .lossy = true},
    {"mov", "ProRes 4444 video, with transparency", &fx_kind_loop, &fx_writer_video,
     .container = "mov", .codecs = "prores h264 hevc", .lossy = true},
    {"mkv", "Lossless FFV1 video, with transparency", &fx_kind_loop, &fx_writer_video,
     .container = "matroska", .codecs = "ffv1 h264 hevc av1 vp9 prores", .lossy = true},
    {"gif", "GIF, up to 50 fps; transparency needs --matte", &fx_kind_loop, &fx_writer_gif,
     .container = "gif", .max_fps = FX_GIF_MAX_FPS, .alpha = FX_ALPHA_ONE_BIT,
     .free_replay = true, .lossy = true},
    {"webp", "Animated WebP, with transparency", &fx_kind_loop, &fx_writer_webp,
     .encoder = "libwebp", .max_fps = 90, .lossy = true},
    {"apng", "Animated PNG: lossless, with transparency", &fx_kind_loop, &fx_writer_apng,
     .encoder = "png", .max_fps = 90},
    {"png", "One still, or every frame if the path is like frames/%04d.png", &fx_kind_still,
     &fx_writer_png, .encoder = "png", .numberable = true, .as_sheet = &png_sheet},
    {"pptx", "A PowerPoint slide that plays by itself; in a batch, a slide for each job",
     &fx_kind_slide, .is_package = true},
    {"rgba", "The frames as they are: 8 bits, straight alpha, top row first", &fx_kind_raw,
     &fx_writer_rgba, .unstamped = true},
    {"fxhash", "A manifest of frame hashes, for 'fxrender verify'", &fx_kind_manifest,
     &fx_writer_manifest, .free_replay = true, .text = true, .unstamped = true},
    {"glsl", "One effect as a Shadertoy shader", &fx_kind_document, &fx_writer_document,
     .text = true, .compose = fx_export_shadertoy},
    {"html", "One effect as a live page, with a control for each parameter", &fx_kind_document,
     &fx_writer_document, .text = true, .compose = compose_page, .collects = true},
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
    else if (fx_word_in(word, FX_IMAGE_EXTENSIONS))
        fx_refuse(error,
                  "unknown extension '%s' for an output; to draw over this picture, write "
                  "--image %s",
                  word, path);
    else
        fx_refuse_unknown(error, "extension", word, known, NULL);
    return NULL;
}
