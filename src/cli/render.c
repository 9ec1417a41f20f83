// `fxrender SOURCE OUTPUT...`, and `fxrender verify`, which is a render whose request is stored.
#include "cli/commands.h"
#include "cli/report.h"
#include "manifest/heading.h"
#include "pipeline/pass.h"
#include "scene/resolve.h"

FxRunOptions fx_run_options(const FxArguments *arguments)
{
    const FxOptions *options = &arguments->options;
    return (FxRunOptions){.force = options->force,
                          .update = options->update,
                          .exact = options->exact,
                          .device = options->device,
                          .save_frames = options->save_frames,
                          .progress = fx_report_progress};
}

int fx_render_job(const FxJob *job, const GPtrArray *collection, const GPtrArray *outputs,
                  const FxArguments *arguments, FxWorker *worker, GError **error)
{
    gint64 clock = g_get_monotonic_time();
    FxRunOptions options = fx_run_options(arguments);
    g_auto(FxClaims) claims = fx_claims_create();
    g_autoptr(FxPlan) plan = fx_plan_create(job, collection, outputs, &options, &claims, error);
    if (!plan || !fx_plan_write(plan, worker, error) || !fx_plan_commit(plan, error))
        return FX_ERROR_RUN;
    return fx_report_plan(plan, fx_lap(&clock));
}

int fx_command_render(const FxArguments *arguments, GError **error)
{
    g_autoptr(FxRequest) request = fx_arguments_request(arguments, arguments->words->pdata[0]);
    for (guint i = 1; i < arguments->words->len; i++)
        g_ptr_array_add(request->outputs, g_strdup(arguments->words->pdata[i]));
    g_autoptr(FxAssets) assets = fx_assets_create();
    g_autoptr(FxJob) job = fx_job_resolve(request, assets, error);
    g_auto(FxWorker) worker = {0};
    return job ? fx_render_job(job, NULL, request->outputs, arguments, &worker, error)
               : FX_ERROR_INPUT;
}

int fx_command_verify(const FxArguments *arguments, GError **error G_GNUC_UNUSED)
{
    g_autoptr(FxAssets) assets = fx_assets_create();
    g_auto(FxWorker) worker = {0};
    int worst = 0;
    for (guint i = 0; i < arguments->words->len; i++) {
        g_autoptr(GError) failure = NULL;
        g_autoptr(FxRequest) request = fx_heading_request(arguments->words->pdata[i], &failure);
        g_autoptr(FxJob) job = request ? fx_job_resolve(request, assets, &failure) : NULL;
        int status =
            job ? fx_render_job(job, NULL, request->outputs, arguments, &worker, &failure) : 0;
        worst = fx_worse_status(worst, failure ? fx_report_error(failure) : status);
    }
    return worst;
}
