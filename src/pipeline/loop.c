// The kinds of output that are pictures: loops, stills and raw frames.
#include "pipeline/loop.h"

#include "base/file.h"
#include "output/encoder.h"
#include "pipeline/budget.h"
#include "scene/timeline.h"

#include <math.h>

bool fx_loop_is_accepted(const FxDelivery *delivery, const char *format, const char *codec)
{
    g_autofree char *list =
        delivery->accept ? g_strdelimit(g_strdup(delivery->accept), ",", ' ') : NULL;
    g_autofree char *with_codec = g_strconcat(format, ":", codec, NULL);
    return !list || fx_word_in(format, list) || fx_word_in(with_codec, list);
}

static bool check_accepted(const FxOutput *output, const FxDelivery *delivery, GError **error)
{
    const char *codec = output->codec ? output->codec->name : NULL;
    if (fx_loop_is_accepted(delivery, output->format->name, codec))
        return true;
    g_autofree char *list = g_strdelimit(g_strdup(delivery->accept), ",", ' ');
    return fx_refuse(error, "the destination does not play %s%s%s; use one of: %s",
                     output->format->name, codec ? ":" : "", codec ? codec : "", list);
}

static bool check_alpha(const FxOutput *output, GError **error)
{
    const FxFormat *format = output->format;
    if (output->codec &&
        (format->alpha == FX_ALPHA_NONE || output->codec->with_alpha == AV_PIX_FMT_NONE))
        return fx_refuse(error,
                         "%s with %s cannot be transparent; use .webm (VP9), .mov (ProRes), "
                         ".mkv, .webp, .apng, .png, or .gif with --matte",
                         format->name, output->codec->name);
    if (format->alpha == FX_ALPHA_ONE_BIT && output->clip.matte.a == 0)
        return fx_refuse(error, "a transparent GIF blends its soft edges into the slide's colour; "
                                "name it, as in --matte white, or use a theme");
    return true;
}

bool fx_loop_choose_encoding(FxOutput *output, const FxDelivery *delivery, GError **error)
{
    const FxFormat *format = output->format;
    if (format->codecs) {
        output->codec = fx_codec_choose(format->name, format->codecs, delivery->codec, error);
        if (!output->codec)
            return false;
        output->clip.encoder = output->codec->encoder;
    }
    if (output->clip.encoder && !fx_encoder_check(output->clip.encoder, error))
        return false;
    if (!check_accepted(output, delivery, error))
        return false;
    return !output->clip.transparent || check_alpha(output, error);
}

static bool limit_size(FxOutput *output, const FxDelivery *delivery, FxSize *size, GError **error)
{
    FxSize room = delivery->max_dimensions, least = delivery->min_dimensions;
    double shrink = MIN((double)room.width / size->width, (double)room.height / size->height);
    if (room.width && shrink < 1) {
        *size = fx_size_scale(*size, shrink);
        fx_notes_add(output->clip.notes, "scaled down to fit in %dx%d", room.width, room.height);
    }
    double grow = MAX((double)least.width / size->width, (double)least.height / size->height);
    if (!output->codec || grow <= 1)
        return true;
    *size = (FxSize){(int)ceil(size->width * grow / 2 - 1e-6) * 2,
                     (int)ceil(size->height * grow / 2 - 1e-6) * 2};
    room = room.width ? room : (FxSize){FX_MAX_SIDE, FX_MAX_SIDE};
    if (size->width > room.width || size->height > room.height)
        return fx_refuse(error, "no video of this shape is at least %dx%d and at most %dx%d",
                         least.width, least.height, room.width, room.height);
    fx_notes_add(output->clip.notes, "scaled up to the least that the destination plays, %dx%d",
                 least.width, least.height);
    return true;
}

static bool is_aliased(FxPace pace, int frames)
{
    return frames <= 2 * pace.beats;
}

static void note_aliasing(FxOutput *output, const FxJob *job)
{
    FxPace pace = fx_time_fastest(job);
    if (output->pass.frames > 1 && is_aliased(pace, output->pass.frames))
        fx_notes_add(output->clip.notes,
                     "at %.4g fps, %s moves too fast to follow, and may seem to stand still or run "
                     "backwards; use --fps %.0f or more, or a longer --period",
                     av_q2d(output->pass.rate), pace.subject,
                     ceil(FX_FRAMES_IN_BEAT * pace.beats / fx_pass_seconds(&job->pass) - 1e-6));
}

void fx_loop_note_shortening(FxOutput *output, const FxJob *job)
{
    if (fx_output_frames(output) < output->pass.frames * job->delivery.repeat)
        fx_notes_add(output->clip.notes, "holds only %.4g s, after which the picture repeats",
                     fx_output_frames(output) / av_q2d(output->pass.rate));
}

