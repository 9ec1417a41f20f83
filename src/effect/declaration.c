#include "effect/declaration.h"

#include "base/suggest.h"

#include <string.h>

enum { MAX_PARAMS = 256 };

static const char *const glsl_types[] = {"float", "int",  "bool",   "vec4",
                                         "vec2",  "Path", "Motion", NULL};
static const FxParamType param_types[] = {FX_PARAM_NUMBER, FX_PARAM_WHOLE, FX_PARAM_SWITCH,
                                          FX_PARAM_COLOR,  FX_PARAM_POINT, FX_PARAM_POINTS,
                                          FX_PARAM_PERIOD};

static void *keep(FxEffect *effect, void *allocation)
{
    g_ptr_array_add(effect->owned, allocation);
    return allocation;
}

static GStrv split_words(const char *comment, GError **error)
{
    GStrv words = NULL;
    if (!g_shell_parse_argv(comment, NULL, &words, NULL))
        fx_refuse(error, "the text after //! is empty or has an unclosed quote");
    return words;
}

static bool read_range(FxParam *param, const char *text, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    if (g_strv_length(ends) != 2)
        return fx_refuse(error, "'%s' is not a range; write it like 0..1", text);
    double lowest = param->type == FX_PARAM_PERIOD ? 0.001 : G_MININT;
    return fx_parse_number(ends[0], lowest, G_MAXINT, &param->min, error) &&
           fx_parse_number(ends[1], param->min, G_MAXINT, &param->max, error);
}

static bool read_attribute(FxEffect *effect, FxParam *param, const char *word, GError **error)
{
    size_t length = strspn(word, "abcdefghijklmnopqrstuvwxyz");
    if (word[length] != '=') {
        if (*param->description)
            return fx_refuse(error, "unexpected '%s'; put the description in quotes", word);
        param->description = keep(effect, g_strdup(word));
        return true;
    }
    g_autofree char *key = g_strndup(word, length);
    const char *value = keep(effect, g_strdup(word + length + 1));
    if (g_str_equal(key, "range"))
        return read_range(param, value, error);
    if (g_str_equal(key, "default")) {
        param->fallback = value;
    } else if (g_str_equal(key, "unit")) {
        param->unit = value;
    } else if (g_str_equal(key, "choices")) {
        if (param->type != FX_PARAM_WHOLE)
            return fx_refuse(error, "only an int can have choices");
        GStrv choices = keep(effect, g_strsplit(value, ",", -1));
        for (GStrv choice = choices; *choice; choice++)
            keep(effect, *choice);
        param->type = FX_PARAM_CHOICE;
        param->choices = (const char *const *)choices;
    } else {
        static const char *const keys[] = {"default", "range", "unit", "choices", NULL};
        return fx_refuse_unknown(error, "attribute", key, keys, NULL);
    }
    return true;
}

// `line` is what follows the word "uniform".
static bool read_param(FxEffect *effect, const char *line, GError **error)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^\\s+(\\w+)\\s+([A-Za-z_]\\w*)\\s*;\\s*//!", line, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 4)
        return fx_refuse(error, "declare a parameter on one line, as: uniform float name; "
                                "//! default=1 range=0..2 \"What it means\"");
    int type = 0;
    while (glsl_types[type] && !g_str_equal(glsl_types[type], parts[1]))
        type++;
    if (!glsl_types[type])
        return fx_refuse_unknown(error, "parameter type", parts[1], glsl_types, NULL);

    FxParam param = {.name = keep(effect, g_strdup(parts[2])),
                     .type = param_types[type],
                     .description = "",
                     .min = G_MININT,
                     .max = G_MAXINT};
    if (param.type == FX_PARAM_PERIOD) {
        param.min = 0.05;
        param.max = 3600;
        param.unit = "seconds";
    }
    g_auto(GStrv) words = split_words(parts[3], error);
    if (!words)
        return false;
    for (GStrv word = words; *word; word++)
        if (!read_attribute(effect, &param, *word, error))
            return false;

    FxValue value;
    if (!param.fallback)
        return fx_refuse(error, "'%s' needs a default=VALUE", param.name);
    if (!fx_param_parse(&param, param.fallback, &value, error))
        return fx_blame(error, "default");
    if (fx_param_find((FxParam *)effect->params->data, (int)effect->params->len, param.name) >= 0)
        return fx_refuse(error, "'%s' is declared twice", param.name);
    if (effect->params->len == MAX_PARAMS)
        return fx_refuse(error, "past the limit of %d parameters", MAX_PARAMS);
    g_array_append_val(effect->params, param);
    return true;
}

static bool read_heading(FxEffect *effect, const char *comment, GError **error)
{
    g_auto(GStrv) words = split_words(comment, error);
    if (!words)
        return false;
    guint count = g_strv_length(words);
    effect->overflows = count == 3 && g_str_equal(words[2], "overflows");
    if (count != 2U + effect->overflows)
        return fx_refuse(error, "write the heading as: //! effect \"What it shows\" [overflows]");
    effect->description = keep(effect, g_strdup(words[1]));
    return true;
}

static bool defines(const char *line, const char *type, const char *function)
{
    if (!g_str_has_prefix(line, type))
        return false;
    line += strlen(type);
    line += strspn(line, " \t");
    if (!g_str_has_prefix(line, function))
        return false;
    line += strlen(function);
    return line[strspn(line, " \t")] == '(';
}

bool fx_declarations_read(FxEffect *effect, GError **error)
{
    bool has_draw = false;
    for (guint i = 0; i < effect->source->lines->len; i++) {
        const FxSourceLine *line = fx_source_line(effect->source, i);
        const char *text = line->text + strspn(line->text, " \t");
        bool read = true;
        if (g_str_has_prefix(text, "//! effect"))
            read = read_heading(effect, text + strlen("//!"), error);
        else if (g_str_has_prefix(text, "uniform") && g_ascii_isspace(text[strlen("uniform")]))
            read = read_param(effect, text + strlen("uniform"), error);
        if (!read) {
            g_prefix_error(error, "%s:%d: ", line->file, line->line);
            return false;
        }
        has_draw |= defines(text, "vec4", "draw");
        effect->has_prepare |= defines(text, "vec4", "prepare");
        effect->has_reach |= defines(text, "float", "reach");
    }
    if (!effect->description)
        return fx_refuse(error, "%s:1: an effect file starts with: //! effect \"What it shows\"",
                         effect->name);
    return has_draw ||
           fx_refuse(error, "%s: an effect file needs a function vec4 draw(vec2 p)", effect->name);
}
