#include "glsl/lexer.h"

#include <string.h>

static size_t operator_length(const char *text)
{
    if ((*text == '<' || *text == '>') && text[1] == *text)
        return text[2] == '=' ? 3 : 2;
    bool doubled = strchr("+-&|^#", *text) && text[1] == *text;
    bool assigns = strchr("+-*/%<>=!&|^", *text) && text[1] == '=';
    return doubled || assigns ? 2 : 1;
}

size_t fx_lexer_token_length(const char *text)
{
    bool number = g_ascii_isdigit(text[0]) || (text[0] == '.' && g_ascii_isdigit(text[1]));
    if (!number && !g_ascii_isalpha(*text) && *text != '_')
        return operator_length(text);
    size_t length = 1;
    for (;; length++) {
        char c = text[length];
        bool exponent_sign = (c == '+' || c == '-') && g_ascii_tolower(text[length - 1]) == 'e';
        if (!g_ascii_isalnum(c) && c != '_' && !(number && (c == '.' || exponent_sign)))
            return length;
    }
}

// The line breaks that are taken out come after the joined line, so later lines keep their numbers.
static char *join_continued_lines(const char *glsl)
{
    GString *joined = g_string_new(NULL);
    for (int owed = 0; *glsl; glsl++) {
        if (glsl[0] == '\\' && glsl[1] == '\n') {
            glsl++;
            owed++;
            continue;
        }
        for (; *glsl == '\n' && owed > 0; owed--)
            g_string_append_c(joined, '\n');
        g_string_append_c(joined, *glsl);
    }
    return g_string_free(joined, FALSE);
}

// Returns what follows the comment that opens at `text`, and adds its line breaks to `*line`.
static const char *skip_block_comment(const char *text, int *line)
{
    for (text += 2; *text; text++) {
        if (text[0] == '*' && text[1] == '/')
            return text + 2;
        *line += *text == '\n';
    }
    return text;
}

GArray *fx_lexer_split(const char *glsl, GStringChunk *strings)
{
    g_autofree char *joined = join_continued_lines(glsl);
    GArray *lexemes = g_array_new(FALSE, FALSE, sizeof(FxLexeme));
    FxLexeme next = {.line = 1, .starts_line = true};
    for (const char *at = joined; *at;) {
        if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            at = skip_block_comment(at, &next.line);
            next.spaced = true;
        } else if (g_ascii_isspace(*at)) {
            next.spaced = true;
            next.starts_line |= *at == '\n';
            next.line += *at++ == '\n';
        } else {
            size_t length = fx_lexer_token_length(at);
            next.text = g_string_chunk_insert_len(strings, at, (gssize)length);
            g_array_append_val(lexemes, next);
            next = (FxLexeme){.line = next.line};
            at += length;
        }
    }
    return lexemes;
}
