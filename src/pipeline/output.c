#include "pipeline/output.h"

#include "output/codec.h"

// Each play starts with a key frame, so a very short one would cost more bytes than it saves time.
enum { FEWEST_FRAMES_IN_PLAY = 30 };

bool fx_output_is_numbered(const FxOutput *output)
{
    g_autofree char *first = fx_numbered_path(output->path, 0);
    return first && output->clip.format->holds == FX_HOLDS_STILL;
}

// The fewest frames that the file can hold over and over.
static int frames_in_play(const FxOutput *output, const FxJob *job)
{
    int cycle = fx_job_cycle_frames(job, &output->pass), frames = cycle;
    if (output->clip.format->free_replay)
        return cycle;
    if (output->clip.codec && output->clip.codec->coarsest &&
        job->delivery.quality == FX_QUALITY_BEST)
        return output->pass.frames; // one key frame is fewer bytes
    int fewest = FEWEST_FRAMES_IN_PLAY;
    for (int i = 0; i < job->layer_count; i++)
        if (job->layers[i].image) // which makes a key frame dearer
            fewest = 2 * FEWEST_FRAMES_IN_PLAY;
    while (frames < output->pass.frames && (frames < fewest || output->pass.frames % frames != 0))
        frames += cycle;
    return frames;
}

void fx_output_set_pass(FxOutput *output, const FxJob *job, FxSize size, int frames)
{
    FxPass *pass = &output->pass;
    FxClip *clip = &output->clip;
    *pass =
        (FxPass){size, av_mul_q(job->pass.rate, (AVRational){frames, job->pass.frames}), frames};
    clip->size = size;
    clip->rate = pass->rate;
    clip->plays = 1;
    FxHolds holds = fx_output_is_numbered(output) ? FX_HOLDS_FRAMES : clip->format->holds;
    int total = holds == FX_HOLDS_HASHES ? frames : frames * job->delivery.repeat;
    if (holds == FX_HOLDS_LOOP || holds == FX_HOLDS_HASHES) {
        clip->frames = frames_in_play(output, job);
        clip->plays = total / clip->frames;
    } else {
        clip->frames = holds == FX_HOLDS_FRAMES ? total : holds == FX_HOLDS_STILL;
    }
}

FxOutput fx_output_create(const FxJob *job, const FxFormat *format, const char *path)
{
    FxOutput output = {.path = path,
                       .clip = {.format = format,
                                .path = path,
                                .transparent = fx_job_is_transparent(job),
                                .matte = job->delivery.matte,
                                .quality = job->delivery.quality},
                       .sinks = g_ptr_array_new_with_free_func((GDestroyNotify)fx_sink_destroy),
                       .notes = g_ptr_array_new_with_free_func(g_free)};
    fx_output_set_pass(&output, job, job->pass.size, job->pass.frames);
    return output;
}

void fx_output_clear(FxOutput *output)
{
    g_clear_pointer(&output->sinks, g_ptr_array_unref);
    g_clear_pointer(&output->notes, g_ptr_array_unref);
    g_clear_pointer(&output->text, g_free);
}

int fx_output_frames(const FxOutput *output)
{
    return output->clip.frames * output->clip.plays;
}
