#include "scene/each.h"

#include "base/file.h"
#include "plot/palette.h"
#include "scene/items.h"
#include "scene/options.h"
#include "table/cells.h"

#include <string.h>

// One layer's table, and what has been worked out from it.
typedef struct {
    FxDraft *draft;
    FxJob *job;
    FxTable *table;
    GHashTable *colors; // for each column that a colour has come from, that of each row
    int row;
} Repeater;

static void clear_repeater(Repeater *repeater)
{
    fx_table_destroy(repeater->table);
    g_hash_table_unref(repeater->colors);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Repeater, clear_repeater)

// Copies `*pattern` to `text` up to its next {COLUMN}, moves past that, and returns the name as a
// new string; NULL at the end. A doubled brace is one brace.
static char *next_column(const char **pattern, GString *text)
{
    for (const char *at = *pattern; *at; at++) {
        const char *end = at[0] == '{' && at[1] != '{' ? strchr(at, '}') : NULL;
        if (end) {
            *pattern = end + 1;
            return g_strndup(at + 1, end - at - 1);
        }
        g_string_append_c(text, *at);
        at += strchr("{}", *at) && at[1] == *at;
    }
    return NULL;
}

static void list_columns(const char *pattern, GPtrArray *names)
{
    g_autoptr(GString) unused = g_string_new(NULL);
    for (char *name; pattern && (name = next_column(&pattern, unused));)
        g_ptr_array_add(names, name);
}

static bool append_color(Repeater *repeater, int column, GString *text, GError **error)
{
    FxColor *colors = g_hash_table_lookup(repeater->colors, GINT_TO_POINTER(column));
    if (!colors) {
        FxOptions scene = fx_options_default();
        const GArray *settings = repeater->draft->settings;
        for (guint i = 0; i < settings->len; i++) {
            const FxSetting *setting = &g_array_index(settings, FxSetting, i);
            if (setting->step == 0 && setting->value &&
                fx_word_in(setting->key, "color brand background"))
                fx_option_apply(fx_option_find(setting->key), setting->value, &scene, NULL);
        }
        if (scene.color.a == 0)
            scene.color = scene.brand.count > 0 ? scene.brand.colors[0] : FX_RGB(0x1f8fff);
        FxPlotParams theme = {
            .color = scene.color, .backdrop = scene.background, .notes = repeater->job->notes};
        colors = fx_palette_read(repeater->table, column, &theme, NULL, error);
        if (!colors)
            return false;
        g_hash_table_insert(repeater->colors, GINT_TO_POINTER(column), colors);
    }
    g_autofree char *color = fx_color_to_text(colors[repeater->row]);
    g_string_append(text, color);
    return true;
}

// A number is respelled as a setting takes it, so that "48,85" is not two numbers.
static bool append_number(const Repeater *repeater, int column, bool is_position, GString *text,
                          GError **error)
{
    const char *cell = fx_table_cell(repeater->table, repeater->row, column);
    double degrees;
    FxQuantity quantity;
    bool is_plain = !cell[strspn(cell, "-+0123456789")];
    bool has_hemisphere = strpbrk(cell, "NSEWnsew") || strstr(cell, "°");
    if (!is_plain && (is_position || has_hemisphere) && strpbrk(cell, "0123456789") &&
        (fx_angle_parse(cell, FX_ANGLE_LATITUDE, &degrees, NULL) ||
         fx_angle_parse(cell, FX_ANGLE_LONGITUDE, &degrees, NULL) ||
         fx_angle_parse(cell, FX_ANGLE_BEARING, &degrees, NULL)) &&
        (is_position || !g_str_has_suffix(cell, "s"))) {
        g_string_append_printf(text, "%.12g", degrees);
    } else if (is_plain || !strpbrk(cell, ".,' ") ||
               !fx_quantity_parse(cell, '.', &quantity, NULL) || *quantity.before ||
               !(!*quantity.after || fx_word_in(quantity.after, "% s ms px"))) {
        g_string_append(text, cell);
    } else if (fx_quantity_parse(cell, fx_table_decimal_mark(repeater->table, column), &quantity,
                                 error)) {
        g_string_append_printf(text, "%.12g%s", quantity.value, quantity.after);
    } else {
        return fx_table_blame(repeater->table, repeater->row, error);
    }
    return true;
}

static bool append_cell(Repeater *repeater, const FxSetting *setting, int column, bool stands_alone,
                        GString *text, GError **error)
{
    const char *cell = fx_table_cell(repeater->table, repeater->row, column);
    if (fx_word_in(setting->key, "text label id image shader effect font data geo")) {
        g_string_append(text, cell);
        return true;
    }
    if (!*cell && (!stands_alone || fx_word_in(setting->key, "at box from to")))
        return fx_table_refuse_empty(repeater->table, repeater->row, column, error);
    if (strstr(cell, "..") || (!stands_alone && strpbrk(cell, ";@")))
        return fx_table_refuse(repeater->table, repeater->row, error,
                               "'%s' is not one value for '%s'", cell, setting->key);
    if (*cell && stands_alone && fx_word_in(setting->key, "color accent tint plate"))
        return append_color(repeater, column, text, error);
    return append_number(repeater, column, strchr(setting->value, '@') != NULL, text, error);
}

