// `fxrender gallery`: every built-in effect, as a live page or as one labelled scene.
#include "cli/commands.h"
#include "pipeline/grid.h"
#include "scene/resolve.h"

static int write_page(const FxArguments *arguments, FxAssets *assets, GError **error)
{
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func((GDestroyNotify)fx_job_destroy);
    g_auto(GStrv) effects = fx_effect_list();
    for (GStrv name = effects; *name; name++) {
        g_autoptr(FxRequest) request = fx_arguments_request(arguments, *name);
        FxJob *job = fx_job_resolve(request, assets, error);
        if (!job)
            return FX_ERROR_INPUT;
        g_ptr_array_add(jobs, job);
    }
    g_auto(FxWorker) worker = {0};
    return fx_render_job(jobs->pdata[0], jobs, arguments->words, arguments, &worker, error);
}

static void append_layer(GString *yaml, const char *kind, const char *subject, FxRect box)
{
    g_string_append_printf(yaml, "- {%s: %s, box: [%d, %d, %d, %d]}\n", kind, subject, box.x, box.y,
                           box.width, box.height);
}

// An effect that would cover the whole frame has a switch `confine`, which keeps it in its box.
static char *sheet_preset(void)
{
    g_auto(GStrv) effects = fx_effect_list();
    FxGrid grid = {.count = (int)g_strv_length(effects),
                   .columns = 5,
                   .picture = {.width = 360, .height = 208},
                   .label = {.width = 360, .height = 24},
                   .margin = 12};
    FxSize size = fx_grid_size(&grid);
    GString *yaml = g_string_new(NULL);
    g_string_printf(yaml, "size: %dx%d\nduration: 4\nconfine: true\nlayers:\n", size.width,
                    size.height);
    for (int i = 0; i < grid.count; i++) {
        append_layer(yaml, "effect", effects[i], fx_grid_picture(&grid, i));
        append_layer(yaml, "text", effects[i], fx_grid_label(&grid, i));
    }
    return g_string_free(yaml, FALSE);
}

int fx_command_gallery(const FxArguments *arguments, GError **error)
{
    g_autofree char *sheet = sheet_preset();
    g_autoptr(FxRequest) request = fx_arguments_request(arguments, "gallery");
    request->preset_text = sheet;
    g_autoptr(FxAssets) assets = fx_assets_create();
    g_autoptr(FxJob) job = fx_job_outline(request, assets, error);
    const char *path = arguments->words->pdata[0];
    const FxFormat *format = job ? fx_format_choose(job->delivery.format, path, error) : NULL;
    if (!format)
        return FX_ERROR_INPUT;
    if (format->collects)
        return write_page(arguments, assets, error);
    if (format->text) {
        fx_refuse(error, "a gallery is a page (.html), a picture or a loop, not %s", format->name);
        return FX_ERROR_INPUT;
    }
    fx_job_destroy(job);
    job = fx_job_resolve(request, assets, error);
    g_auto(FxWorker) worker = {0};
    return job ? fx_render_job(job, NULL, arguments->words, arguments, &worker, error)
               : FX_ERROR_INPUT;
}
