// Every sacrifice lies on one scale, in the order in which a viewer would rather make them. A cut
// of x is expected to leave e^-x of the bytes, and each attempt corrects that estimate.
#include "pipeline/budget.h"

#include "pipeline/loop.h"
#include "pipeline/pass.h"
#include "scene/timeline.h"

#include <math.h>

enum { MOST_ATTEMPTS = 10 };
static const double least_share = 0.7, aimed_share = 0.87; // of the budget

typedef enum { LOSS, RATE, SIDE, MEASURES } Measure;

// A little of each is hardly seen, and a lot of any one is.
static const struct {
    Measure measure;
    double down_to; // a loss, frames a second, or pixels along the shorter side
} sacrifices[] = {{LOSS, 0.6},  {RATE, 20}, {SIDE, 720}, {RATE, 15},
                  {LOSS, 0.75}, {RATE, 10}, {SIDE, 48},  {LOSS, 1}};

// Each measure as the cut that it has had.
typedef struct {
    double cuts[MEASURES];
} Spending;

typedef struct {
    FxPlan *plan;
    FxOutput *output;
    FxPass full;
    int repeats;             // the file holds one in this many of the pass's frames
    int least_frames;        // that the pass's motions need
    double powers[MEASURES]; // bytes go as e^-(power * loss), and as these powers of the others
} Fitting;

typedef struct {
    double cut, log_bytes;
} Point;

static double cut_for(const Fitting *fitting, Measure measure, double down_to)
{
    FxPass full = fitting->full;
    double amount = down_to;
    if (measure == RATE)
        amount = log(full.frames / MAX(down_to * fx_pass_seconds(&full), fitting->least_frames));
    else if (measure == SIDE)
        amount = log(MIN(full.size.width, full.size.height) / down_to);
    return fitting->powers[measure] * MAX(amount, 0);
}

// Returns how much of `cut` there was to be had.
static double spend(const Fitting *fitting, double cut, Spending *spending)
{
    *spending = (Spending){0};
    double spent = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(sacrifices); i++) {
        Measure measure = sacrifices[i].measure;
        double room = cut_for(fitting, measure, sacrifices[i].down_to) - spending->cuts[measure];
        double taken = CLAMP(cut - spent, 0, MAX(room, 0));
        spending->cuts[measure] += taken;
        spent += taken;
    }
    return spent;
}

// Long cycles keep a whole number of frames each, so that they are still drawn only once.
static int choose_frames(const Fitting *fitting, double cut)
{
    enum { LONG_CYCLE = 30 };
    int cycle = fx_time_cycle_frames(fitting->plan->job, &fitting->full);
    int unit = cycle >= LONG_CYCLE || fitting->repeats > 1 ? fitting->full.frames / cycle : 1;
    double frames = fitting->full.frames * exp(-cut / fitting->powers[RATE]);
    int least = (MIN(fitting->least_frames, fitting->full.frames) + unit - 1) / unit;
    return MAX(MAX(least, 1), (int)lround(frames / unit)) * unit;
}

static bool attempt_cut(const Fitting *fitting, FxContext *context, double cut, GError **error)
{
    FxOutput *output = fitting->output;
    const FxJob *job = fitting->plan->job;
    Spending spending;
    spend(fitting, cut, &spending);
    FxSize size = fitting->full.size;
    if (spending.cuts[SIDE] > 1e-9)
        size = fx_size_scale(size, exp(-spending.cuts[SIDE] / fitting->powers[SIDE]));
    int frames = choose_frames(fitting, spending.cuts[RATE]);
    output->clip.loss = spending.cuts[LOSS] > 0 ? spending.cuts[LOSS] / fitting->powers[LOSS] : 0;
    fx_output_set_pass(output, job, size, frames, frames / fitting->repeats * job->delivery.repeat);
    return fx_pass_run(fitting->plan, context, &output, 1, error);
}

// Between the nearest attempts on each side, or else onward from the last two.
static double next_cut(Point earlier, Point over, const Point *under, double log_target)
{
    if (under) {
        double share = (over.log_bytes - log_target) / (over.log_bytes - under->log_bytes);
        return over.cut + (under->cut - over.cut) * CLAMP(share, 0.1, 0.9);
    }
    double slope = over.cut > earlier.cut
                       ? (earlier.log_bytes - over.log_bytes) / (over.cut - earlier.cut)
                       : 1;
    return over.cut + (over.log_bytes - log_target) / CLAMP((slope + 1) / 2, 0.5, 2);
}

