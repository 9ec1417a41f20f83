// The kind of output that is text about a job, and needs no frames.
#include "export/export.h"
#include "pipeline/plan.h"

static bool plan_document(FxPlan *plan, FxOutput *output, GError **error)
{
    const GPtrArray *collection = plan->collection;
    const FxJob *const *jobs = collection ? (const FxJob *const *)collection->pdata : &plan->job;
    int count = collection ? (int)collection->len : 1;
    for (int i = 0; i < count; i++)
        if (!fx_export_check(jobs[i], output->format->name, error))
            return fx_blame(error, output->path);
    output->clip.frames = 0;
    output->clip.text = output->format->compose(jobs, count, output->clip.stamp, error);
    return output->clip.text || fx_blame(error, output->path);
}

const FxKind fx_kind_document = {.plan = plan_document, .options = ""};