// Fills in the setting's value for the row. A fault in it will be blamed on the row too.
static bool fill(Repeater *repeater, FxSetting *setting, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const char *pattern = setting->value;
    bool has_cell = false;
    for (;;) {
        g_autofree char *name = next_column(&pattern, text);
        if (!name)
            break;
        int column;
        bool stands_alone = strlen(name) + 2 == strlen(setting->value);
        if (!fx_table_require(repeater->table, name, &column, error))
            return fx_setting_blame(setting, error);
        if (!append_cell(repeater, setting, column, stands_alone, text, error))
            return false;
        if (text->len > FX_MAX_SOURCE_BYTES / FX_MAX_LAYERS)
            return fx_table_refuse(repeater->table, repeater->row, error,
                                   "'%s' is past the limit of %d bytes", setting->key,
                                   FX_MAX_SOURCE_BYTES / FX_MAX_LAYERS);
        has_cell = true;
    }
    setting->value = g_string_chunk_insert_const(repeater->draft->strings, text->str);
    g_autofree char *row = fx_table_origin(repeater->table, repeater->row);
    g_autofree char *origin = g_strdup_printf("%s, for %s", row, setting->origin);
    if (has_cell)
        setting->origin = g_string_chunk_insert_const(repeater->draft->strings, origin);
    return true;
}

static bool add_copy(Repeater *repeater, const FxDraftLayer *model, const FxSetting *each,
                     GError **error)
{
    FxDraftLayer *layer = fx_draft_add_layer(repeater->draft, model->subject);
    FxSetting id = {.key = "id", .value = model->id, .origin = each->origin};
    if (!fill(repeater, &layer->subject, error) || (id.value && !fill(repeater, &id, error)))
        return false;
    layer->id = id.value;
    for (guint i = 0; i < model->settings->len; i++) {
        const FxSetting *pattern = &g_array_index(model->settings, FxSetting, i);
        FxSetting setting = *pattern;
        if (pattern == each)
            continue;
        if (!fill(repeater, &setting, error))
            return false;
        if (*setting.value || !*pattern->value) // an empty cell leaves the default
            g_array_append_val(layer->settings, setting);
    }
    return true;
}

static bool repeat(FxDraft *draft, FxJob *job, const FxDraftLayer *model, const FxSetting *each,
                   guint others, GError **error)
{
    if (fx_each_names_items(each))
        return fx_draft_repeat_for_items(draft, model, each, others, error);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    list_columns(model->subject.value, names);
    list_columns(model->id, names);
    for (guint i = 0; i < model->settings->len; i++)
        if (&g_array_index(model->settings, FxSetting, i) != each)
            list_columns(g_array_index(model->settings, FxSetting, i).value, names);
    const char *path = fx_setting_path(each, draft->strings);
    g_ptr_array_add(job->inputs, g_strdup(path));
    g_auto(Repeater) repeater = {
        .draft = draft,
        .job = job,
        .table = fx_table_read(path, (const char *const *)names->pdata, job->notes, error),
        .colors = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    if (!repeater.table)
        return fx_setting_blame(each, error);
    int rows = fx_table_row_count(repeater.table);
    if (others + rows > FX_MAX_LAYERS) {
        fx_refuse(
            error,
            "the %d rows of %s take the scene past the limit of %d layers; a map, globe or radar "
            "takes up to %d rows as its 'data'",
            rows, path, FX_MAX_LAYERS, FX_MAX_ROWS);
        return fx_setting_blame(each, error);
    }
    for (; repeater.row < rows; repeater.row++)
        if (!add_copy(&repeater, model, each, error))
            return false;
    return true;
}

static const FxSetting *find_each(const FxDraftLayer *layer)
{
    for (guint i = 0; i < layer->settings->len; i++) {
        const FxSetting *setting = &g_array_index(layer->settings, FxSetting, i);
        if (!setting->parameter && fx_word_in(setting->key, "each"))
            return setting;
    }
    return NULL;
}

bool fx_draft_repeat_layers(FxDraft *draft, FxJob *job, GError **error)
{
    guint models = draft->layers->len;
    for (guint i = 0; i < models; i++) {
        FxDraftLayer model = g_array_index(draft->layers, FxDraftLayer, i);
        const FxSetting *each = find_each(&model);
        if (each && !repeat(draft, job, &model, each, draft->layers->len - i - 1, error))
            return false;
        if (!each) {
            g_array_ref(model.settings);
            g_array_append_val(draft->layers, model);
        }
    }
    g_array_remove_range(draft->layers, 0, models);
    return true;
}
