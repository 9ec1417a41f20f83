#include "scene/batch.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/suggest.h"
#include "scene/preset.h"

#include <string.h>

// One job, as a place in its file.
typedef struct {
    const FxNode *defaults, *keys, *matrix; // the first and last may be NULL
    int combination;                        // of the matrix's values
} Entry;

struct FxBatch {
    char *out_dir;
    GPtrArray *files; // FxYaml
    GArray *entries;
};

FxBatch *fx_batch_create(const char *out_dir)
{
    FxBatch *batch = g_new0(FxBatch, 1);
    batch->out_dir = g_strdup(out_dir);
    batch->files = g_ptr_array_new_with_free_func((GDestroyNotify)fx_yaml_destroy);
    batch->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    return batch;
}

void fx_batch_destroy(FxBatch *batch)
{
    if (!batch)
        return;
    g_free(batch->out_dir);
    g_ptr_array_unref(batch->files);
    g_array_unref(batch->entries);
    g_free(batch);
}

int fx_batch_count(const FxBatch *batch)
{
    return (int)batch->entries->len;
}

static bool add_job(FxBatch *batch, const FxNode *defaults, const FxNode *keys, GError **error)
{
    if (keys->kind != FX_NODE_MAP)
        return fx_node_refuse(keys, error, "a job is a set of keys, with 'source' and 'output'");
    Entry entry = {defaults, keys, fx_node_find(keys, "matrix"), 0};
    if (!entry.matrix && defaults)
        entry.matrix = fx_node_find(defaults, "matrix");
    if (entry.matrix && entry.matrix->kind != FX_NODE_MAP)
        return fx_node_refuse(entry.matrix, error, "write a matrix as {color: [red, blue]}");

    double combinations = 1;
    for (guint i = 1; entry.matrix && i < entry.matrix->items->len; i += 2) {
        const FxNode *values = fx_node_item(entry.matrix, i);
        if (values->kind != FX_NODE_LIST || values->items->len == 0)
            return fx_node_refuse(values, error, "each key of a matrix takes a list of values");
        combinations *= values->items->len;
    }
    if (batch->entries->len + combinations > FX_MAX_JOBS)
        return fx_node_refuse(keys, error, "past the limit of %d jobs", FX_MAX_JOBS);
    for (; entry.combination < combinations; entry.combination++)
        g_array_append_val(batch->entries, entry);
    return true;
}

