#include "pipeline/plan.h"

#include "base/file.h"
#include "export/export.h"
#include "output/codec.h"
#include "output/encoder.h"
#include "output/manifest.h"
#include "output/protect.h"

#include <fcntl.h>
#include <unistd.h>

// Lowers the rate and the size to what the format and the destination allow.
static bool limit_pass(FxOutput *output, const FxJob *job, GError **error)
{
    const FxDelivery *delivery = &job->delivery;
    const FxFormat *format = output->clip.format;
    double seconds = fx_pass_seconds(&job->pass), most = job->pass.frames;
    if (format->max_fps)
        most = MIN(most, MAX(1, seconds * format->max_fps));
    if (delivery->max_rate.num)
        most = MIN(most, MAX(1, seconds * av_q2d(delivery->max_rate)));
    if (delivery->max_frames)
        most = MIN(most, (double)delivery->max_frames / delivery->repeat);
    int frames = format->holds == FX_HOLDS_LOOP ? (int)(most + 1e-6) : job->pass.frames;
    if (frames < 1)
        return fx_refuse(error, "%d repeats do not fit in %d frames", delivery->repeat,
                         delivery->max_frames);
    if (frames < job->pass.frames)
        fx_notes_add(output->notes, "rendered at %.4g fps, the most that %s allows",
                     frames / seconds,
                     format->max_fps && frames == (int)(seconds * format->max_fps + 1e-6)
                         ? format->name
                         : "the destination");

    FxSize size = job->pass.size, room = delivery->max_dimensions;
    double scale = MIN((double)room.width / size.width, (double)room.height / size.height);
    if (room.width && scale < 1) {
        size = fx_size_scale(size, scale);
        fx_notes_add(output->notes, "scaled down to fit in %dx%d", room.width, room.height);
    }
    fx_output_set_pass(output, job, size, frames);
    return true;
}

static bool check_accepted(const FxClip *clip, const char *accept, GError **error)
{
    g_autofree char *list = g_strdelimit(g_strdup(accept), ",", ' ');
    g_autofree char *with_codec = g_strconcat(clip->format->name, clip->codec ? ":" : NULL,
                                              clip->codec ? clip->codec->name : NULL, NULL);
    return fx_word_in(clip->format->name, list) || fx_word_in(with_codec, list) ||
           fx_refuse(error, "the destination does not play %s; use one of: %s", with_codec, list);
}

static bool check_alpha(const FxClip *clip, GError **error)
{
    if (clip->codec &&
        (clip->format->alpha == FX_ALPHA_NONE || clip->codec->with_alpha == AV_PIX_FMT_NONE))
        return fx_refuse(error,
                         "%s with %s cannot be transparent; use .webm (VP9), .mov (ProRes), "
                         ".mkv, .webp, .apng, .png, or .gif with --matte",
                         clip->format->name, clip->codec->name);
    if (clip->format->alpha == FX_ALPHA_ONE_BIT && clip->matte.a == 0)
        return fx_refuse(error, "a transparent GIF blends its soft edges into the slide's colour; "
                                "name it, as in --matte white, or use a theme");
    return true;
}

static bool plan_picture(FxOutput *output, const FxJob *job, GError **error)
{
    FxClip *clip = &output->clip;
    if (clip->format->codecs) {
        clip->codec = fx_codec_choose(clip->format, job->delivery.codec, error);
        if (!clip->codec)
            return false;
    }
    const char *encoder = clip->codec ? clip->codec->encoder : clip->format->encoder;
    return (!encoder || fx_encoder_check(encoder, error)) &&
           (!job->delivery.accept || check_accepted(clip, job->delivery.accept, error)) &&
           (!clip->transparent || check_alpha(clip, error)) && limit_pass(output, job, error);
}

static bool plan_document(FxOutput *output, const FxJob *job, GError **error)
{
    const char *format = output->clip.format->name;
    if (!fx_export_check(job, format, error))
        return false;
    output->text = g_str_equal(format, "html") ? fx_export_page(&job, 1, FX_MAKERS_MARK)
                                               : fx_export_shadertoy(job, FX_MAKERS_MARK, error);
    output->clip.text = output->text;
    return output->text != NULL;
}

// A manifest that exists is compared with, and only --update rewrites it.
static bool plan_manifest(FxOutput *output, const FxRunOptions *options, GError **error)
{
    if (fx_path_is_stream(output->path) || !g_file_test(output->path, G_FILE_TEST_IS_REGULAR))
        return true;
    g_autoptr(FxManifest) old = fx_manifest_open(output->path, options->update ? NULL : error);
    output->compared = old != NULL;
    if (!options->update)
        output->clip.path = NULL;
    return old || options->update;
}

