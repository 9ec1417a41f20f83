#include "foreign/play/looper.h"

#include "foreign/play/player.h"
#include "foreign/play/spool.h"
#include "gl/seam.h"
#include "scene/timeline.h"

#include <math.h>

// A fade ends the loop, so that frame 0, and so a still, is the shader itself at --time. There the
// shader dissolves into its lead-in: the frames that come before frame 0.
struct FxLooper {
    FxContext *context;
    FxStaging staging;
    FxFraming whole; // all of the image, as it is in the first step
    GPtrArray *notes;
    bool has_feedback;
    FxPlayer *player;

    int frames, fade_frames;
    bool closes;       // by itself, and so needs no fade
    FxPlayer *lead_in; // made when the fade is first reached
    double earliest;   // the lead-in stands still until this position

    // Feedback cannot run backwards, so its bounce is recorded on the way out.
    FxSpool *spool;
    FxSurface mean; // of a recorded frame's samples
};

// Each faded frame is drawn twice, so a fade is no longer than it must be to look deliberate.
static int count_fade_frames(const FxPass *pass)
{
    double loop = fx_pass_seconds(pass);
    double seconds = MIN(loop / 4, CLAMP(loop / 8, 0.5, 1));
    return MAX(1, (int)lround(seconds * av_q2d(pass->rate)));
}

FxLooper *fx_looper_create(FxContext *context, const FxStaging *staging, GPtrArray *notes,
                           GError **error)
{
    g_autoptr(FxLooper) looper = g_new0(FxLooper, 1);
    looper->context = context;
    looper->staging = *staging;
    FxSize size = staging->size;
    looper->whole = (FxFraming){.layer = staging->layer,
                                .width = size.width,
                                .height = size.height,
                                .window = {0, 0, size.width, size.height}};
    looper->notes = notes;
    looper->has_feedback = staging->layer->effect->foreign->has_feedback;
    looper->frames = fx_time_loop_frames(staging->job, staging->pass);
    looper->fade_frames = MIN(count_fade_frames(staging->pass), looper->frames - 1);
    looper->player = fx_player_create(context, staging, error);
    if (!looper->player)
        return NULL;
    if (looper->has_feedback && staging->layer->loop == FX_LOOP_BOUNCE) {
        if (staging->job->has_views ||
            fx_time_change(staging->job, staging->index) == FX_CHANGING) {
            fx_refuse(error,
                      "'%s' has feedback, so it cannot bounce while steps or a view change it; use "
                      "--loop fade",
                      staging->layer->effect->name);
            return NULL;
        }
        looper->spool = fx_spool_create(staging->size, staging->pass->frames / 2 + 1, error);
        GLenum format = fx_sample_count(staging->job) > 1 ? GL_RGBA32F : GL_RGBA8;
        if (!looper->spool || !fx_surface_init(&looper->mean, staging->size, format, NULL, error))
            return NULL;
    }
    return g_steal_pointer(&looper);
}

void fx_looper_destroy(FxLooper *looper)
{
    if (!looper)
        return;
    fx_player_destroy(looper->player);
    fx_player_destroy(looper->lead_in);
    fx_spool_destroy(looper->spool);
    fx_surface_release(&looper->mean);
    g_free(looper);
}

static FxFrame *draw_for_seam(void *subject, double position, int stride, GError **error)
{
    const FxLooper *looper = subject;
    FxSize size = looper->staging.size;
    size = (FxSize){(size.width + stride - 1) / stride, (size.height + stride - 1) / stride};
    g_auto(FxSurface) target = {0};
    FxShot shot = {.framing = &looper->whole, .position = position, .stride = stride, .weight = 1};
    if (!fx_surface_init(&target, size, GL_RGBA8, NULL, error) ||
        !fx_player_draw(looper->lead_in, shot, &target, error))
        return NULL;
    return fx_surface_read(fx_rect_whole(size));
}

static FxSeamSource seam_source(FxLooper *looper)
{
    return (FxSeamSource){.draw = draw_for_seam,
                          .subject = looper,
                          .sketch_stride = fx_seam_sketch_stride(looper->staging.size),
                          .has_feedback = looper->has_feedback};
}

