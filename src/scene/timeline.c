#include "scene/timeline.h"

#include "scene/mix.h"
#include "scene/rides.h"
#include "scene/view.h"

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
    const FxStep *first = job->steps;
    const FxLayer *layer = first->layers[index];
    for (const FxStep *step = first + 1; step < first + job->step_count; step++)
        if (step->layers[index] != layer || !fx_boxes_equal(step->view, first->view))
            return FX_CHANGING;
    if (layer->rides)
        return FX_CHANGING;
    if (layer->effect && layer->effect->foreign)
        return FX_RUNNING;
    return fx_layer_main_period(layer) >= 0 ? FX_PERIODIC : FX_STILL;
}

bool fx_time_argument_changes(const FxJob *job, int index, int param)
{
    const FxLayer *first = job->steps->layers[index];
    for (const FxStep *step = job->steps + 1; step < job->steps + job->step_count; step++)
        if (!fx_arguments_equal(&first->params[param], &first->arguments[param],
                                &step->layers[index]->arguments[param]))
            return true;
    return false;
}

bool fx_time_size_changes(const FxJob *job, int index)
{
    FxBox first = job->all_steps->layers[index]->box;
    for (int i = 1; i < job->all_step_count; i++) {
        FxBox box = job->all_steps[i].layers[index]->box;
        if (box.width != first.width || box.height != first.height)
            return true;
    }
    return false;
}

int fx_time_loop_frames(const FxJob *job, const FxPass *pass)
{
    return MAX(1, pass->frames - job->leads_into_loop);
}

// So that a moment which is reached by two sums, as a frame and by --time, is one moment.
static double tidy(double value)
{
    return round(value * 1e9) / 1e9;
}

double fx_time_clock_start(const FxJob *job)
{
    return job->has_steps ? 0 : job->start;
}

double fx_time_frames_skipped(const FxJob *job, const FxPass *pass)
{
    return job->has_steps ? tidy(job->start * av_q2d(pass->rate)) : 0;
}

// Seconds from the start of the first step's hold.
static double seconds_at(const FxJob *job, const FxPass *pass, const FxMoment *moment)
{
    double whole = fx_pass_seconds(&job->pass);
    double seconds = job->start + (moment->frame + moment->shutter) * whole / pass->frames;
    if (!job->once)
        return whole * (tidy(seconds / whole) - floor(tidy(seconds / whole)));
    bool is_last = tidy((seconds - whole) / whole * pass->frames) >= -1;
    return is_last ? whole : MAX(seconds, 0);
}

// In a hold, both steps are the same.
typedef struct {
    const FxStep *from, *to;
    double mix; // eased
} Passage;

static Passage passage_at(const FxJob *job, double seconds)
{
    const double instant = 1e-6;
    const FxStep *from = job->steps, *last = job->steps + job->step_count - 1;
    while (from < last && from[1].start <= seconds + instant)
        from++;
    const FxStep *to = from < last ? from + 1 : job->steps;
    double moved = seconds - from->start - from->hold;
    if (moved <= instant || to->move == 0)
        return (Passage){.from = from, .to = from};
    double share = MIN(moved / to->move, 1);
    return (Passage){.from = from, .to = to, .mix = fx_ease(share)};
}

const FxStep *fx_time_step(const FxJob *job, int frame, bool *is_moving)
{
    Passage passage = passage_at(job, seconds_at(job, &job->pass, &(FxMoment){.frame = frame}));
    *is_moving = passage.from != passage.to;
    return passage.to;
}

double fx_time_hold_share(const FxJob *job, const FxPass *pass, const FxMoment *moment)
{
    double seconds = seconds_at(job, pass, moment);
    Passage passage = passage_at(job, seconds);
    if (passage.from != passage.to || passage.to->hold == 0)
        return 0;
    return CLAMP(tidy((seconds - passage.to->start) / passage.to->hold), 0, 1);
}

// Where the layer's box is seen in the pass.
static FxBox seen_box(const FxJob *job, const FxPass *pass, FxBox view, const FxLayer *layer)
{
    FxBox box = layer->box;
    if (layer->is_pinned) {
        FxBox anchor = {.x = layer->anchor.x, .y = layer->anchor.y};
        anchor = fx_view_show(view, job->pass.size, anchor);
        box.x += anchor.x;
        box.y += anchor.y;
    } else if (job->has_views) {
        box = fx_view_show(view, job->pass.size, box);
    }
    return fx_pass_box(job, pass, box);
}

