#include "scene/preset.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/suggest.h"
#include "scene/kinds.h"
#include "scene/step_keys.h"

#include <string.h>

// Presets that each name the next twice would otherwise double at every level.
enum { MAX_PRESETS_READ = 256 };

static const char first_kinds[] = "effect shader image text";

static void clear_layer(gpointer layer)
{
    g_array_unref(((FxDraftLayer *)layer)->settings);
}

FxDraft *fx_draft_create(GStringChunk *strings, GPtrArray *files)
{
    FxDraft *draft = g_new0(FxDraft, 1);
    draft->layers = g_array_new(FALSE, FALSE, sizeof(FxDraftLayer));
    g_array_set_clear_func(draft->layers, clear_layer);
    draft->settings = g_array_new(FALSE, FALSE, sizeof(FxSetting));
    draft->strings = strings;
    draft->files = files;
    draft->open = g_ptr_array_new_with_free_func(g_free);
    return draft;
}

void fx_draft_destroy(FxDraft *draft)
{
    if (!draft)
        return;
    g_array_unref(draft->layers);
    g_array_unref(draft->settings);
    g_ptr_array_unref(draft->open);
    g_free(draft);
}

FxDraftLayer *fx_draft_add_layer(FxDraft *draft, FxSetting subject)
{
    FxDraftLayer layer = {.subject = subject,
                          .settings = g_array_new(FALSE, FALSE, sizeof(FxSetting))};
    g_array_append_val(draft->layers, layer);
    return &g_array_index(draft->layers, FxDraftLayer, draft->layers->len - 1);
}

void fx_draft_add_backdrop(FxDraft *draft, FxSetting image)
{
    image.space = (FxSize){0};
    FxDraftLayer layer = {.subject = image,
                          .settings = g_array_new(FALSE, FALSE, sizeof(FxSetting)),
                          .is_backdrop = true};
    g_array_prepend_val(draft->layers, layer);
}

GStrv fx_preset_list(void)
{
    return fx_embedded_list("presets", ".yaml");
}

const char *fx_preset_built_in(const char *name)
{
    return fx_embedded_find("presets", name, ".yaml");
}

bool fx_name_is_path(const char *name)
{
    return strpbrk(name, "./") != NULL;
}

static char *join_lines(const FxNode *list, const char *key, GError **error)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < list->items->len; i++) {
        g_autofree char *line = fx_node_flatten(fx_node_item(list, i), key, error);
        if (!line)
            return NULL;
        g_string_append_printf(lines, "%s\n", g_strdelimit(line, "\n", ' '));
    }
    return g_strdup(lines->str);
}

bool fx_settings_add_node(GArray *settings, GStringChunk *strings, const FxNode *key,
                          const FxNode *value, FxSetting like, GError **error)
{
    if (fx_is_list_of_steps(key, value))
        return fx_settings_add_steps(settings, strings, value, like, error);
    const FxOption *option = like.parameter ? NULL : fx_option_find(key->text);
    bool repeatable = option && option->repeatable;
    if (repeatable && value->kind == FX_NODE_LIST) {
        for (guint i = 0; i < value->items->len; i++)
            if (!fx_settings_add_node(settings, strings, key, fx_node_item(value, i), like, error))
                return false;
        return true;
    }
    if (repeatable && value->kind == FX_NODE_MAP && option->names == FX_NAMES_PARAMETER) {
        like.parameter = true;
        for (guint i = 0; i < value->items->len; i += 2)
            if (!fx_settings_add_node(settings, strings, fx_node_item(value, i),
                                      fx_node_item(value, i + 1), like, error))
                return false;
        return true;
    }
    if (value->kind == FX_NODE_LIST && fx_word_in(key->text, first_kinds))
        return fx_node_refuse(value, error, "'%s' takes one value, not a list; quote any [ and ]",
                              key->text);
    bool is_list = option && option->is_list && value->kind == FX_NODE_LIST;
    g_autofree char *text =
        is_list ? join_lines(value, key->text, error) : fx_node_flatten(value, key->text, error);
    g_autofree char *origin = fx_node_origin(key);
    like.key = key->text;
    like.value = text;
    like.origin = origin;
    return text && fx_settings_add(settings, strings, like, error);
}

