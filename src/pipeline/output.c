#include "pipeline/output.h"

#include "manifest/recipe.h"
#include "scene/timeline.h"

// Each play starts with a key frame, so a very short one would cost more bytes than it saves time.
enum { FEWEST_FRAMES_IN_PLAY = 30 };

// The fewest frames that the file can hold over and over.
static int frames_in_play(const FxOutput *output, const FxJob *job, int total)
{
    int cycle = fx_time_cycle_frames(job, &output->pass), frames = cycle;
    if (output->format->free_replay)
        return cycle;
    int longest = MIN(total, output->pass.frames);
    bool predicted = output->codec && output->codec->lossy_steps;
    if (predicted && longest == 1) // H.264 forbids the same key frame twice running
        return total;
    // A picture makes a key frame dearer.
    int fewest = FEWEST_FRAMES_IN_PLAY * (output->clip.has_picture ? 2 : 1);
    if (predicted && job->delivery.quality == FX_QUALITY_BEST) // one key frame is fewer bytes
        fewest = longest;
    while (total % frames != 0 || frames < MIN(fewest, longest))
        frames += cycle;
    return frames;
}

void fx_output_set_pass(FxOutput *output, const FxJob *job, FxSize size, int frames, int total)
{
    AVRational rate = av_mul_q(job->pass.rate, (AVRational){frames, job->pass.frames});
    output->pass = (FxPass){.size = size, .rate = rate, .frames = frames};
    output->clip.size = size;
    output->clip.rate = rate;
    output->clip.frames = frames_in_play(output, job, total);
    output->clip.plays = total / output->clip.frames;
}

static bool has_picture(const FxJob *job)
{
    for (int i = 0; i < job->layer_count; i++)
        if (job->layers[i].image)
            return true;
    return false;
}

FxOutput *fx_output_create(const FxJob *job, const FxFormat *format, const char *path,
                           FxRecipe job_recipe)
{
    FxOutput *output = g_new0(FxOutput, 1);
    output->path = g_strdup(path);
    output->format = format;
    output->recipe = fx_recipe_for_format(job_recipe, format->name);
    g_autofree char *first = format->numberable ? fx_numbered_path(path, 0) : NULL;
    output->numbered = first != NULL;
    if (format->as_sheet && job->delivery.sheet && !output->numbered)
        output->format = format->as_sheet;
    output->pass = job->pass;
    output->sinks = g_ptr_array_new_with_free_func((GDestroyNotify)fx_sink_destroy);
    output->clip = (FxClip){.path = output->path,
                            .container = format->container,
                            .encoder = format->encoder,
                            .size = job->pass.size,
                            .rate = job->pass.rate,
                            .frames = job->pass.frames * job->delivery.repeat,
                            .plays = 1,
                            .loops = !job->once,
                            .is_steady = fx_time_is_periodic(job),
                            .has_picture = has_picture(job),
                            .transparent = fx_job_is_transparent(job),
                            .matte = job->delivery.matte,
                            .quality = job->delivery.quality,
                            .stamp = format->unstamped ? NULL : fx_stamp_create(output->recipe),
                            .notes = g_ptr_array_new_with_free_func(g_free)};
    return output;
}

void fx_output_destroy(FxOutput *output)
{
    if (!output)
        return;
    g_ptr_array_unref(output->sinks);
    g_ptr_array_unref(output->clip.notes);
    g_free(output->clip.stamp);
    g_free(output->clip.text);
    g_free(output->title);
    g_free(output->path);
    g_free(output);
}

static const FxFrame *give_frame(void *frame)
{
    return frame;
}

bool fx_output_write_still(FxOutput *output, const FxFrame *frame, GError **error)
{
    g_ptr_array_set_size(output->sinks, 0);
    output->clip.frames = 1;
    if (!fx_writer_run(output->format->writer, &output->clip, 0, give_frame, (void *)frame,
                       output->sinks, error))
        return false;
    output->bytes = fx_sink_size(output->sinks->pdata[0]);
    return true;
}

int fx_output_frames(const FxOutput *output)
{
    return output->clip.frames * output->clip.plays;
}

GStrv fx_output_files(const FxOutput *output)
{
    int count = output->numbered ? output->clip.frames : 1;
    GStrv files = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++)
        files[i] = output->numbered ? fx_numbered_path(output->path, i) : g_strdup(output->path);
    return files;
}