// How far a layer at rest is moved to lie on whole pixels.
static FxBox snapping(const FxJob *job, const FxPass *pass, const FxStep *step, int index)
{
    FxBox box = seen_box(job, pass, step->view, step->layers[index]), snapped = fx_box_snap(box);
    return (FxBox){snapped.x - box.x, snapped.y - box.y, snapped.width - box.width,
                   snapped.height - box.height};
}

// All but effects rest on whole pixels, so a move must start and end there too.
static FxBox ease_into_pixels(const FxJob *job, const FxPass *pass, Passage passage, int index,
                              FxBox box)
{
    FxBox shift = fx_box_mix(snapping(job, pass, passage.from, index),
                             snapping(job, pass, passage.to, index), passage.mix);
    return (FxBox){box.x + shift.x, box.y + shift.y, box.width + shift.width,
                   box.height + shift.height};
}

static FxPose pose_at(const FxJob *job, int index, const FxPass *pass, const FxMoment *moment,
                      Passage passage, const FxLayer *like)
{
    g_autoptr(FxLayer) carried_from = fx_layer_carry(job, passage.from, index, pass, moment);
    g_autoptr(FxLayer) carried_to = fx_layer_carry(job, passage.to, index, pass, moment);
    const FxLayer *from = carried_from ? carried_from : passage.from->layers[index];
    const FxLayer *to = carried_to ? carried_to : passage.to->layers[index];
    FxBox view = fx_view_mix(passage.from->view, passage.to->view, passage.mix);
    FxPose pose = {.layer = like, .weight = 1};
    if (from != to)
        pose.layer = pose.mixed = fx_layer_mix(from, to, passage.mix, like);
    pose.box = seen_box(job, pass, view, pose.layer);
    pose.zoom = like->is_pinned ? 1 : job->pass.size.width / view.width;
    pose.in_transit = carried_from || carried_to ||
                      !fx_boxes_equal(seen_box(job, pass, passage.from->view, from),
                                      seen_box(job, pass, passage.to->view, to));
    if (pose.in_transit && (!like->effect || like->effect->foreign))
        pose.box = ease_into_pixels(job, pass, passage, index, pose.box);
    if (pose.in_transit && like->is_pinned && like->text && from->opacity * to->opacity > 0) {
        pose.box.x = MAX(0, MIN(pose.box.x, pass->size.width - pose.box.width));
        pose.box.y = MAX(0, MIN(pose.box.y, pass->size.height - pose.box.height));
    }
    return pose;
}

int fx_time_poses(const FxJob *job, int index, const FxPass *pass, const FxMoment *moment,
                  FxPose poses[FX_MOST_POSES])
{
    Passage passage = {.from = job->steps, .to = job->steps};
    if (job->step_count > 1)
        passage = passage_at(job, seconds_at(job, pass, moment));
    const FxLayer *from = passage.from->layers[index], *to = passage.to->layers[index];
    poses[0] = pose_at(job, index, pass, moment, passage, from->opacity == 0 ? to : from);
    if (from == to || from->opacity == 0 || to->opacity == 0 || fx_layers_glide(from, to))
        return 1;
    poses[1] = pose_at(job, index, pass, moment, passage, to);
    poses[0].weight = 1 - passage.mix;
    poses[1].weight = passage.mix;
    return 2;
}

void fx_pose_clear(FxPose *pose)
{
    fx_layer_destroy(pose->mixed);
    *pose = (FxPose){0};
}

bool fx_pose_lasts(const FxPose *pose)
{
    return !pose->mixed && !pose->in_transit;
}

bool fx_poses_equal(const FxPose *a, const FxPose *b)
{
    return fx_pose_lasts(a) && fx_pose_lasts(b) && a->layer == b->layer &&
           fx_boxes_equal(a->box, b->box) && a->zoom == b->zoom;
}