// A shader may have a parameter with the name of any other kind.
static bool names_subject(const FxNode *layer, const char *key)
{
    if (fx_word_in(key, first_kinds))
        return true;
    return fx_layer_kind_find(key) && !fx_node_find(layer, "effect") &&
           !fx_node_find(layer, "shader");
}

static bool refuse_kindless(const FxNode *layer, GError **error)
{
    g_autoptr(GString) kinds = g_string_new("effect, shader");
    for (const FxLayerKind *const *kind = fx_layer_kinds; *kind; kind++)
        g_string_append_printf(kinds, ", %s", (*kind)->name);
    return fx_node_refuse(layer, error, "a layer needs one of: %s", kinds->str);
}

static bool read_layer(FxDraft *draft, const FxNode *map, FxSetting like, GError **error)
{
    if (map->kind != FX_NODE_MAP)
        return fx_node_refuse(map, error, "a layer is a set of keys, such as 'effect: radar'");
    if (draft->layers->len == FX_MAX_LAYERS)
        return fx_node_refuse(map, error, "past the limit of %d layers", FX_MAX_LAYERS);
    FxDraftLayer *layer = fx_draft_add_layer(draft, (FxSetting){0});
    for (guint i = 0; i < map->items->len; i += 2) {
        const FxNode *key = fx_node_item(map, i);
        if (fx_is_list_of_steps(key, fx_node_item(map, i + 1)))
            return fx_node_refuse(key, error, "'steps' belongs beside 'layers', not in a layer");
        if (!fx_settings_add_node(layer->settings, draft->strings, key, fx_node_item(map, i + 1),
                                  like, error))
            return false;
        bool is_subject = names_subject(map, key->text);
        if (!is_subject && !fx_word_in(key->text, "id"))
            continue;
        if (is_subject && layer->subject.key)
            return fx_node_refuse(key, error,
                                  "a layer cannot be both '%s' and '%s'; start the "
                                  "second with '- '",
                                  layer->subject.key, key->text);
        FxSetting setting = g_array_index(layer->settings, FxSetting, layer->settings->len - 1);
        g_array_set_size(layer->settings, layer->settings->len - 1);
        if (is_subject)
            layer->subject = setting;
        else
            layer->id = setting.value;
    }
    if (!layer->subject.key)
        return refuse_kindless(map, error);
    for (guint i = 0; layer->id && i + 1 < draft->layers->len; i++)
        if (g_strcmp0(g_array_index(draft->layers, FxDraftLayer, i).id, layer->id) == 0)
            return fx_node_refuse(map, error, "another layer has the id '%s'", layer->id);
    return true;
}

// A preset's pixels are those of its own size, or of its image, or with layers of the default size.
static FxSize find_space(const FxNode *root)
{
    const FxNode *size = fx_node_find(root, "size");
    g_autofree char *text = size ? fx_node_flatten(size, "size", NULL) : NULL;
    FxSize space = {0};
    if (!(text && fx_parse_size(text, &space, NULL)) && fx_node_find(root, "layers") &&
        !fx_node_find(root, "image"))
        space = fx_options_default().size;
    return space;
}

static bool read_preset(FxDraft *draft, const FxNode *root, FxSetting like, GError **error)
{
    like.space = find_space(root);
    if (fx_node_find(root, "jobs"))
        return fx_node_refuse(root, error, "this is a batch file; run it with 'fxrender batch'");
    g_autoptr(GArray) settings = g_array_new(FALSE, FALSE, sizeof(FxSetting));
    for (guint i = 0; i < root->items->len; i += 2) {
        const FxNode *key = fx_node_item(root, i), *value = fx_node_item(root, i + 1);
        if (!fx_word_in(key->text, "layers") && value->kind == FX_NODE_LIST &&
            fx_suggest(key->text, (const char *[]){"layers", NULL}))
            return fx_node_refuse(key, error, "unknown key '%s'; did you mean 'layers'?",
                                  key->text);
        if (value->kind == FX_NODE_LIST && value->items->len > 0 &&
            fx_node_item(value, 0)->kind == FX_NODE_MAP && !fx_word_in(key->text, "layers steps") &&
            fx_suggest(key->text, (const char *[]){"steps", NULL}))
            return fx_node_refuse(key, error, "unknown key '%s'; did you mean 'steps'?", key->text);
        if (fx_word_in(key->text, "effect shader text"))
            return fx_node_refuse(key, error, "'%s' belongs in an item of the list under 'layers'",
                                  key->text);
        if (!fx_word_in(key->text, "layers description") &&
            !fx_settings_add_node(settings, draft->strings, key, value, like, error))
            return false;
    }
    if (!fx_draft_add_settings(draft, settings, error))
        return false;

    const FxNode *description = fx_node_find(root, "description");
    if (description && description->text && draft->open->len == 1 && !draft->description)
        draft->description = g_string_chunk_insert(draft->strings, description->text);
    const FxNode *layers = fx_node_find(root, "layers");
    if (layers && (layers->kind != FX_NODE_LIST || layers->items->len == 0))
        return fx_node_refuse(layers, error, "'layers' takes a list, such as '- effect: radar'");
    for (guint i = 0; layers && i < layers->items->len; i++)
        if (!read_layer(draft, fx_node_item(layers, i), like, error))
            return false;
    return true;
}

