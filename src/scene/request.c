#include "scene/request.h"

#include "base/fence.h"
#include "base/file.h"
#include "scene/options.h"

#include <string.h>

enum { MAX_SETTINGS = 1 << 14 };

FxRequest *fx_request_create(void)
{
    FxRequest *request = g_new0(FxRequest, 1);
    request->settings = g_array_new(FALSE, FALSE, sizeof(FxSetting));
    request->surroundings = g_array_new(FALSE, FALSE, sizeof(FxSetting));
    request->outputs = g_ptr_array_new_with_free_func(g_free);
    request->strings = g_string_chunk_new(256);
    return request;
}

void fx_request_destroy(FxRequest *request)
{
    if (!request)
        return;
    g_array_unref(request->settings);
    g_array_unref(request->surroundings);
    g_ptr_array_unref(request->outputs);
    g_string_chunk_free(request->strings);
    g_free(request);
}

static const char *keep(GStringChunk *strings, const char *text)
{
    return text ? g_string_chunk_insert_const(strings, text) : NULL;
}

bool fx_settings_add(GArray *settings, GStringChunk *strings, FxSetting setting, GError **error)
{
    if (settings->len == MAX_SETTINGS)
        return fx_refuse(error, "%s: past the limit of %d settings", setting.origin, MAX_SETTINGS);
    g_autofree char *name = NULL;
    const FxOption *option = fx_setting_option(&setting);
    if (option && option->names == FX_NAMES_PARAMETER) {
        const char *equals = setting.value ? strchr(setting.value, '=') : NULL;
        if (!equals)
            return fx_refuse(error, "%s: write NAME=VALUE, as in --set color=red", setting.origin);
        name = g_strndup(setting.value, equals - setting.value);
        setting.key = name;
        setting.value = equals + 1;
        setting.parameter = true;
    }
    setting.key = keep(strings, setting.key);
    setting.value = keep(strings, setting.value);
    setting.origin = keep(strings, setting.origin);
    setting.referrer = keep(strings, setting.referrer);
    g_array_append_val(settings, setting);
    return true;
}

const char *fx_setting_path(const FxSetting *setting, GStringChunk *strings)
{
    g_autofree char *joined = fx_path_beside(setting->referrer, setting->value);
    const char *path = keep(strings, joined);
    if (setting->referrer || (setting->origin && g_str_has_prefix(setting->origin, "--")))
        fx_fence_admit(setting->referrer, path);
    if (setting->used_as_path)
        *setting->used_as_path = path;
    return path;
}

char *fx_range_end(const char *value, bool last)
{
    const char *dots = value ? strstr(value, "..") : NULL;
    if (!dots || (dots[2] == '.' && !g_ascii_isdigit(dots[3]))) // a name may have an ellipsis
        return NULL;
    return g_strstrip(last ? g_strdup(dots + 2) : g_strndup(value, dots - value));
}

bool fx_setting_blame(const FxSetting *setting, GError **error)
{
    if (!setting->origin)
        return false;
    bool flag_is_key = g_str_has_prefix(setting->origin, "--") && !setting->parameter;
    if (!flag_is_key)
        g_prefix_error(error, "%s: ", setting->key);
    return fx_blame(error, setting->origin);
}