bool fx_batch_add(FxBatch *batch, const char *path, GBytes *bytes, GError **error)
{
    FxYaml *yaml =
        fx_yaml_parse(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
    if (!yaml)
        return false;
    g_ptr_array_add(batch->files, yaml);
    for (guint i = 0; i < yaml->root->items->len; i += 2) {
        static const char *const known[] = {"defaults", "jobs", "description", NULL};
        const FxNode *key = fx_node_item(yaml->root, i);
        if (!fx_word_in(key->text, "defaults jobs description")) {
            fx_refuse_unknown(error, "key", key->text, known, "a batch has 'defaults' and 'jobs'");
            return fx_node_blame(key, error);
        }
    }
    const FxNode *defaults = fx_node_find(yaml->root, "defaults");
    const FxNode *jobs = fx_node_find(yaml->root, "jobs");
    if (defaults && defaults->kind != FX_NODE_MAP)
        return fx_node_refuse(defaults, error, "'defaults' takes keys, such as {size: 720p}");
    if (!jobs || jobs->kind != FX_NODE_LIST || jobs->items->len == 0)
        return fx_node_refuse(jobs ? jobs : yaml->root, error, "a batch needs a list of 'jobs'");
    for (guint i = 0; i < jobs->items->len; i++)
        if (!add_job(batch, defaults, fx_node_item(jobs, i), error))
            return false;
    return true;
}

// The entry's keys and values in turn: the defaults', its own, and then its matrix's.
static GPtrArray *list_pairs(const Entry *entry)
{
    GPtrArray *pairs = g_ptr_array_new();
    if (entry->defaults)
        g_ptr_array_extend(pairs, entry->defaults->items, NULL, NULL);
    g_ptr_array_extend(pairs, entry->keys->items, NULL, NULL);
    if (!entry->matrix)
        return pairs;
    guint first = pairs->len, rest = entry->combination;
    g_ptr_array_extend(pairs, entry->matrix->items, NULL, NULL);
    for (guint i = pairs->len; i > first; i -= 2) { // the last key varies fastest
        const FxNode *values = pairs->pdata[i - 1];
        pairs->pdata[i - 1] = values->items->pdata[rest % values->items->len];
        rest /= values->items->len;
    }
    return pairs;
}

static const FxNode *last_value(const GPtrArray *pairs, const char *key)
{
    for (guint i = pairs->len; i > 0; i -= 2)
        if (g_ascii_strcasecmp(((FxNode *)pairs->pdata[i - 2])->text, key) == 0)
            return pairs->pdata[i - 1];
    return NULL;
}

// A value as part of one file name: it adds no folder, and no pattern for numbered frames.
static char *name_part(const char *key, const FxNode *value, GError **error)
{
    g_autofree char *text = fx_node_flatten(value, key, error);
    if (!text)
        return NULL;
    bool is_file = fx_word_in(key, "source preset image data geo");
    char *part = is_file ? g_path_get_basename(text) : g_strdup(text + (*text == '#'));
    if (is_file && strchr(part, '.'))
        *strrchr(part, '.') = '\0';
    for (char *at = part; *at; at++)
        if (strchr("/\\%", *at) || g_ascii_iscntrl(*at))
            *at = '_';
    return part;
}

static char *fill_names(const char *pattern, const GPtrArray *pairs, GError **error)
{
    g_autoptr(GString) path = g_string_new(NULL);
    for (const char *at = pattern; *at; at++) {
        const char *end = *at == '{' ? strchr(at, '}') : NULL;
        if (!end) {
            g_string_append_c(path, *at);
            continue;
        }
        g_autofree char *key = g_strndup(at + 1, end - at - 1);
        const FxNode *value = last_value(pairs, key);
        if (!value)
            fx_refuse(error, "{%s} is not a key of this job or of its matrix", key);
        g_autofree char *part = value ? name_part(key, value, error) : NULL;
        if (!part)
            return NULL;
        if (g_string_append(path, part)->len > PATH_MAX) {
            fx_refuse(error, "the output's path is too long");
            return NULL;
        }
        at = end;
    }
    return g_string_free(g_steal_pointer(&path), FALSE);
}

static bool add_output(const FxBatch *batch, FxRequest *request, const FxNode *output,
                       const GPtrArray *pairs, GError **error)
{
    if (output->kind == FX_NODE_LIST) {
        for (guint i = 0; i < output->items->len; i++)
            if (!add_output(batch, request, fx_node_item(output, i), pairs, error))
                return false;
        return true;
    }
    if (!output->text)
        return fx_node_refuse(output, error, "an output is a path; quote one that starts with {");
    g_autofree char *relative = fill_names(output->text, pairs, error);
    if (!relative)
        return fx_node_blame(output, error);

    bool plain = g_str_equal(batch->out_dir, ".") && !g_str_equal(relative, "-");
    char *path = plain ? g_strdup(relative) : g_build_filename(batch->out_dir, relative, NULL);
    g_ptr_array_add(request->outputs, path);
    g_autofree char *steps = g_strconcat("/", relative, "/", NULL);
    if (g_path_is_absolute(relative) || strstr(steps, "/../") ||
        !fx_path_is_under(path, batch->out_dir))
        return fx_node_refuse(output, error,
                              "'%s' is outside the output folder '%s'; a batch "
                              "writes only under --out-dir",
                              relative, batch->out_dir);
    return true;
}

static bool fill_request(const FxBatch *batch, const Entry *entry, FxRequest *request,
                         GError **error)
{
    g_autoptr(GPtrArray) pairs = list_pairs(entry);
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(FxSetting));
    FxSetting like = {.referrer = entry->keys->file, .from = FX_FROM_FLAG};
    for (guint i = 0; i < pairs->len; i += 2) {
        static const char *const own[] = {"source", "output", "matrix", NULL};
        const FxNode *key = pairs->pdata[i];
        const char *meant =
            fx_word_in(key->text, "effect shader") ? "source" : fx_suggest(key->text, own);
        if (meant && !fx_word_in(key->text, meant))
            return fx_node_refuse(key, error, "unknown key '%s'; did you mean '%s'?", key->text,
                                  meant);
        if (!fx_word_in(key->text, "output matrix") &&
            !fx_settings_add_node(fx_word_in(key->text, "source") ? sources : request->settings,
                                  request->strings, key, pairs->pdata[i + 1], like, error))
            return false;
    }
    const FxNode *output = last_value(pairs, "output");
    if (output && !add_output(batch, request, output, pairs, error))
        return false;
    if (sources->len == 0 || request->outputs->len == 0)
        return fx_node_refuse(entry->keys, error, "a job needs a 'source' and an 'output'");
    request->source = g_array_index(sources, FxSetting, sources->len - 1);
    return true;
}

FxRequest *fx_batch_request(const FxBatch *batch, int index, const GArray *flags, GError **error)
{
    g_autoptr(FxRequest) request = fx_request_create();
    if (!fill_request(batch, &g_array_index(batch->entries, Entry, index), request, error))
        return NULL;
    g_array_append_vals(request->settings, flags->data, flags->len);
    return g_steal_pointer(&request);
}