// Leaves the output as the best attempt that fits, or else as the smallest.
static bool search(const Fitting *fitting, FxContext *context, int64_t budget, GError **error)
{
    FxOutput *output = fitting->output;
    double deepest = spend(fitting, INFINITY, &(Spending){0});
    Point earlier = {.log_bytes = log((double)output->bytes)}, over = earlier, under = {0};
    FxOutput best = *output;
    g_autoptr(GPtrArray) best_sinks =
        g_ptr_array_new_with_free_func((GDestroyNotify)fx_sink_destroy);
    for (int attempt = 1; attempt <= MOST_ATTEMPTS && over.cut < deepest; attempt++) {
        bool has_fitted = best.bytes <= budget;
        double cut =
            next_cut(earlier, over, has_fitted ? &under : NULL, log(aimed_share * (double)budget));
        cut = attempt == MOST_ATTEMPTS && !has_fitted ? deepest : MIN(cut, deepest);
        if (!attempt_cut(fitting, context, cut, error))
            return false;
        Point point = {.cut = cut, .log_bytes = log((double)output->bytes)};
        if (output->bytes <= budget || output->bytes < best.bytes) {
            best = *output;
            output->sinks = best_sinks;
            best_sinks = best.sinks;
        }
        if (output->bytes > budget) {
            earlier = over;
            over = point;
        } else if ((double)output->bytes >= least_share * (double)budget) {
            break;
        } else {
            under = point;
        }
    }
    g_ptr_array_unref(output->sinks);
    best.sinks = g_steal_pointer(&best_sinks);
    best.writing_seconds = output->writing_seconds;
    *output = best;
    return true;
}

static void note_sacrifices(const Fitting *fitting, const char *budget)
{
    FxOutput *output = fitting->output;
    g_autoptr(GString) given_up = g_string_new(NULL);
    if (output->clip.loss > 0)
        g_string_append_printf(given_up, ", fidelity lowered %.0f%% of the way",
                               100 * output->clip.loss);
    if (output->pass.frames != fitting->full.frames)
        g_string_append_printf(given_up, ", %.4g fps", av_q2d(output->pass.rate));
    if (output->pass.size.width != fitting->full.size.width)
        g_string_append_printf(given_up, ", %dx%d", output->pass.size.width,
                               output->pass.size.height);
    fx_notes_add(output->clip.notes, "to fit in %s%s", budget, given_up->str);
    fx_loop_note_shortening(output, fitting->plan->job);
}

static int64_t find_budget(const FxOutput *output, const FxDelivery *delivery)
{
    int64_t budget = delivery->max_bytes ? delivery->max_bytes : INT64_MAX;
    double seconds = fx_output_frames(output) / av_q2d(output->pass.rate);
    if (output->codec && delivery->max_bitrate)
        budget = MIN(budget, (int64_t)((double)delivery->max_bitrate / 8 * seconds));
    return budget;
}

bool fx_budget_fit(FxPlan *plan, FxContext *context, FxOutput *output, GError **error)
{
    const FxJob *job = plan->job;
    int64_t allowed = find_budget(output, &job->delivery);
    int64_t budget = MAX(1, allowed - output->packaging_bytes);
    if (output->bytes <= budget)
        return true;
    g_autofree char *budget_text = g_format_size(allowed);
    if (!output->format->lossy)
        return fx_fail(error,
                       "'%s' would be %" PRId64 " bytes, over the budget of %s; only GIF, "
                       "WebP and video can be made to fit",
                       output->path, output->bytes, budget_text);

    // With prediction, fewer frames save less, since each is harder to predict.
    bool predicted = output->codec && output->codec->lossy_steps;
    Fitting fitting = {.plan = plan,
                       .output = output,
                       .full = output->pass,
                       .repeats =
                           output->pass.frames * job->delivery.repeat / fx_output_frames(output),
                       .least_frames = FX_FRAMES_IN_BEAT * fx_time_fastest(job).beats,
                       .powers = {[LOSS] = output->codec ? 1.7 * predicted : 1,
                                  [RATE] = predicted ? 0.6 : 0.85,
                                  [SIDE] = 1.3}};

    // An image starts again with no pause, so no viewer can tell if it holds a cycle only once.
    int repeats = output->pass.frames / fx_time_cycle_frames(job, &output->pass);
    if (!output->codec && !job->has_duration && output->clip.loops && repeats > fitting.repeats) {
        fitting.repeats = repeats;
        if (!attempt_cut(&fitting, context, 0, error))
            return false;
    }
    if (output->bytes > budget && !search(&fitting, context, budget, error))
        return false;
    if (output->bytes > budget)
        return fx_fail(error,
                       "'%s' cannot fit in %s; the smallest size reached was %" PRId64
                       " bytes. Allow more, or shorten the loop",
                       output->path, budget_text, output->bytes + output->packaging_bytes);
    note_sacrifices(&fitting, budget_text);
    return true;
}
