#include "pipeline/run.h"

#include "output/codec.h"
#include "output/protect.h"
#include "pipeline/budget.h"
#include "pipeline/compare.h"
#include "pipeline/heading.h"
#include "pipeline/pass.h"

#include <errno.h>
#include <string.h>

void fx_worker_clear(FxWorker *worker)
{
    g_clear_pointer(&worker->context, fx_context_destroy);
    g_clear_pointer(&worker->device, g_free);
}

static bool start_context(FxPlan *plan, FxWorker *worker, GError **error)
{
    gint64 clock = g_get_monotonic_time();
    if (g_strcmp0(worker->device, plan->options.device) != 0) {
        fx_worker_clear(worker);
        worker->context = fx_context_create(plan->options.device, error);
        if (!worker->context)
            return false;
        worker->device = g_strdup(plan->options.device);
    }
    plan->setup_seconds += fx_lap(&clock);
    plan->renderer = g_strdup(fx_context_renderer(worker->context));
    return true;
}

static bool make_folder_for(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_mkdir_with_parents(folder, 0777) == 0 ||
           fx_fail(error, "cannot make the folder '%s': %s", folder, g_strerror(errno));
}

static bool prepare(FxPlan *plan, FxWorker *worker, GError **error)
{
    for (FxOutput *output = plan->outputs; output < plan->outputs + plan->count; output++) {
        if (output->clip.frames > 0 && !plan->renderer && !start_context(plan, worker, error))
            return false;
        // The plan has let through only those missing folders that are to be made.
        if (!make_folder_for(output->path, error))
            return false;
        if (output->clip.format->holds == FX_HOLDS_HASHES)
            output->clip.text = output->text =
                fx_heading_create(plan->job, output->path, plan->renderer);
    }
    return true;
}

// Outputs with the same size and rate are drawn together.
static bool run_passes(FxPlan *plan, FxContext *context, GError **error)
{
    g_autofree bool *done = g_new0(bool, plan->count);
    g_autofree FxOutput **together = g_new(FxOutput *, plan->count);
    for (int first = 0; first < plan->count; first++) {
        int count = 0;
        for (int i = first; i < plan->count; i++) {
            if (!done[i] &&
                memcmp(&plan->outputs[i].pass, &plan->outputs[first].pass, sizeof(FxPass)) == 0) {
                together[count++] = &plan->outputs[i];
                done[i] = true;
            }
        }
        if (count > 0 && !fx_pass_run(plan, context, together, count, error))
            return false;
    }
    return true;
}

static bool commit(FxOutput *output, GError **error)
{
    for (guint i = 0; i < output->sinks->len; i++)
        if (!fx_sink_commit(output->sinks->pdata[i], error))
            return false;
    g_ptr_array_set_size(output->sinks, 0);
    return true;
}

static bool save_frame(FxPlan *plan, FxContext *context, FxOutput *manifest, int index,
                       GError **error)
{
    g_autofree char *name = g_path_get_basename(manifest->path);
    g_strdelimit(name, "%", '_');
    g_autofree char *path =
        g_strdup_printf("%s/%s-%04d.png", plan->options.save_frames, name, index);
    g_auto(FxOutput) still = fx_output_create(plan->job, fx_format_choose("png", path, NULL), path);
    still.first_frame = index;
    fx_notes_add(manifest->notes, "frame %d as it is now: %s", index, path);
    return (plan->options.force || fx_protect_check(path, error)) && make_folder_for(path, error) &&
           fx_pass_run(plan, context, (FxOutput *[]){&still}, 1, error) && commit(&still, error);
}

static bool check_manifest(FxPlan *plan, FxContext *context, FxOutput *output, GError **error)
{
    FxComparison found;
    if (!fx_compare(output->path, fx_sink_temporary(output->sinks->pdata[0]), plan->options.exact,
                    &found, output->notes, error))
        return false;
    for (int i = 0; plan->options.save_frames && i < found.frame_count; i++)
        if (!save_frame(plan, context, output, found.frames[i], error))
            return false;
    bool rewrite = plan->options.update && (found.outcome == FX_DIFFERENT || found.request_changed);
    output->outcome = rewrite ? FX_UPDATED : found.outcome;
    if (!rewrite)
        g_ptr_array_set_size(output->sinks, 0);
    return true;
}

static void note_padding(FxOutput *output)
{
    FxSize size = output->clip.size, padded = fx_codec_pad(output->clip.codec, size);
    if (padded.width != size.width || padded.height != size.height)
        fx_notes_add(output->notes, "padded from %dx%d to %dx%d by repeating the edge, as %s needs",
                     size.width, size.height, padded.width, padded.height,
                     output->clip.codec->name);
    output->clip.size = padded;
}

bool fx_plan_run(FxPlan *plan, FxWorker *worker, GError **error)
{
    if (!prepare(plan, worker, error) || !run_passes(plan, worker->context, error))
        return false;
    for (FxOutput *output = plan->outputs; output < plan->outputs + plan->count; output++) {
        if (!fx_budget_fit(plan, worker->context, output, error) ||
            (output->compared && !check_manifest(plan, worker->context, output, error)))
            return false;
        note_padding(output);
    }
    // Streams go first: writing to one can still fail, where a rename hardly can.
    for (int files = 0; files <= 1; files++)
        for (FxOutput *output = plan->outputs; output < plan->outputs + plan->count; output++)
            if (fx_path_is_stream(output->path) != files && !commit(output, error))
                return false;
    return true;
}
