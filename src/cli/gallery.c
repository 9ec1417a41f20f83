// `fxrender gallery`: every built-in effect, as a live page or as one labelled scene.
#include "cli/commands.h"
#include "cli/report.h"
#include "export/export.h"
#include "output/protect.h"
#include "scene/resolve.h"

#include <string.h>

enum { COLUMNS = 5, CELL_WIDTH = 384, CELL_HEIGHT = 256, MARGIN = 12, LABEL_HEIGHT = 24 };

static bool write_page(const FxArguments *arguments, const char *path, GError **error)
{
    g_autoptr(FxAssets) assets = fx_assets_create();
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func((GDestroyNotify)fx_job_destroy);
    g_auto(GStrv) effects = fx_effect_list();
    for (GStrv name = effects; *name; name++) {
        g_autoptr(FxRequest) request = fx_arguments_request(arguments, *name);
        g_autoptr(FxJob) job = fx_job_resolve(request, assets, error);
        if (!job || !fx_export_check(job, "html", error))
            return false;
        g_ptr_array_add(jobs, g_steal_pointer(&job));
    }
    if (!fx_sink_check(path, error) || !(arguments->options.force || fx_protect_check(path, error)))
        return false;
    g_autofree char *page =
        fx_export_page((const FxJob *const *)jobs->pdata, (int)jobs->len, FX_MAKERS_MARK);
    g_autoptr(FxSink) sink = fx_sink_open(path, false, error);
    if (!sink || !fx_sink_write(sink, page, strlen(page), error) || !fx_sink_commit(sink, error))
        return false;
    fx_report_line("%s: %u effects, %zu bytes", path, jobs->len, strlen(page));
    return true;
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
    if (g_str_equal(format->name, "html"))
        return write_page(arguments, path, error) ? 0 : FX_ERROR_RUN;
    if (format->text) {
        fx_refuse(error, "a gallery is a page (.html), a picture or a loop, not %s", format->name);
        return FX_ERROR_INPUT;
    }
    fx_job_destroy(job);
    job = fx_job_resolve(request, assets, error);
    g_auto(FxWorker) worker = {0};
    return job ? fx_render_job(job, arguments->words, arguments, &worker, error) : FX_ERROR_INPUT;
}
