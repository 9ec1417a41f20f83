// `fxrender complete -- WORD...` prints what the last word could be. The scripts for bash, zsh and
// fish all call it, and add file names themselves.
#include "cli/commands.h"
#include "scene/kinds.h"
#include "scene/resolve.h"

#include <stdio.h>

static void offer(const char *typed, const char *prefix, const char *word)
{
    g_autofree char *whole = g_strconcat(prefix, word, NULL);
    if (g_str_has_prefix(whole, typed))
        puts(whole);
}

// Takes `words`.
static void offer_all(const char *typed, GStrv words)
{
    for (GStrv word = words; *word; word++)
        offer(typed, "", *word);
    g_strfreev(words);
}

// The first of the words that loads as a source, or NULL.
static FxJob *find_source(const GPtrArray *words)
{
    g_autoptr(FxAssets) assets = fx_assets_create();
    g_autoptr(FxRequest) request = fx_request_create();
    for (guint i = 0; i + 1 < words->len; i++) {
        request->source.value = words->pdata[i];
        FxJob *job = fx_job_outline(request, assets, NULL);
        if (job && job->layer_count > 0)
            return job;
        fx_job_destroy(job);
    }
    return NULL;
}

// Offers the source's parameters as flags, or if `flag` is one of them, its choices.
static void offer_params(const GPtrArray *words, const char *flag, const char *typed)
{
    g_autoptr(FxJob) job = find_source(words);
    for (int l = 0; job && l < job->layer_count; l++) {
        for (int i = 0; i < job->layers[l].param_count; i++) {
            const FxParam *param = &job->layers[l].params[i];
            g_autofree char *key = fx_param_key(param);
            if (flag && param->choices && fx_names_match(flag + 2, key))
                offer_all(typed, g_strdupv((GStrv)param->choices));
            if (!flag && !fx_option_find(key))
                offer(typed, "--", key);
            if (!flag && param->type == FX_PARAM_SWITCH)
                offer(typed, "--no-", key);
        }
    }
}

static void offer_values(const FxOption *option, const char *typed)
{
    if (option->choices)
        offer_all(typed, g_strdupv((GStrv)option->choices));
    if (option->names == FX_NAMES_PRESET)
        offer_all(typed, fx_preset_list());
    for (const FxFormat *format = fx_formats; option->names == FX_NAMES_FORMAT && format->name;
         format++)
        offer(typed, "", format->name);
}

int fx_command_complete(const FxArguments *arguments, GError **error G_GNUC_UNUSED)
{
    const GPtrArray *words = arguments->words;
    const char *typed = words->pdata[words->len - 1];
    const char *before = words->len > 1 ? words->pdata[words->len - 2] : "";
    const FxCommand *command = fx_commands;
    for (const FxCommand *other = fx_commands + 1; words->len > 1 && other->name; other++)
        if (g_str_equal(words->pdata[0], other->name))
            command = other;

    const FxOption *option = g_str_has_prefix(before, "--") ? fx_option_find(before + 2) : NULL;
    if (option && option->placeholder) {
        offer_values(option, typed);
    } else if (*typed == '-') {
        for (option = fx_options; option->name; option++)
            if (fx_option_is_for(option, command->bit))
                offer(typed, "--", option->name);
        if (command == fx_commands)
            offer_params(words, NULL, typed);
    } else if (g_str_has_prefix(before, "--")) {
        offer_params(words, before, typed);
    } else if (words->len == 1 || g_str_equal(before, "info")) {
        offer_all(typed, fx_effect_and_kind_list());
        offer_all(typed, fx_preset_list());
        for (const FxLayerKind *const *kind = fx_layer_kinds; words->len > 1 && *kind; kind++)
            offer(typed, "", (*kind)->name);
        for (command = fx_commands + 1; words->len == 1 && command->summary; command++)
            offer(typed, "", command->name);
    }
    return 0;
}