static bool enter(FxDraft *draft, const char *name, GError **error)
{
    g_autofree char *identity = fx_name_is_path(name) ? fx_path_resolve(name) : g_strdup(name);
    if (g_ptr_array_find_with_equal_func(draft->open, identity, g_str_equal, NULL))
        return fx_refuse(error, "%s:1: this preset includes itself, in a cycle of presets", name);
    if (draft->open->len == FX_MAX_DEPTH)
        return fx_refuse(error, "presets nest deeper than the limit of %d levels", FX_MAX_DEPTH);
    if (++draft->presets_read > MAX_PRESETS_READ)
        return fx_refuse(error, "past the limit of %d presets in one render", MAX_PRESETS_READ);
    g_ptr_array_add(draft->open, g_steal_pointer(&identity));
    return true;
}

static bool parse(FxDraft *draft, const char *name, const char *text, size_t size, FxSetting like,
                  GError **error)
{
    if (!enter(draft, name, error))
        return false;
    g_autoptr(FxYaml) yaml = fx_yaml_parse(name, text, size, error);
    bool read = yaml && read_preset(draft, yaml->root, like, error);
    g_ptr_array_set_size(draft->open, (int)draft->open->len - 1);
    return read;
}

bool fx_draft_add_text(FxDraft *draft, const char *name, const char *yaml, GError **error)
{
    return parse(draft, name, yaml, strlen(yaml), (FxSetting){.from = FX_FROM_BUILT_IN}, error);
}

bool fx_draft_add_preset(FxDraft *draft, const FxSetting *name, GError **error)
{
    if (!fx_name_is_path(name->value)) {
        const char *yaml = fx_preset_built_in(name->value);
        if (yaml)
            return fx_draft_add_text(draft, name->value, yaml, error);
        g_auto(GStrv) known = fx_preset_list();
        fx_refuse_unknown(error, "preset", name->value, (const char *const *)known, NULL);
        return fx_setting_blame(name, error);
    }
    FxSetting like = {.referrer = fx_setting_path(name, draft->strings), .from = FX_FROM_PRESET};
    g_ptr_array_add(draft->files, (char *)like.referrer);
    g_autoptr(GBytes) bytes = fx_file_read(like.referrer, FX_MAX_SOURCE_BYTES, error);
    if (!bytes)
        return fx_setting_blame(name, error);
    return parse(draft, like.referrer, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), like,
                 error);
}

static bool names_preset(const FxSetting *setting)
{
    const FxOption *option = fx_setting_option(setting);
    return option && option->names == FX_NAMES_PRESET;
}

bool fx_draft_add_settings(FxDraft *draft, const GArray *settings, GError **error)
{
    for (guint i = 0; i < settings->len; i++) {
        const FxSetting *setting = &g_array_index(settings, FxSetting, i);
        if (names_preset(setting) && !fx_draft_add_preset(draft, setting, error))
            return false;
    }
    for (guint i = 0; i < settings->len; i++) {
        const FxSetting *setting = &g_array_index(settings, FxSetting, i);
        if (!names_preset(setting) &&
            !fx_settings_add(draft->settings, draft->strings, *setting, error))
            return false;
    }
    return true;
}