static bool decide(FxLooper *looper, GError **error)
{
    const FxStaging *staging = &looper->staging;
    fx_player_catch_up(looper->lead_in, looper->player);
    FxSeamSource source = seam_source(looper);
    if (!fx_seam_closes(&source, looper->frames, &looper->closes, error))
        return false;
    const char *name = staging->layer->effect->name;
    double seconds = fx_pass_seconds(staging->pass);
    if (looper->closes)
        fx_notes_add(looper->notes, "'%s' closes by itself in %.4g s, and is left as it is", name,
                     seconds);
    else
        fx_notes_add(looper->notes,
                     "'%s' does not close in %.4g s, so its end is cross-faded into its start; "
                     "--loop has other ways",
                     name, seconds);
    return true;
}

// No browser shows a shader before time zero, so it may be anything there.
static bool prepare_fade(FxLooper *looper, GError **error)
{
    const FxStaging *staging = &looper->staging;
    looper->lead_in = fx_player_create(looper->context, staging, error);
    if (!looper->lead_in || (staging->layer->loop == FX_LOOP_AUTO && !decide(looper, error)))
        return false;
    double zero = -fx_time_clock_start(staging->job) * av_q2d(staging->pass->rate);
    bool usable = !looper->has_feedback;
    FxSeamSource source = seam_source(looper);
    if (usable && !looper->closes && zero > -looper->fade_frames - 1 &&
        !fx_seam_leads_in(&source, zero, &usable, error))
        return false;
    looper->earliest = usable ? -INFINITY : zero;
    return true;
}

static bool draw_faded(FxLooper *looper, FxShot shot, const FxSurface *target, GError **error)
{
    double to_go = looper->frames - shot.position;
    double weight = 1 - to_go / (looper->fade_frames + 1);
    if (weight > 0 && !looper->lead_in && !prepare_fade(looper, error))
        return false;
    if (!fx_player_draw(looper->player, shot, target, error))
        return false;
    if (weight <= 0 || looper->closes)
        return true;
    shot.position = MAX(-to_go, looper->earliest);
    shot.weight = (float)weight;
    return fx_player_draw(looper->lead_in, shot, target, error);
}

static bool draw_recorded(FxLooper *looper, int index, const FxSurface *target, GError **error)
{
    const FxJob *job = looper->staging.job;
    for (int frame = fx_spool_count(looper->spool); frame <= index; frame++) {
        for (int sample = 0; sample < fx_sample_count(job); sample++) {
            FxMoment moment = fx_sample_moment(job, frame, sample);
            FxShot shot = {.framing = &looper->whole,
                           .position = frame + moment.shutter,
                           .dx = moment.dx,
                           .dy = moment.dy,
                           .stride = 1,
                           .weight = 1.0F / (float)(sample + 1)};
            if (!fx_player_draw(looper->player, shot, &looper->mean, error))
                return false;
        }
        if (!fx_spool_append(looper->spool, error))
            return false;
    }
    glDisable(GL_BLEND);
    fx_surface_bind(target);
    return fx_spool_load(looper->spool, index, target, error);
}

bool fx_looper_draw(FxLooper *looper, const FxMoment *moment, const FxFraming *framing,
                    const FxSurface *target, GError **error)
{
    const FxLayer *layer = framing->layer;
    int frames = looper->frames;
    double ahead =
        layer->phase * frames + fx_time_frames_skipped(looper->staging.job, looper->staging.pass);
    if (looper->has_feedback)
        ahead = round(ahead);
    FxShot shot = {.framing = framing,
                   .position = moment->frame + moment->shutter + ahead,
                   .dx = moment->dx,
                   .dy = moment->dy,
                   .stride = 1,
                   .weight = 1};
    if (layer->loop == FX_LOOP_NONE)
        return fx_player_draw(looper->player, shot, target, error);

    shot.position = fmod(shot.position + frames, frames);
    if (layer->loop != FX_LOOP_BOUNCE)
        return draw_faded(looper, shot, target, error);
    if (looper->spool) {
        int frame = (int)shot.position;
        return draw_recorded(looper, MIN(frame, frames - frame), target, error);
    }
    shot.position = MIN(shot.position, frames - shot.position);
    return fx_player_draw(looper->player, shot, target, error);
}
