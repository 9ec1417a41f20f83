// Every sacrifice lies on one scale: fidelity first, then frame rate, then dimensions. A cut of x
// is expected to leave e^-x of the bytes, and each attempt corrects that estimate.
#include "pipeline/budget.h"

#include "output/codec.h"
#include "pipeline/pass.h"

#include <math.h>

enum { MOST_ATTEMPTS = 10, LOWEST_FPS = 10, SHORTEST_SIDE = 48 };
static const double least_share = 0.7, aimed_share = 0.87; // of the budget

typedef struct {
    double fidelity, rate, dimensions; // the cut that each stage spans
    double rate_power, side_power;     // bytes go as these powers of the rate and of a side
} Scale;

typedef struct {
    double cut, log_bytes;
} Point;

static Scale measure_scale(const FxOutput *output)
{
    const FxCodec *codec = output->clip.codec;
    bool predicted = codec && codec->coarsest; // fewer frames are then harder to predict
    Scale scale = {.fidelity = predicted ? 1.7
                               : codec   ? 0
                                         : 1,
                   .rate_power = predicted ? 0.6 : 0.85,
                   .side_power = 1.3};
    FxSize size = output->pass.size;
    scale.rate = scale.rate_power * MAX(0, log(av_q2d(output->pass.rate) / LOWEST_FPS));
    scale.dimensions =
        scale.side_power * MAX(0, log((double)MIN(size.width, size.height) / SHORTEST_SIDE));
    return scale;
}

static FxOutput cut_down(const FxOutput *full, const FxJob *job, const Scale *scale, double cut)
{
    FxOutput output = fx_output_create(job, full->clip.format, full->path);
    output.clip.codec = full->clip.codec;
    output.clip.squeeze = scale->fidelity > 0 ? MIN(cut / scale->fidelity, 1) : 0;
    double rate_cut = CLAMP(cut - scale->fidelity, 0, scale->rate);
    double size_cut = cut - scale->fidelity - rate_cut;

    // Long cycles keep a whole number of frames each, so that they are still drawn only once.
    int cycle = fx_job_cycle_frames(job, &full->pass);
    int unit = cycle >= 3 * LOWEST_FPS ? full->pass.frames / cycle : 1;
    double frames = full->pass.frames * exp(-rate_cut / scale->rate_power);
    FxSize size = full->pass.size;
    if (size_cut > 1e-9)
        size = fx_size_scale(size, exp(-size_cut / scale->side_power));
    fx_output_set_pass(&output, job, size, MAX(1, (int)lround(frames / unit)) * unit);
    return output;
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

static void adopt(FxOutput *output, FxOutput *fitting, const char *budget)
{
    GPtrArray *notes = output->notes;
    g_autoptr(GString) given_up = g_string_new(NULL);
    if (fitting->clip.squeeze > 0)
        g_string_append_printf(given_up, ", fidelity lowered %.0f%% of the way",
                               100 * fitting->clip.squeeze);
    if (fitting->pass.frames != output->pass.frames)
        g_string_append_printf(given_up, ", %.4g fps", av_q2d(fitting->pass.rate));
    if (fitting->pass.size.width != output->pass.size.width)
        g_string_append_printf(given_up, ", %dx%d", fitting->pass.size.width,
                               fitting->pass.size.height);
    fx_notes_add(notes, "to fit in %s%s", budget, given_up->str);

    FxOutput full = *output;
    *output = *fitting;
    output->notes = notes;
    full.notes = fitting->notes;
    *fitting = full;
}

bool fx_budget_fit(FxPlan *plan, FxContext *context, FxOutput *output, GError **error)
{
    int64_t budget = plan->job->delivery.max_bytes, smallest = output->bytes;
    FxHolds holds = output->clip.format->holds;
    if (!budget || output->bytes <= budget || (holds != FX_HOLDS_LOOP && holds != FX_HOLDS_STILL))
        return true;
    g_autofree char *budget_text = g_format_size(budget);
    if (!output->clip.format->squeezable)
        return fx_fail(error,
                       "'%s' would be %" PRId64 " bytes, over the budget of %s; only GIF, "
                       "WebP and video can be made to fit",
                       output->path, smallest, budget_text);

    Scale scale = measure_scale(output);
    double deepest = scale.fidelity + scale.rate + scale.dimensions;
    Point earlier = {0, log((double)output->bytes)}, over = earlier, under = {0};
    g_auto(FxOutput) best = {0};
    for (int attempt = 1; attempt <= MOST_ATTEMPTS && over.cut < deepest; attempt++) {
        double cut =
            next_cut(earlier, over, best.sinks ? &under : NULL, log(aimed_share * (double)budget));
        cut = attempt == MOST_ATTEMPTS && !best.sinks ? deepest : MIN(cut, deepest);
        g_auto(FxOutput) trial = cut_down(output, plan->job, &scale, cut);
        if (!fx_pass_run(plan, context, (FxOutput *[]){&trial}, 1, error))
            return false;
        Point point = {cut, log((double)trial.bytes)};
        smallest = MIN(smallest, trial.bytes);
        if (trial.bytes > budget) {
            earlier = over;
            over = point;
            continue;
        }
        under = point;
        fx_output_clear(&best);
        best = trial;
        trial = (FxOutput){0};
        if ((double)best.bytes >= least_share * (double)budget)
            break;
    }
    if (!best.sinks)
        return fx_fail(error,
                       "'%s' cannot fit in %s; the smallest size reached was %" PRId64
                       " bytes. Allow more, or shorten the loop",
                       output->path, budget_text, smallest);
    adopt(output, &best, budget_text);
    return true;
}
