#include "scene/items.h"

#include "base/file.h"
#include "effect/param.h"

#include <string.h>

enum { MOST_ITEMS = 20 };

static const char current_prefix[] = "current.";

// One layer's place in the list.
typedef struct {
    const char *item;
    int index, count;
    double pitch; // in the pixels of its preset
} Row;

bool fx_each_names_items(const FxSetting *each)
{
    return fx_word_in(each->value, "items");
}

static const FxSetting *find_last(const GArray *settings, const char *key)
{
    for (guint i = settings->len; i-- > 0;) {
        const FxSetting *setting = &g_array_index(settings, FxSetting, i);
        if (setting->step == 0 && !setting->parameter && fx_names_match(setting->key, key))
            return setting;
    }
    return NULL;
}

// They are on lines of their own, as a YAML list gives them, or else have semicolons between.
static GStrv read_items(const FxDraft *draft, const FxSetting *each, GError **error)
{
    const FxSetting *given = find_last(draft->settings, "items");
    const char *text = given && given->value ? given->value : "";
    g_auto(GStrv) parts = g_strsplit(text, strchr(text, '\n') ? "\n" : ";", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    int count = 0;
    for (GStrv part = parts; *part; part++) {
        if (!*g_strstrip(*part))
            continue;
        g_strv_builder_add(builder, *part);
        count++;
    }
    if (count >= 1 && count <= MOST_ITEMS)
        return g_strv_builder_end(builder);
    fx_refuse(error, "a list needs from 1 to %d items, as in --items \"Results; Plans; Questions\"",
              MOST_ITEMS);
    fx_setting_blame(given ? given : each, error);
    return NULL;
}

static const char *fill_in(FxDraft *draft, const char *pattern, Row row)
{
    g_autoptr(GString) text = g_string_new(pattern);
    g_autofree char *number = g_strdup_printf("%d", row.index + 1);
    g_string_replace(text, "{number}", number, 0);
    g_string_replace(text, "{item}", row.item, 0);
    return g_string_chunk_insert_const(draft->strings, text->str);
}

// The list is centred on the box. If it is too long for its scene, its rows are all lower.
static bool move_to_row(FxDraft *draft, FxSetting *box, Row row, GError **error)
{
    FxLength lengths[4];
    int count;
    bool is_in_pixels = fx_parse_lengths(box->value, 4, lengths, &count, NULL) && count == 4;
    for (int i = 0; is_in_pixels && i < count; i++)
        is_in_pixels = !lengths[i].percent;
    if (!is_in_pixels) {
        fx_refuse(error, "a layer with 'rows' needs a box of X,Y,W,H in pixels");
        return fx_setting_blame(box, error);
    }
    const double most_of_scene = 0.86;
    double room = most_of_scene * box->space.height;
    double scale = room > 0 ? MIN(room / (row.count * row.pitch), 1) : 1;
    double height = scale * lengths[3].amount;
    double middle = lengths[1].amount + lengths[3].amount / 2 +
                    scale * row.pitch * (row.index - (row.count - 1) / 2.0);
    g_autofree char *moved = g_strdup_printf("%g,%g,%g,%g", lengths[0].amount, middle - height / 2,
                                             lengths[2].amount, height);
    box->value = g_string_chunk_insert_const(draft->strings, moved);
    return true;
}

// The value holds in the row's own step, and the layer's usual one again in the next.
static bool add_current(FxDraft *draft, FxDraftLayer *layer, const FxDraftLayer *model,
                        FxSetting current, Row row, GError **error)
{
    current.key += strlen(current_prefix);
    const FxSetting *usual = find_last(model->settings, current.key);
    if (!usual || fx_word_in(current.key, "box each rows")) {
        fx_refuse(error,
                  "the layer needs a '%s' too, for the other steps, and it cannot be its box",
                  current.key);
        return fx_setting_blame(&current, error);
    }
    FxSetting after = *usual;
    current.step = row.index + 1;
    after.step = row.index + 2;
    g_array_append_val(layer->settings, current);
    g_array_append_val(layer->settings, after);
    draft->step_count = MAX(draft->step_count, row.count);
    return true;
}

static bool add_row(FxDraft *draft, const FxDraftLayer *model, Row row, GError **error)
{
    FxDraftLayer *layer = fx_draft_add_layer(draft, model->subject);
    layer->subject.value = fill_in(draft, model->subject.value, row);
    layer->id = model->id ? fill_in(draft, model->id, row) : NULL;
    for (guint i = 0; i < model->settings->len; i++) {
        FxSetting setting = g_array_index(model->settings, FxSetting, i);
        if (g_str_has_prefix(setting.key, current_prefix) ||
            (!setting.parameter && fx_word_in(setting.key, "each rows")))
            continue;
        setting.value = fill_in(draft, setting.value, row);
        if (row.pitch > 0 && fx_word_in(setting.key, "box") &&
            !move_to_row(draft, &setting, row, error))
            return false;
        g_array_append_val(layer->settings, setting);
    }
    for (guint i = 0; i < model->settings->len; i++) {
        FxSetting setting = g_array_index(model->settings, FxSetting, i);
        if (g_str_has_prefix(setting.key, current_prefix) &&
            !add_current(draft, layer, model, setting, row, error))
            return false;
    }
    return true;
}

bool fx_draft_repeat_for_items(FxDraft *draft, const FxDraftLayer *model, const FxSetting *each,
                               guint others, GError **error)
{
    g_auto(GStrv) items = read_items(draft, each, error);
    if (!items)
        return false;
    Row row = {.count = (int)g_strv_length(items)};
    const FxSetting *rows = find_last(model->settings, "rows");
    if (rows && !fx_parse_number(rows->value, 1, FX_MAX_SIDE, &row.pitch, error))
        return fx_setting_blame(rows, error);
    if (others + row.count > FX_MAX_LAYERS) {
        fx_refuse(error, "the items take the scene past the limit of %d layers", FX_MAX_LAYERS);
        return fx_setting_blame(each, error);
    }
    draft->has_list = true;
    for (; row.index < row.count; row.index++) {
        row.item = items[row.index];
        if (!add_row(draft, model, row, error))
            return false;
    }
    return true;
}