// How many cycles a motion has made after `seconds`, if its pace changes evenly in each move.
static double cycles_until(const FxJob *job, int layer, int param, double seconds)
{
    double cycles = 0;
    for (int i = 0; i < job->step_count; i++) {
        const FxStep *step = &job->steps[i], *next = &job->steps[(i + 1) % job->step_count];
        double pace = 1 / step->layers[layer]->arguments[param].value.number;
        double next_pace = 1 / next->layers[layer]->arguments[param].value.number;
        double moved = CLAMP(seconds - step->start - step->hold, 0, next->move);
        cycles += pace * CLAMP(seconds - step->start, 0, step->hold);
        if (moved > 0)
            cycles += moved * fx_mix(pace, next_pace, moved / next->move / 2);
    }
    return cycles;
}

// `share` is how far through the loop it is. A period that changes is scaled to make whole cycles.
static double phase_in_steps(const FxJob *job, const FxLayer *layer, int index, double share)
{
    double whole = fx_pass_seconds(&job->pass), phase = share * layer->arguments[index].cycles;
    if (fx_time_argument_changes(job, layer->index, index)) {
        double all = cycles_until(job, layer->index, index, whole);
        phase = cycles_until(job, layer->index, index, (share - floor(share)) * whole) *
                MAX(1, round(all)) / all;
    }
    const FxLayer *last = job->steps[job->step_count - 1].layers[layer->index];
    double main_cycles = last->arguments[fx_layer_main_period(last)].cycles;
    double ahead = layer->phase * last->arguments[index].cycles / main_cycles;
    return tidy(phase) - floor(tidy(phase)) + ahead;
}

double fx_time_phase(const FxJob *job, const FxLayer *layer, int index, const FxPass *pass,
                     const FxMoment *moment)
{
    int frames = fx_time_loop_frames(job, pass);
    double start = job->start / fx_pass_seconds(&job->pass);
    if (job->step_count > 1)
        return phase_in_steps(job, layer, index,
                              start + (moment->frame + moment->shutter) / frames);

    // A start of exactly one loop is not wrapped: `--time` can then show that an effect closes.
    if (start > 1 + 1e-9)
        start = fmod(start, 1);
    start += layer->phase / layer->arguments[fx_layer_main_period(layer)].cycles;

    // Whole numbers make frames a cycle apart exactly alike, however long the loop is.
    int cycles = layer->arguments[index].cycles, repeats = MAX(layer->repeats, 1);
    int64_t step = (int64_t)moment->frame * cycles * repeats % frames;
    return start * cycles + ((double)step / repeats + moment->shutter * cycles) / frames;
}

bool fx_time_is_periodic(const FxJob *job)
{
    for (int index = 0; index < job->layer_count; index++)
        if (fx_time_change(job, index) > FX_PERIODIC)
            return false;
    return true;
}

int fx_time_repeats(const FxJob *job)
{
    if (!fx_time_is_periodic(job))
        return 1;
    int64_t repeats = 0;
    for (int index = 0; index < job->layer_count; index++) {
        const FxLayer *layer = &job->layers[index];
        for (int i = 0; i < layer->param_count; i++)
            if (layer->params[i].type == FX_PARAM_PERIOD)
                repeats =
                    av_gcd(repeats, (int64_t)layer->arguments[i].cycles * MAX(layer->repeats, 1));
    }
    return job->leads_into_loop ? repeats > 0 : (int)repeats;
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

static void quicken(FxPace *fastest, const FxLayer *layer)
{
    for (int i = 0; i < layer->param_count; i++) {
        if (layer->params[i].type != FX_PARAM_PERIOD)
            continue;
        int beats = layer->arguments[i].cycles * beats_in_cycle(layer, &layer->params[i]);
        if (beats > fastest->beats)
            *fastest = (FxPace){.beats = beats, .subject = layer->subject};
    }
}

FxPace fx_time_fastest(const FxJob *job)
{
    FxPace fastest = {0};
    for (const FxStep *step = job->steps; step < job->steps + job->step_count; step++) {
        for (int i = 0; i < job->layer_count; i++)
            quicken(&fastest, step->layers[i]);
        // Two steps make a beat, so that each gets a frame.
        double seconds = job->step_count > 1 ? step->hold + step->move : 0;
        double beats = seconds > 0 ? (tidy(fx_pass_seconds(&job->pass) / seconds) - 1) / 2 : 0;
        if ((int)MIN(beats, FX_MAX_FRAMES) > fastest.beats)
            fastest = (FxPace){.beats = (int)MIN(beats, FX_MAX_FRAMES), .subject = "a step"};
    }
    return fastest;
}
