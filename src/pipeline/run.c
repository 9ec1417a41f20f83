#include "pipeline/run.h"

#include "base/file.h"
#include "pipeline/pass.h"

#include <string.h>

void fx_worker_clear(FxWorker *worker)
{
    g_clear_pointer(&worker->context, fx_context_destroy);
    g_clear_pointer(&worker->device, g_free);
}

bool fx_worker_start(FxWorker *worker, const char *device, GError **error)
{
    if (g_strcmp0(worker->device, device) == 0)
        return true;
    fx_worker_clear(worker);
    worker->context = fx_context_create(device, error);
    worker->device = worker->context ? g_strdup(device) : NULL;
    return worker->context != NULL;
}

static bool start_context(FxPlan *plan, FxWorker *worker, GError **error)
{
    gint64 clock = g_get_monotonic_time();
    if (!fx_worker_start(worker, plan->options.device, error))
        return false;
    plan->setup_seconds += fx_lap(&clock);
    g_free(plan->renderer);
    plan->renderer = g_strdup(fx_context_renderer(worker->context));
    return true;
}

// Outputs with the same size and rate are drawn together.
static bool run_passes(FxPlan *plan, FxContext *context, GError **error)
{
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    for (guint i = 0; i < plan->outputs->len; i++) {
        FxOutput *output = fx_plan_output(plan, i);
        if (output->outcome != FX_WRITTEN)
            continue;
        if (!output->format->kind->write)
            g_ptr_array_add(left, output);
        else if (!output->format->kind->write(plan, context, output, error))
            return false;
    }
    while (left->len > 0) {
        FxPass pass = ((FxOutput *)left->pdata[0])->pass;
        g_autoptr(GPtrArray) together = g_ptr_array_new();
        for (guint i = 0; i < left->len;) {
            if (memcmp(&((FxOutput *)left->pdata[i])->pass, &pass, sizeof pass) == 0)
                g_ptr_array_add(together, g_ptr_array_steal_index(left, i));
            else
                i++;
        }
        if (!fx_pass_run(plan, context, (FxOutput **)together->pdata, (int)together->len, error))
            return false;
    }
    return true;
}

static bool write_outputs(FxPlan *plan, FxWorker *worker, GError **error)
{
    bool needs_frames = false;
    for (guint i = 0; i < plan->outputs->len; i++) {
        const FxOutput *output = fx_plan_output(plan, i);
        needs_frames |= output->outcome == FX_WRITTEN && output->clip.frames > 0;
    }
    if (needs_frames && !start_context(plan, worker, error))
        return false;
    for (guint i = 0; i < plan->outputs->len; i++) {
        FxOutput *output = fx_plan_output(plan, i);
        // The plan has let through only those missing folders that are to be made.
        if (!fx_path_make_folder(output->path, error))
            return false;
        if (output->format->kind->begin)
            output->format->kind->begin(plan, output);
    }
    return run_passes(plan, worker->context, error);
}

static bool may_retry_in_software(const FxPlan *plan, const FxWorker *worker)
{
    if (!plan->drawing_failed || !g_str_equal(plan->options.device, "auto") ||
        fx_context_is_software(worker->context))
        return false;
    for (guint i = 0; i < plan->outputs->len; i++) {
        const FxOutput *output = fx_plan_output(plan, i);
        if (output->bytes > 0 && !fx_sink_temporary(output->sinks->pdata[0]))
            return false; // frames have gone down a pipe
    }
    return true;
}

static bool write_on_any_device(FxPlan *plan, FxWorker *worker, GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (write_outputs(plan, worker, &failure))
        return true;
    if (!may_retry_in_software(plan, worker)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return false;
    }
    fx_notes_add(plan->notes, "drawn in software, since the GPU failed (%s): %s", plan->renderer,
                 failure->message);
    plan->options.device = "software";
    return write_outputs(plan, worker, error);
}

bool fx_plan_write(FxPlan *plan, FxWorker *worker, GError **error)
{
    if (!write_on_any_device(plan, worker, error))
        return false;
    for (guint i = 0, count = plan->outputs->len; i < count; i++) {
        FxOutput *output = fx_plan_output(plan, i);
        const FxKind *kind = output->format->kind;
        bool is_pending = output->outcome == FX_WRITTEN;
        if (is_pending && kind->finish && !kind->finish(plan, worker->context, output, error))
            return false;
    }
    return true;
}

static bool commit_outputs(FxPlan *plan, bool streams, GError **error)
{
    for (guint i = 0; i < plan->outputs->len; i++) {
        FxOutput *output = fx_plan_output(plan, i);
        if (!output->is_part && fx_path_is_stream(output->path) == streams &&
            !fx_sinks_commit(output->sinks, error))
            return false;
    }
    return true;
}

bool fx_plan_commit(FxPlan *plan, GError **error)
{
    // Someone may have saved a file there while the frames were drawn.
    for (guint i = 0; i < plan->outputs->len; i++) {
        const FxOutput *output = fx_plan_output(plan, i);
        if (output->sinks->len > 0 && !output->is_part && !fx_plan_protect(plan, output, error))
            return false;
    }
    // Streams go first: writing to one can still fail, where a rename hardly can.
    return commit_outputs(plan, true, error) && commit_outputs(plan, false, error);
}
