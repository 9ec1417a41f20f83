// `fxrender gallery`: every built-in effect, as a live page or as one labelled scene.
#include "cli/commands.h"
#include "scene/resolve.h"

enum { COLUMNS = 5, CELL_WIDTH = 384, CELL_HEIGHT = 256, MARGIN = 12, LABEL_HEIGHT = 24 };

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

static char *sheet_preset(void)
{
    g_auto(GStrv) effects = fx_effect_list();
    int count = (int)g_strv_length(effects), rows = (count + COLUMNS - 1) / COLUMNS;
    GString *yaml = g_string_new(NULL);
    g_string_printf(yaml, "size: %dx%d\nspotlight.confine: true\nlayers:\n", COLUMNS * CELL_WIDTH,
                    rows * CELL_HEIGHT + MARGIN);
    for (int i = 0; i < count; i++) {
        int x = i % COLUMNS * CELL_WIDTH + MARGIN, y = i / COLUMNS * CELL_HEIGHT + MARGIN;
        int width = CELL_WIDTH - 2 * MARGIN, height = CELL_HEIGHT - 2 * MARGIN - LABEL_HEIGHT;
        g_string_append_printf(yaml, "- {effect: %s, box: [%d, %d, %d, %d]}\n", effects[i], x, y,
                               width, height);
        g_string_append_printf(yaml, "- {text: %s, box: [%d, %d, %d, %d]}\n", effects[i], x,
                               y + height + MARGIN / 2, width, LABEL_HEIGHT);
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
