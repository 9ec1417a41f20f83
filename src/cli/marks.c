#include "cli/marks.h"

#include "base/file.h"
#include "base/suggest.h"
#include "deck/command.h"
#include "pipeline/format.h"
#include "scene/kinds.h"
#include "scene/preset.h"

static bool is_file_name(const char *word)
{
    return g_regex_match_simple("[^.]\\.[a-z][a-z0-9]{1,9}$|^\\.{0,2}/.", word, G_REGEX_CASELESS,
                                0);
}

static bool is_like_source(const char *word)
{
    g_auto(GStrv) effects = fx_effect_list();
    g_auto(GStrv) presets = fx_preset_list();
    return is_file_name(word) || fx_effect_kind_find(word) ||
           fx_suggest(word, (const char *const *)effects) ||
           fx_suggest(word, (const char *const *)presets);
}

static bool is_option(const char *word)
{
    return g_str_has_prefix(word, "--") && g_ascii_isalpha(word[2]);
}

// A command is a source and then only options or files. Any word may be the source if an option
// follows.
bool fx_mark_is_command(const char *text)
{
    g_auto(GStrv) split = fx_command_split(text, NULL);
    g_auto(GStrv) rough =
        split ? NULL : g_regex_split_simple("\\s+", text, 0, 0); // a quote is open
    GStrv words = split ? split : rough;
    if (!fx_word_in(words[0], "fxrender") || !words[1] || fx_word_in(words[1], "--help --version"))
        return false;
    for (const FxCommand *command = fx_commands + 1; command->name; command++)
        if (fx_word_in(words[1], command->name))
            return false;
    if (is_option(words[1]))
        return true;
    if (!is_like_source(words[1]))
        return split && words[2] && is_option(words[2]) && g_strv_length(words) <= 4;
    for (GStrv word = words + 2; *word; word++)
        if (is_option(*word) || is_file_name(*word) || (!split && !g_ascii_isalpha(**word)))
            return true;
    return !words[2];
}

// What the slide holds follows from what the destination accepts.
static bool translate_format(FxSetting *setting, GError **error)
{
    if (fx_setting_option(setting) != fx_option_find("format"))
        return true;
    setting->key = "accept";
    return fx_word_in(setting->value, "mp4 gif") ||
           fx_refuse(error, "--format: a slide holds mp4 or gif, and not '%s'", setting->value);
}

static bool add_settings(FxRequest *request, const GArray *settings, const char *referrer,
                         GError **error)
{
    for (guint i = 0; i < settings->len; i++) {
        FxSetting setting = g_array_index(settings, FxSetting, i);
        setting.referrer = referrer;
        if (!translate_format(&setting, error) ||
            !fx_settings_add(request->settings, request->strings, setting, error))
            return false;
    }
    return true;
}

FxRequest *fx_mark_request(const char *text, const char *path, const GArray *flags, GError **error)
{
    g_auto(GStrv) words = fx_command_split(text, error);
    g_auto(FxArguments) arguments = {0};
    if (!words || !fx_arguments_parse_mark(&arguments, words, error))
        return NULL;
    g_autoptr(FxRequest) request = fx_request_create();
    request->source =
        (FxSetting){.value = g_string_chunk_insert(request->strings, arguments.words->pdata[0]),
                    .referrer = path};
    if (!add_settings(request, flags, NULL, error) ||
        !add_settings(request, arguments.flags->settings, path, error))
        return NULL;
    return g_steal_pointer(&request);
}
