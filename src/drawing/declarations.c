#include "drawing/declarations.h"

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
        FxDeclaration declaration = {
            .property = g_str_has_prefix(name, "--") ? g_strdup(name) : g_ascii_strdown(name, -1),
            .value = g_strdup(value),
            .is_important = is_important};
        g_array_append_val(declarations, declaration);
    }
    return declarations;
}

void fx_declaration_append(GString *css, const FxDeclaration *declaration)
{
    g_string_append_printf(css, "%s:%s%s;", declaration->property, declaration->value,
                           declaration->is_important ? " !important" : "");
}