static bool is_terminal(const char *path)
{
    if (g_str_equal(path, "-"))
        return isatty(STDOUT_FILENO);
    // Only under /dev: opening and closing a FIFO would end it for its reader.
    g_autofree char *real = fx_path_resolve(path);
    bool is_device = g_str_has_prefix(real, "/dev/") && fx_path_is_stream(real);
    int fd = is_device ? open(real, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC) : -1;
    bool terminal = fd >= 0 && isatty(fd);
    if (fd >= 0)
        close(fd);
    return terminal;
}

static bool check_path(const char *path, bool folder_to_come, const FxRunOptions *options,
                       FxClaims *claims, GError **error)
{
    return fx_claims_write(claims, path, error) && (folder_to_come || fx_sink_check(path, error)) &&
           (options->force || fx_protect_check(path, error));
}

static bool check_paths(const FxOutput *output, const FxRunOptions *options, FxClaims *claims,
                        GError **error)
{
    if (!output->clip.path)
        return fx_claims_write(claims, output->path, error);
    if (!output->clip.format->text && is_terminal(output->path))
        return fx_refuse(error,
                         "%s is binary, and the output is a terminal; redirect it, or name "
                         "a file",
                         output->clip.format->name);
    g_autofree char *folder = g_path_get_dirname(output->path);
    bool numbered = fx_output_is_numbered(output);
    bool to_come = (options->make_folders || numbered) && !g_file_test(folder, G_FILE_TEST_EXISTS);
    for (int i = 0; i < (numbered ? output->clip.frames : 1); i++) {
        g_autofree char *path =
            numbered ? fx_numbered_path(output->path, i) : g_strdup(output->path);
        if (!check_path(path, to_come, options, claims, error))
            return false;
    }
    g_autofree char *next = numbered ? fx_numbered_path(output->path, output->clip.frames) : NULL;
    if (next && g_file_test(next, G_FILE_TEST_EXISTS))
        fx_notes_add(output->notes, "%s and any after it are from an earlier run", next);
    return true;
}

static bool plan_output(FxOutput *output, const FxPlan *plan, GError **error)
{
    switch (output->clip.format->holds) {
    case FX_HOLDS_LOOP:
    case FX_HOLDS_STILL:
        return plan_picture(output, plan->job, error) || fx_blame(error, output->path);
    case FX_HOLDS_DOCUMENT:
        return plan_document(output, plan->job, error) || fx_blame(error, output->path);
    case FX_HOLDS_HASHES:
        return plan_manifest(output, &plan->options, error);
    case FX_HOLDS_FRAMES: // the reference for the others, so never scaled or thinned
        break;
    }
    return true;
}

FxPlan *fx_plan_create(const FxJob *job, const GPtrArray *paths, const FxRunOptions *options,
                       FxClaims *claims, GError **error)
{
    g_autoptr(FxPlan) plan = g_new0(FxPlan, 1);
    *plan = (FxPlan){job, *options, g_new0(FxOutput, paths->len),
                     .notes = g_ptr_array_new_with_free_func(g_free)};
    for (guint i = 0; i < job->notes->len; i++)
        g_ptr_array_add(plan->notes, g_strdup(job->notes->pdata[i]));
    for (guint i = 0; i < job->inputs->len; i++)
        if (!fx_claims_read(claims, job->inputs->pdata[i], error))
            return NULL;

    bool has_video = false;
    for (guint i = 0; i < paths->len; i++) {
        const FxFormat *format = fx_format_choose(job->delivery.format, paths->pdata[i], error);
        if (!format)
            return NULL;
        FxOutput *output = &plan->outputs[plan->count++];
        *output = fx_output_create(job, format, paths->pdata[i]);
        if (!plan_output(output, plan, error) || !check_paths(output, options, claims, error))
            return NULL;
        has_video |= format->codecs != NULL;
        // So that a laptop and CI agree.
        if (format->holds == FX_HOLDS_HASHES && !plan->options.device)
            plan->options.device = "software";
    }
    if (!plan->options.device)
        plan->options.device = "auto";
    if (job->delivery.codec && !has_video)
        fx_notes_add(plan->notes, "--codec is for video, and no output here is one");
    return g_steal_pointer(&plan);
}

void fx_plan_destroy(FxPlan *plan)
{
    if (!plan)
        return;
    for (int i = 0; i < plan->count; i++)
        fx_output_clear(&plan->outputs[i]);
    g_free(plan->outputs);
    g_ptr_array_unref(plan->notes);
    g_free(plan->renderer);
    g_free(plan);
}