// The most frames that the loop can have at the rates that the format and the destination allow.
static int limit_rate(const FxOutput *output, const FxJob *job, const FxDelivery *delivery)
{
    double seconds = fx_pass_seconds(&job->pass), most = job->pass.frames;
    if (output->format->max_fps)
        most = MIN(most, seconds * output->format->max_fps);
    if (delivery->max_rate.num)
        most = MIN(most, seconds * av_q2d(delivery->max_rate));
    return MAX(1, (int)(most + 1e-6));
}

// A limit on frames lowers the rate, unless that would spoil a motion and the loop can be cut down
// to one of its repeats instead.
static bool limit_frames(FxOutput *output, const FxJob *job, const FxDelivery *delivery,
                         FxSize size, GError **error)
{
    int allowed = delivery->max_frames ? delivery->max_frames / delivery->repeat : INT_MAX;
    if (allowed < 1)
        return fx_refuse(error, "%d repeats do not fit in %d frames", delivery->repeat,
                         delivery->max_frames);
    FxPace pace = fx_time_fastest(job);
    int at_rate = limit_rate(output, job, delivery), repeats = 1;
    if (allowed < MIN(at_rate, FX_FRAMES_IN_BEAT * pace.beats))
        repeats = CLAMP(fx_time_repeats(job), 1, at_rate);
    int held = MIN(allowed, at_rate / repeats), frames = held * repeats;
    double seconds = fx_pass_seconds(&job->pass);
    if (is_aliased(pace, frames) && !is_aliased(pace, job->pass.frames))
        return fx_refuse(error,
                         "the limit leaves %.4g fps, at which %s would stand still or run "
                         "backwards; it needs more than %.4g fps, or a longer --period",
                         frames / seconds, pace.subject, 2 * pace.beats / seconds);

    fx_output_set_pass(output, job, size, frames, held * delivery->repeat);
    bool by_format = frames == (int)(seconds * output->format->max_fps + 1e-6);
    if (frames < job->pass.frames)
        fx_notes_add(output->clip.notes, "rendered at %.4g fps, the most that %s allows",
                     frames / seconds, by_format ? output->format->name : "the destination");
    fx_loop_note_shortening(output, job);
    return true;
}

bool fx_loop_plan(FxOutput *output, const FxJob *job, const FxDelivery *delivery, GError **error)
{
    FxSize size = job->pass.size;
    if (!fx_loop_choose_encoding(output, delivery, error) ||
        !limit_size(output, delivery, &size, error) ||
        !limit_frames(output, job, delivery, size, error))
        return fx_blame(error, output->path);
    note_aliasing(output, job);
    return true;
}

static bool plan_loop(FxPlan *plan, FxOutput *output, GError **error)
{
    return fx_loop_plan(output, plan->job, &plan->job->delivery, error);
}

static bool finish_loop(FxPlan *plan, FxContext *context, FxOutput *output, GError **error)
{
    if (!fx_budget_fit(plan, context, output, error))
        return false;
    FxSize size = output->clip.size, padded = fx_codec_pad(output->codec, size);
    if (padded.width != size.width || padded.height != size.height)
        fx_notes_add(output->clip.notes,
                     "padded from %dx%d to %dx%d by repeating the edge, as %s needs", size.width,
                     size.height, padded.width, padded.height, output->codec->name);
    output->clip.size = padded;
    return true;
}

const FxKind fx_kind_loop = {
    .plan = plan_loop,
    .finish = finish_loop,
    .options = "quality repeat max-size max-bitrate max-fps max-frames max-dimensions "
               "min-dimensions"};

static bool plan_still(FxPlan *plan, FxOutput *output, GError **error)
{
    if (!fx_loop_choose_encoding(output, &plan->job->delivery, error) ||
        !limit_size(output, &plan->job->delivery, &output->pass.size, error))
        return fx_blame(error, output->path);
    output->clip.size = output->pass.size;
    if (output->numbered)
        note_aliasing(output, plan->job);
    else
        output->clip.frames = 1;
    return true;
}

const FxKind fx_kind_still = {
    .plan = plan_still, .finish = fx_budget_fit, .options = "quality max-size max-dimensions"};

// Raw frames are the reference for the others, so they are never scaled or thinned.
static bool plan_raw(FxPlan *plan, FxOutput *output, GError **error G_GNUC_UNUSED)
{
    note_aliasing(output, plan->job);
    return true;
}

const FxKind fx_kind_raw = {.plan = plan_raw, .options = "repeat"};
