#include "effect/declaration.h"

#include "base/embedded.h"
#include "base/suggest.h"
#include "glsl/aggregates.h"
#include "glsl/preprocessor.h"

#include <string.h>

enum { MAX_PARAMS = 256 };

static const char heading_mark[] = "fx_heading";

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
    } else if (g_str_equal(key, "beats")) {
        if (param->type != FX_PARAM_PERIOD)
            return fx_refuse(error, "only a Motion can have beats");
        param->beats = value;
    } else if (g_str_equal(key, "role")) {
        if (param->type != FX_PARAM_COLOR)
            return fx_refuse(error, "only a vec4 can have a role");
        param->role = fx_role_find(value);
        if (!param->role)
            return fx_refuse_unknown(error, "role", value, fx_role_names, NULL);
    } else if (g_str_equal(key, "choices")) {
        if (param->type != FX_PARAM_WHOLE)
            return fx_refuse(error, "only an int can have choices");
        GStrv choices = keep(effect, g_strsplit(value, ",", -1));
        for (GStrv choice = choices; *choice; choice++)
            keep(effect, *choice);
        param->type = FX_PARAM_CHOICE;
        param->choices = (const char *const *)choices;
    } else {
        static const char *const keys[] = {"default", "range", "unit", "choices",
                                           "beats",   "role",  NULL};
        return fx_refuse_unknown(error, "attribute", key, keys, NULL);
    }
    return true;
}

static bool read_param(FxEffect *effect, const char *line, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple(
        "^(?:.*\\*/)?\\s*uniform\\s+(\\w+)\\s+([A-Za-z_]\\w*)\\s*;\\s*//!", line, G_REGEX_RAW, 0);
    if (g_regex_match_simple("uniform\\s[^;]*\\[", line, G_REGEX_RAW, 0) &&
        g_strv_length(parts) < 4)
        return fx_refuse(error, "a parameter cannot be an array; use a Path for a list of points, "
                                "a uniform for each value, or a const array");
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
    effect->is_backdrop = count == 3 && g_str_equal(words[2], "backdrop");
    if (count != 2U + effect->overflows + effect->is_backdrop)
        return fx_refuse(error,
                         "write the heading as: //! effect \"What it shows\" [overflows|backdrop]");
    effect->description = keep(effect, g_strdup(words[1]));
    return true;
}

// What follows the //! of a line that could be the heading, else NULL.
static const char *heading_of(const char *line)
{
    line += strspn(line, " \t");
    return g_str_has_prefix(line, "//! effect") ? line + strlen("//!") : NULL;
}

// The source as the driver will see it, after `*offset` lines of prelude. A heading is a comment,
// so a word is put before it, which is lost if the heading is itself commented out.
static char *mark_headings(const FxSource *source, int *offset)
{
    GString *glsl = g_string_new("#define __VERSION__ 330\n#define GL_core_profile 1\n"
                                 "#define GL_FRAGMENT_PRECISION_HIGH 1\n");
    g_string_append(glsl, fx_embedded_find("shaders/runtime", "prelude", ".glsl"));
    *offset = fx_source_count_lines(glsl->str);
    for (guint i = 0; i < source->lines->len; i++) {
        const char *line = fx_source_line(source, i)->text;
        if (heading_of(line))
            g_string_append(glsl, heading_mark);
        g_string_append_c(g_string_append(glsl, line), '\n');
    }
    return g_string_free(glsl, FALSE);
}

static FxTokens *read_tokens(const FxEffect *effect, int *offset, GError **error)
{
    g_autofree char *marked = mark_headings(effect->source, offset);
    g_autoptr(GError) log = NULL;
    g_autofree char *code = fx_preprocessor_run(marked, &log);
    g_autoptr(FxTokens) tokens = code ? fx_tokens_create(code, &log) : NULL;
    if (tokens && fx_aggregates_check(tokens, &log))
        return g_steal_pointer(&tokens);
    g_autofree char *explained = fx_source_explain(effect->source, log->message, *offset);
    fx_refuse(error, "'%s' does not compile:\n%s", effect->name, explained);
    return NULL;
}

static bool read_comments(FxEffect *effect, const FxTokens *tokens, int offset, GError **error)
{
    for (int i = 0; i < tokens->count; i++) {
        int index = tokens->items[i].line - 1 - offset;
        if (index < 0)
            continue;
        const FxSourceLine *line = fx_source_line(effect->source, index);
        bool read = true;
        if (fx_tokens_is(tokens, i, heading_mark) && heading_of(line->text))
            read = read_heading(effect, heading_of(line->text), error);
        else if (fx_tokens_is(tokens, i, "uniform"))
            read = read_param(effect, line->text, error);
        if (!read) {
            g_prefix_error(error, "%s:%d: ", line->file, line->line);
            return false;
        }
    }
    return true;
}

// A slip such as a missing brace hides definitions from the token scanner, and the compiler can
// explain that only if the file gets that far. So the start of a definition is enough.
static bool declares(const FxTokens *tokens, const char *type, const char *function)
{
    for (int i = 0; i < tokens->count; i++)
        if (fx_tokens_is(tokens, i, type) && fx_tokens_is(tokens, i + 1, function) &&
            fx_tokens_is(tokens, i + 2, "("))
            return true;
    return false;
}

static bool check_beats(const FxEffect *effect, GError **error)
{
    const FxParam *params = (const FxParam *)effect->params->data;
    int count = (int)effect->params->len, beats;
    for (const FxParam *param = params; param && param < params + count; param++)
        if (param->beats && fx_param_find(params, count, param->beats) < 0 &&
            !fx_parse_whole(param->beats, 1, 1000, &beats, NULL))
            return fx_refuse(error, "%s: the beats of '%s' must be a parameter, or from 1 to 1000",
                             effect->name, param->name);
    return true;
}

bool fx_declarations_read(FxEffect *effect, GError **error)
{
    int offset;
    g_autoptr(FxTokens) tokens = read_tokens(effect, &offset, error);
    if (!tokens)
        return false;
    if (!fx_tokens_mention(tokens, heading_mark))
        return true;
    if (!read_comments(effect, tokens, offset, error) || !check_beats(effect, error))
        return false;
    if (!declares(tokens, "vec4", "draw"))
        return fx_refuse(error, "%s: an effect file needs a function vec4 draw(vec2 p)",
                         effect->name);
    effect->has_prepare = declares(tokens, "vec4", "prepare");
    effect->has_reach = declares(tokens, "float", "reach");
    effect->has_detail_reach = declares(tokens, "float", "detail_reach");
    effect->has_reach_now = declares(tokens, "float", "reach_now");
    effect->has_motion_reach = declares(tokens, "float", "motion_reach");
    effect->loops = fx_tokens_mention(tokens, "for") || fx_tokens_mention(tokens, "while");
    effect->discards = fx_tokens_mention(tokens, "discard");
    return true;
}
