#include "scene/timeline.h"

#include <libavutil/mathematics.h>

int fx_sample_count(const FxJob *job)
{
    return job->supersample * job->supersample * job->motion_blur;
}

FxMoment fx_sample_moment(const FxJob *job, int frame, int sample)
{
    int side = job->supersample;
    int column = sample % side, row = sample / side % side, instant = sample / (side * side);
    return (FxMoment){.frame = frame,
                      .shutter = (double)instant / job->motion_blur,
                      .dx = (column + 0.5) / side - 0.5,
                      .dy = (row + 0.5) / side - 0.5};
}

FxChange fx_time_change(const FxJob *job, int index)
{
    const FxLayer *layer = &job->layers[index];
    if (layer->effect && layer->effect->foreign)
        return FX_RUNNING;
    return fx_layer_main_period(layer) >= 0 ? FX_PERIODIC : FX_STILL;
}

bool fx_time_argument_changes(const FxJob *job, int index, int param)
{
    return job->step_count > 1 && index >= 0 && param >= 0;
}

bool fx_time_size_changes(const FxJob *job, int index)
{
    return job->step_count > 1 && index >= 0;
}

int fx_time_poses(const FxJob *job, int index, const FxPass *pass,
                  const FxMoment *moment G_GNUC_UNUSED, FxPose poses[FX_MOST_POSES])
{
    poses[0] = (FxPose){.layer = &job->layers[index],
                        .box = fx_pass_box(job, pass, job->layers[index].box),
                        .zoom = 1,
                        .weight = 1};
    return 1;
}

void fx_pose_clear(FxPose *pose)
{
    *pose = (FxPose){0};
}

bool fx_pose_lasts(const FxPose *pose)
{
    return !pose->mixed && !pose->in_transit;
}

bool fx_poses_equal(const FxPose *a, const FxPose *b)
{
    return fx_pose_lasts(a) && fx_pose_lasts(b) && a->layer == b->layer && a->box.x == b->box.x &&
           a->box.y == b->box.y && a->zoom == b->zoom;
}

double fx_time_phase(const FxJob *job, const FxLayer *layer, int index, const FxPass *pass,
                     const FxMoment *moment)
{
    // A start of exactly one loop is not wrapped: `--time` can then show that an effect closes.
    double start = job->start / fx_pass_seconds(&job->pass);
    if (start > 1 + 1e-9)
        start = fmod(start, 1);
    start += layer->phase / layer->arguments[fx_layer_main_period(layer)].cycles;

    // Whole numbers make frames a cycle apart exactly alike, however long the loop is.
    int cycles = layer->arguments[index].cycles;
    int64_t step = (int64_t)moment->frame * cycles % pass->frames;
    return start * cycles + ((double)step + moment->shutter * cycles) / pass->frames;
}

int fx_time_repeats(const FxJob *job)
{
    int64_t repeats = 0;
    for (int index = 0; index < job->layer_count; index++) {
        const FxLayer *layer = &job->layers[index];
        if (fx_time_change(job, index) > FX_PERIODIC)
            return 1;
        for (int i = 0; i < layer->param_count; i++)
            if (layer->params[i].type == FX_PARAM_PERIOD)
                repeats = av_gcd(repeats, layer->arguments[i].cycles);
    }
    return (int)repeats;
}

int fx_time_cycle_frames(const FxJob *job, const FxPass *pass)
{
    return (int)(pass->frames / av_gcd(pass->frames, fx_time_repeats(job)));
}

static int beats_in_cycle(const FxLayer *layer, const FxParam *period)
{
    if (!period->beats)
        return 1;
    int counter = fx_param_find(layer->params, layer->param_count, period->beats);
    double beats =
        counter >= 0 ? layer->arguments[counter].value.number : g_ascii_strtod(period->beats, NULL);
    return (int)CLAMP(beats, 1, 1000);
}

FxPace fx_time_fastest(const FxJob *job)
{
    FxPace fastest = {0};
    for (const FxLayer *layer = job->layers; layer < job->layers + job->layer_count; layer++) {
        for (int i = 0; i < layer->param_count; i++) {
            if (layer->params[i].type != FX_PARAM_PERIOD)
                continue;
            int beats = layer->arguments[i].cycles * beats_in_cycle(layer, &layer->params[i]);
            if (beats > fastest.beats)
                fastest = (FxPace){.beats = beats, .layer = layer};
        }
    }
    return fastest;
}
