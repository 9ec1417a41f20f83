#include "pipeline/heading.h"

#include "base/file.h"
#include "scene/describe.h"
#include "scene/options.h"

#include <string.h>

static void add_asked(GString *heading, const FxAsked *asked, bool is_source, const char *path)
{
    const FxOption *option = asked->parameter || is_source ? NULL : fx_option_find(asked->key);
    if (option && option->scope == FX_SCOPE_DELIVERY)
        return;
    const char *kind = is_source ? "" : asked->parameter ? "set " : "option ";
    g_autofree char *name = g_strconcat(kind, asked->key, NULL);
    g_autofree char *relative = asked->path ? fx_path_relative(path, asked->path) : NULL;
    fx_heading_add(heading, name, relative ? relative : asked->value);
}

static void add_digest(GString *heading, GHashTable *seen, const char *kind, const char *label,
                       const char *bytes, size_t size)
{
    char *name = g_strconcat(kind, " ", label, NULL);
    if (g_hash_table_add(seen, name)) {
        g_autofree char *digest = fx_heading_digest(bytes, size);
        fx_heading_add(heading, name, digest);
    }
}

static void add_file(GString *heading, GHashTable *seen, const char *kind, const char *label,
                     const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (file && g_mapped_file_get_length(file) > 0)
        add_digest(heading, seen, kind, label, g_mapped_file_get_contents(file),
                   g_mapped_file_get_length(file));
}

// So that a later difference can be traced to the file that changed.
static void add_sources(GString *heading, const FxJob *job, const char *path)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < job->inputs->len; i++) {
        g_autofree char *label = fx_path_relative(path, job->inputs->pdata[i]);
        add_file(heading, seen, "file", label, job->inputs->pdata[i]);
    }
    for (const FxLayer *layer = job->layers; layer < job->layers + job->layer_count; layer++) {
        if (layer->effect && layer->effect->built_in) {
            g_autofree char *glsl = fx_source_join(layer->effect->source);
            add_digest(heading, seen, "effect", layer->subject, glsl, strlen(glsl));
        }
        const GPtrArray *fonts = layer->text ? fx_text_font_files(layer->text) : NULL;
        for (guint i = 0; fonts && i < fonts->len; i++) {
            g_autofree char *label = g_path_get_basename(fonts->pdata[i]);
            add_file(heading, seen, "font", label, fonts->pdata[i]);
        }
    }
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
    for (const FxLayer *layer = job->layers; layer < job->layers + job->layer_count; layer++) {
        add_image_libraries(name, layer->image);
        for (int i = 0; i < layer->param_count; i++)
            add_image_libraries(name, layer->arguments[i].image);
        has_text |= layer->kind == FX_LAYER_TEXT;
    }
    if (has_text)
        g_string_append_printf(name, ", Pango %s", fx_text_library_version());
    fx_heading_add(heading, "renderer", name->str);
}

char *fx_heading_create(const FxJob *job, const char *path, const char *renderer)
{
    GString *heading = g_string_new(NULL);
    for (int i = 0; i < job->asked_count; i++)
        add_asked(heading, &job->asked[i], i == 0, path);
    fx_job_describe(job, path, fx_heading_add, heading);
    add_sources(heading, job, path);
    fx_heading_add(heading, "fxrender", FX_VERSION);
    add_renderer(heading, job, renderer);
    return g_string_free(heading, FALSE);
}

bool fx_heading_is_request(const char *name)
{
    return g_str_equal(name, "source") || g_str_has_prefix(name, "option ") ||
           g_str_has_prefix(name, "set ");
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
        if (!fx_heading_is_request(entry->name))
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
