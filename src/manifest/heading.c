#include "manifest/heading.h"

#include "base/file.h"
#include "scene/describe.h"
#include "scene/options.h"

#include <string.h>

static const char output_prefix[] = "output ";

static void add_asked(GString *heading, const FxAsked *asked, bool is_source, const char *path)
{
    const FxOption *option = asked->parameter || is_source ? NULL : fx_option_find(asked->key);
    if (option && option->unrecorded)
        return;
    const char *kind = is_source ? "" : asked->parameter ? "set " : "option ";
    g_autofree char *name = g_strconcat(kind, asked->key, NULL);
    g_autofree char *relative = asked->path ? fx_path_relative(path, asked->path) : NULL;
    fx_heading_add(heading, name, relative ? relative : asked->value);
}

static void add_fact(void *heading, const FxFact *fact)
{
    fx_heading_add(heading, fact->name, fact->value);
}

static void add_output(GString *heading, const FxListedOutput *output, const char *path)
{
    g_autofree char *relative = fx_path_relative(path, output->path);
    g_autofree char *name = g_strconcat(output_prefix, relative, NULL);
    g_autofree char *subject = g_strdup_printf("%016" PRIx64, output->subject);
    fx_heading_add(heading, name, subject);
}

static void add_image_libraries(GString *name, const FxImage *image)
{
    if (image && !strstr(name->str, fx_image_libraries(image)))
        g_string_append_printf(name, ", %s", fx_image_libraries(image));
}

// Pictures are decoded, scaled and lettered by libraries whose versions round differently too.
static void add_renderer(GString *heading, const FxJob *job, const char *renderer)
{
    g_autoptr(GString) name = g_string_new(renderer);
    bool has_text = false;
    for (int k = 0; k < job->step_count * job->layer_count; k++) {
        const FxLayer *layer = job->steps[k / job->layer_count].layers[k % job->layer_count];
        add_image_libraries(name, layer->image);
        for (int i = 0; i < layer->param_count; i++)
            add_image_libraries(name, layer->arguments[i].image);
        has_text |= fx_layer_font_files(layer) != NULL;
    }
    if (has_text)
        g_string_append_printf(name, ", Pango %s", fx_text_library_version());
    fx_heading_add(heading, "renderer", name->str);
}

char *fx_heading_create(const FxJob *job, const char *path, const GArray *outputs,
                        const char *renderer)
{
    GString *heading = g_string_new(NULL);
    for (int i = 0; i < job->asked_count; i++)
        add_asked(heading, &job->asked[i], i == 0, path);
    for (guint i = 0; i < outputs->len; i++)
        add_output(heading, &g_array_index(outputs, FxListedOutput, i), path);
    fx_job_describe(job, path, add_fact, heading);
    fx_heading_add(heading, "fxrender", FX_VERSION);
    add_renderer(heading, job, renderer);
    return g_string_free(heading, FALSE);
}

bool fx_heading_is_request(const char *name)
{
    return g_str_equal(name, "source") || g_str_has_prefix(name, "option ") ||
           g_str_has_prefix(name, "set ") || g_str_has_prefix(name, output_prefix);
}

FxRequest *fx_heading_request(const char *path, GError **error)
{
    g_autoptr(FxManifest) manifest = fx_manifest_open(path, error);
    if (!manifest)
        return NULL;
    g_autoptr(FxRequest) request = fx_request_create();
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(FxSetting));
    for (guint i = 0; i < manifest->heading->len; i++) {
        const FxManifestEntry *entry = &g_array_index(manifest->heading, FxManifestEntry, i);
        if (!fx_heading_is_request(entry->name) || g_str_has_prefix(entry->name, output_prefix))
            continue;
        g_autofree char *origin = g_strdup_printf("%s:%d", path, entry->line);
        const char *space = strchr(entry->name, ' ');
        FxSetting setting = {space ? space + 1 : entry->name, entry->value, origin, path,
                             .parameter = g_str_has_prefix(entry->name, "set ")};
        if (!fx_settings_add(space ? request->settings : sources, request->strings, setting, error))
            return NULL;
    }
    if (sources->len != 1) {
        fx_refuse(error, "%s:2: a manifest names one source", path);
        return NULL;
    }
    request->source = g_array_index(sources, FxSetting, 0);
    // Last, so that no preset can make verifying write anything else.
    FxSetting format = {"format", "fxhash", .origin = path};
    g_ptr_array_add(request->outputs, g_strdup(path));
    return fx_settings_add(request->settings, request->strings, format, error)
               ? g_steal_pointer(&request)
               : NULL;
}

static void clear_listed(gpointer output)
{
    g_free(((FxListedOutput *)output)->path);
}

GArray *fx_heading_outputs(const char *path)
{
    GArray *outputs = g_array_new(FALSE, FALSE, sizeof(FxListedOutput));
    g_array_set_clear_func(outputs, clear_listed);
    g_autoptr(FxManifest) manifest = fx_manifest_open(path, NULL);
    for (guint i = 0; manifest && i < manifest->heading->len; i++) {
        const FxManifestEntry *entry = &g_array_index(manifest->heading, FxManifestEntry, i);
        if (!g_str_has_prefix(entry->name, output_prefix))
            continue;
        FxListedOutput output = {.path = fx_path_beside(path, entry->name + strlen(output_prefix)),
                                 .subject = g_ascii_strtoull(entry->value, NULL, 16)};
        g_array_append_val(outputs, output);
    }
    return outputs;
}
