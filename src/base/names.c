#include "base/names.h"

#include <stdbool.h>

// Unicode does not take these apart into a plain letter and an accent.
static const char *plain_spelling(gunichar letter)
{
    static const struct {
        gunichar letter;
        const char *plain;
    } spellings[] = {{u'æ', "ae"}, {u'œ', "oe"}, {u'ø', "o"}, {u'ł', "l"}, {u'đ', "d"},
                     {u'ð', "d"},  {u'þ', "th"}, {u'ı', "i"}, {u'ħ', "h"}, {u'‘', "'"},
                     {u'’', "'"},  {u'“', "\""}, {u'”', "\""}};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (spellings[i].letter == letter)
            return spellings[i].plain;
    return g_unichar_type(letter) == G_UNICODE_DASH_PUNCTUATION ? "-" : NULL;
}

// Other scripts' marks are vowels, or tell one letter from another.
static bool is_accent(gunichar letter)
{
    const gunichar emoji_style = 0xfe0f;
    return (letter >= 0x300 && letter <= 0x36f) || letter == emoji_style;
}

char *fx_name_fold(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *lower = g_utf8_casefold(valid, -1);
    g_autofree char *letters = g_utf8_normalize(lower, -1, G_NORMALIZE_NFKD);
    GString *folded = g_string_new(NULL);
    for (const char *at = letters; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isspace(letter) || g_unichar_type(letter) == G_UNICODE_FORMAT)
            continue;
        if (plain_spelling(letter))
            g_string_append(folded, plain_spelling(letter));
        else if (!is_accent(letter))
            g_string_append_unichar(folded, g_unichar_tolower(letter));
    }
    return g_string_free(folded, FALSE);
}

char *fx_name_tidy(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    GString *tidy = g_string_new(NULL);
    bool has_gap = false;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (has_gap && tidy->len > 0 && !g_unichar_isspace(letter))
            g_string_append_c(tidy, ' ');
        has_gap = g_unichar_isspace(letter);
        if (!has_gap)
            g_string_append_unichar(tidy, letter);
    }
    return g_string_free(tidy, FALSE);
}
