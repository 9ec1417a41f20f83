#include "deck/command.h"

#include <string.h>

static const char name[] = "fxrender";
static const char double_quotes[] = "\"“”„‟«»″", single_quotes[] = "'‘’‚‛‹›";
static const char hyphens[] = "-‐‑", dashes[] = "‒–—―−";

static bool is_one_of(gunichar letter, const char *letters)
{
    return letter && g_utf8_strchr(letters, -1, letter);
}

// Such as a zero-width space, a soft hyphen or a mark of direction, which pasting brings along.
static bool is_invisible(gunichar letter)
{
    return g_unichar_type(letter) == G_UNICODE_FORMAT;
}

static const char *skip_blanks(const char *at)
{
    while (g_unichar_isspace(g_utf8_get_char(at)) || is_invisible(g_utf8_get_char(at)))
        at = g_utf8_next_char(at);
    return at;
}

bool fx_command_is_opened(const char *text)
{
    text = skip_blanks(text);
    return g_ascii_strncasecmp(text, name, strlen(name)) == 0 &&
           !g_unichar_isalnum(g_utf8_get_char(text + strlen(name)));
}

static bool ends_word(const char *at)
{
    while (is_invisible(g_utf8_get_char(at)))
        at = g_utf8_next_char(at);
    return !*at || g_unichar_isspace(g_utf8_get_char(at));
}

// A quote closes only at the end of a word, so that an apostrophe or an inner quote is kept.
static const char *copy_quoted(GString *shell, const char *at, const char *quotes, bool is_spaced)
{
    g_autoptr(GString) words = g_string_new(NULL);
    for (; *at; at = g_utf8_next_char(at)) {
        if (at[0] == '\\' && quotes == double_quotes && (at[1] == '"' || at[1] == '\\'))
            at++;
        else if (is_one_of(g_utf8_get_char(at), quotes) && ends_word(g_utf8_next_char(at)))
            break;
        g_string_append_unichar(words, g_utf8_get_char(at));
    }
    if (is_spaced) { // as French sets words inside guillemets
        g_string_replace(words, "\u00A0", " ", 0);
        g_string_replace(words, "\u202F", " ", 0);
        g_strstrip(words->str);
    }
    g_autofree char *quoted = g_shell_quote(words->str);
    g_string_append(shell, *at ? quoted : "'");
    return *at ? g_utf8_next_char(at) : at;
}

// Autocorrect makes one long dash of two hyphens, and also of the minus before a number.
static const char *copy_dashes(GString *shell, const char *at)
{
    int count = 0;
    for (;; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (!is_one_of(letter, hyphens) && !is_one_of(letter, dashes))
            break;
        count += is_one_of(letter, dashes) ? 2 : 1;
    }
    g_string_append(shell, count > 1 && g_ascii_isalpha(*at) ? "--" : "-");
    return at;
}

static void copy_letter(GString *shell, gunichar letter)
{
    if (g_unichar_isspace(letter))
        g_string_append_c(shell, ' ');
    else if (is_one_of(letter, hyphens) || letter == 0x2212)
        g_string_append_c(shell, '-');
    else if (is_one_of(letter, "#'\""))
        g_string_append_printf(shell, "\\%c", (char)letter);
    else if (!is_invisible(letter))
        g_string_append_unichar(shell, letter);
}

static char *undo_autocorrect(const char *text)
{
    GString *shell = g_string_new(NULL);
    for (const char *at = text; *at;) {
        gunichar letter = g_utf8_get_char(at);
        const char *next = g_utf8_next_char(at);
        char before = shell->len ? shell->str[shell->len - 1] : ' ';
        const char *quotes = is_one_of(letter, double_quotes) ? double_quotes : single_quotes;
        if (is_one_of(letter, quotes) && (before == ' ' || before == '='))
            next = copy_quoted(shell, next, quotes, is_one_of(letter, "«‹"));
        else if (before == ' ' && (is_one_of(letter, hyphens) || is_one_of(letter, dashes)))
            next = copy_dashes(shell, at);
        else if (letter == '\\' && *next && strchr(" \"'#\\", *next))
            g_string_append_c(g_string_append_c(shell, '\\'), *next++);
        else if (letter == '\\') // at the end of a line, or in a path from Windows
            g_string_append(shell, ends_word(next) ? "" : g_ascii_isspace(before) ? "\\\\" : "/");
        else
            copy_letter(shell, letter);
        at = next;
    }
    return g_string_free(shell, FALSE);
}

GStrv fx_command_split(const char *text, GError **error)
{
    g_autofree char *shell = undo_autocorrect(text);
    GStrv words = NULL;
    if (!g_shell_parse_argv(shell, NULL, &words, NULL))
        fx_refuse(error, "a quotation mark is not closed");
    return words;
}
