#include "scene/step_keys.h"

#include "base/file.h"
#include "base/limits.h"

#include <string.h>

static bool add_step(GArray *settings, GStringChunk *strings, const FxNode *step, int number,
                     FxSetting like, GError **error)
{
    if (step->kind != FX_NODE_MAP)
        return fx_node_refuse(step, error, "a step is a set of keys, such as {ID.opacity: 0}");
    g_autofree char *name = g_strdup_printf("steps.%d", number);
    g_autofree char *origin = fx_node_origin(step);
    FxSetting heading = {.key = name, .value = "", .origin = origin, .from = like.from};
    if (!fx_settings_add(settings, strings, heading, error))
        return false;
    guint first = settings->len;
    for (guint i = 0; i < step->items->len; i += 2)
        if (!fx_settings_add_node(settings, strings, fx_node_item(step, i),
                                  fx_node_item(step, i + 1), like, error))
            return false;
    for (guint i = first; i < settings->len; i++) {
        FxSetting *setting = &g_array_index(settings, FxSetting, i);
        g_autofree char *key = g_strconcat(name, ".", setting->key, NULL);
        setting->key = g_string_chunk_insert_const(strings, key);
    }
    return true;
}

bool fx_is_list_of_steps(const FxNode *key, const FxNode *value)
{
    if (!fx_word_in(key->text, "steps") || value->kind != FX_NODE_LIST)
        return false;
    for (guint i = 0; i < value->items->len; i++)
        if (fx_node_item(value, i)->kind == FX_NODE_MAP)
            return true;
    return false;
}

bool fx_settings_add_steps(GArray *settings, GStringChunk *strings, const FxNode *list,
                           FxSetting like, GError **error)
{
    for (guint i = 0; i < list->items->len; i++)
        if (!add_step(settings, strings, fx_node_item(list, i), (int)i + 1, like, error))
            return false;
    return true;
}

// Moves the N of a key `steps.N.KEY` into the setting's `step`. A key `steps.N` becomes empty.
static bool read_step_number(FxSetting *setting, GError **error)
{
    const char *digits = setting->key + strlen("steps.");
    if (g_ascii_strncasecmp(setting->key, "steps.", strlen("steps.")) != 0 ||
        !g_ascii_isdigit(*digits))
        return true;
    char *end;
    guint64 number = g_ascii_strtoull(digits, &end, 10);
    if (*end && *end != '.')
        return true;
    if (number < 1 || number > FX_MAX_STEPS)
        return fx_refuse(error, "%s: steps count from 1, up to the limit of %d", setting->origin,
                         FX_MAX_STEPS);
    setting->step = (int)number;
    setting->key = *end ? end + 1 : end;
    return true;
}

static int earliest_step_first(const void *a, const void *b)
{
    return ((const FxSetting *)a)->step - ((const FxSetting *)b)->step;
}

bool fx_draft_sort_steps(FxDraft *draft, GError **error)
{
    GArray *settings = draft->settings;
    guint first_kept = 0; // a later list of steps replaces an earlier one
    for (guint i = 0; i < settings->len; i++) {
        FxSetting *setting = &g_array_index(settings, FxSetting, i);
        if (!read_step_number(setting, error))
            return false;
        if (setting->step == 1 && !*setting->key)
            first_kept = i;
    }
    guint kept = 0;
    for (guint i = 0; i < settings->len; i++) {
        FxSetting setting = g_array_index(settings, FxSetting, i);
        if (setting.step > 0 && i < first_kept)
            continue;
        draft->step_count = MAX(draft->step_count, setting.step);
        if (setting.step == 0 || *setting.key)
            g_array_index(settings, FxSetting, kept++) = setting;
    }
    g_array_set_size(settings, kept);
    g_array_sort(settings, earliest_step_first); // which keeps equals in order
    return true;
}
