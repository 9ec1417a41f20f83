#include "drawing/css/declarations.h"

#include <string.h>

// Returns what follows the character, escape or quoted string at `at`.
static const char *skip_token(const char *at)
{
    if (*at == '\\' && at[1])
        return at + 2;
    if (*at != '"' && *at != '\'')
        return at + 1;
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += *at == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

const char *fx_css_find(const char *text, const char *stops)
{
    int depth = 0;
    for (; *text; text = skip_token(text)) {
        if (g_ascii_isalnum(*text))
            continue;
        if (depth == 0 && strchr(stops, *text))
            break;
        if (strchr("([{", *text))
            depth++;
        else if (depth > 0 && strchr(")]}", *text))
            depth--;
    }
    return text;
}

char **fx_css_split(const char *text, const char *stops)
{
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    while (*text) {
        const char *end = fx_css_find(text, stops);
        g_autofree char *part = g_strstrip(g_strndup(text, end - text));
        if (*part)
            g_strv_builder_add(parts, part);
        text = *end ? end + 1 : end;
    }
    return g_strv_builder_end(parts);
}

char *fx_css_without_comments(const char *text)
{
    if (!strstr(text, "/*"))
        return g_strdup(text);
    GString *plain = g_string_new(NULL);
    while (*text) {
        if (text[0] == '/' && text[1] == '*') {
            const char *end = strstr(text + 2, "*/");
            text = end ? end + 2 : "";
            g_string_append_c(plain, ' ');
        } else {
            const char *next = skip_token(text);
            g_string_append_len(plain, text, next - text);
            text = next;
        }
    }
    return g_string_free(plain, FALSE);
}

static bool cut_important(char *value)
{
    char *mark = strrchr(value, '!');
    if (!mark || g_ascii_strcasecmp(mark + 1 + strspn(mark + 1, " "), "important") != 0)
        return false;
    *mark = '\0';
    g_strchomp(value);
    return true;
}

static void clear_declaration(gpointer data)
{
    FxDeclaration *declaration = data;
    g_free(declaration->property);
    g_free(declaration->value);
}

void fx_declarations_add(GArray *declarations, const char *property, const char *value,
                         bool is_important)
{
    FxDeclaration declaration = {
        .property = g_strdup(property), .value = g_strdup(value), .is_important = is_important};
    g_array_append_val(declarations, declaration);
}

const char *fx_declarations_find(const GArray *declarations, const char *property)
{
    for (guint i = declarations->len; i-- > 0;) {
        const FxDeclaration *declaration = &g_array_index(declarations, FxDeclaration, i);
        if (declaration->property[0] == property[0] && g_str_equal(declaration->property, property))
            return declaration->value;
    }
    return NULL;
}

GArray *fx_declarations_parse(const char *text)
{
    GArray *declarations = g_array_new(FALSE, FALSE, sizeof(FxDeclaration));
    g_array_set_clear_func(declarations, clear_declaration);
    if (!text)
        return declarations;
    g_autofree char *plain = fx_css_without_comments(text);
    g_auto(GStrv) parts = fx_css_split(plain, ";");
    for (char **part = parts; *part; part++) {
        char *colon = strchr(*part, ':');
        if (!colon)
            continue;
        *colon = '\0';
        char *name = g_strchomp(*part), *value = g_strchug(colon + 1);
        bool is_important = cut_important(value);
        g_autofree char *property =
            g_str_has_prefix(name, "--") ? g_strdup(name) : g_ascii_strdown(name, -1);
        if (*name && !name[fx_css_name_length(name)])
            fx_declarations_add(declarations, property, value, is_important);
    }
    return declarations;
}

void fx_declaration_append(GString *css, const FxDeclaration *declaration)
{
    g_string_append_printf(css, "%s:%s%s;", declaration->property, declaration->value,
                           declaration->is_important ? " !important" : "");
}

bool fx_css_is(const char *value, const char *words)
{
    size_t length = value ? strlen(value) : 0;
    for (const char *word = words; length > 0 && *word; word += strspn(word, " ")) {
        size_t word_length = strcspn(word, " ");
        if (word_length == length && g_ascii_strncasecmp(word, value, length) == 0)
            return true;
        word += word_length;
    }
    return false;
}

char *fx_css_unquote(const char *text)
{
    size_t length = strlen(text);
    bool is_quoted = length >= 2 && strchr("\"'", text[0]) && text[length - 1] == text[0];
    return is_quoted ? g_strndup(text + 1, length - 2) : g_strdup(text);
}

size_t fx_css_name_length(const char *text)
{
    const char *at = text;
    while (g_ascii_isalnum(*at) || *at == '-' || *at == '_' || *at & 0x80)
        at++;
    return at - text;
}

bool fx_css_call(const char *text, FxCssCall *call)
{
    size_t length = fx_css_name_length(text);
    if (length == 0 || text[length] != '(')
        return false;
    const char *start = text + length + 1, *end = fx_css_find(start, ")");
    *call = (FxCssCall){.name = g_strndup(text, length),
                        .arguments = g_strstrip(g_strndup(start, end - start)),
                        .end = *end ? end + 1 : end};
    return true;
}

void fx_css_call_clear(FxCssCall *call)
{
    g_free(call->name);
    g_free(call->arguments);
}

char *fx_css_url(const char *value)
{
    g_auto(FxCssCall) call = {0};
    if (!value || !fx_css_call(value, &call) || !fx_css_is(call.name, "url"))
        return NULL;
    return fx_css_unquote(call.arguments);
}
