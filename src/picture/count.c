#include "picture/count.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { MAX_DIGITS = 15 }; // as many as a double holds

// A sign is one only at the start of a word, and may stand before a currency. Digits are grouped in
// threes, or as in India. Spaces and apostrophes join only groups of three.
static const char number_pattern[] =
    "(?:(?<![\\p{L}\\p{N}%])(?<sign>[-+\\x{2212}])(?<currency>\\p{Sc}?))?"
    "(?<figures>(?:[1-9][0-9]{0,2}(?:[ '\\x{2019}\\x{a0}\\x{2009}\\x{202f}][0-9]{3})+(?![0-9])"
    "|[0-9]+|(?<![\\p{L}\\p{N}.])(?=\\.[0-9]))(?:[.,][0-9]+)*)";

// A number as it was typed.
typedef struct {
    char *before; // the words since the number before it, with any currency that follows its sign
    char *sign;
    char *figures;
    size_t currency; // how many bytes at the end of `before` follow the sign
    int start, end;  // where `before` starts and `figures` end, in the text
} Token;

// What figures mean, and how they are written.
typedef struct {
    double magnitude;
    int whole_digits, decimals;
    bool padded;    // with leading zeros
    gunichar group; // or 0
    bool in_pairs;  // above the thousands, as in India
    gunichar point; // or 0
} Figures;

static void clear_token(gpointer data)
{
    Token *token = data;
    g_free(token->before);
    g_free(token->sign);
    g_free(token->figures);
}

// The last token has the words after the last number, and no figures.
static GArray *find_tokens(const char *text)
{
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    g_array_set_clear_func(tokens, clear_token);
    g_autoptr(GRegex) number = g_regex_new(number_pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int done = 0;
    for (g_regex_match(number, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        Token token = {.sign = g_match_info_fetch_named(match, "sign"),
                       .figures = g_match_info_fetch_named(match, "figures"),
                       .start = done};
        int start;
        g_match_info_fetch_pos(match, 0, &start, &token.end);
        g_autofree char *currency = g_match_info_fetch_named(match, "currency");
        token.before = g_strdup_printf("%.*s%s", start - done, text + done, currency);
        token.currency = strlen(currency);
        g_array_append_val(tokens, token);
        done = token.end;
    }
    Token rest = {.before = g_strdup(text + done), .sign = g_strdup(""), .figures = g_strdup("")};
    g_array_append_val(tokens, rest);
    return tokens;
}

// Reads figures in which `point` marks the decimals. False if they cannot be read so.
static bool read_figures(const char *text, gunichar point, Figures *figures)
{
    *figures = (Figures){.padded = text[0] == '0' && g_ascii_isdigit(text[1])};
    int run = 0; // digits since the last mark
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar mark = g_utf8_get_char(at);
        if (g_ascii_isdigit(*at)) {
            figures->magnitude = 10 * figures->magnitude + (*at - '0');
            *(figures->point ? &figures->decimals : &figures->whole_digits) += 1;
            run += !figures->point;
            continue;
        }
        if (figures->point)
            return false;
        if (mark == point) {
            figures->point = point;
            continue;
        }
        bool opens = !figures->group && run >= 1 && run <= 3 && text[0] != '0';
        bool continues = mark == figures->group && (run == 3 || (run == 2 && mark == ','));
        if (!opens && !continues)
            return false;
        figures->in_pairs |= continues && run == 2;
        figures->group = mark;
        run = 0;
    }
    if (figures->whole_digits + figures->decimals > MAX_DIGITS)
        return false;
    figures->magnitude /= pow(10, figures->decimals);
    return !figures->group || run == 3;
}

static bool read_both(const Token *from, const Token *to, Figures *first, Figures *last)
{
    // So 1,234 is a thousand and more, and 1.234 is not, unless the other end shows otherwise.
    for (const char *point = ".,"; *point; point++)
        if (read_figures(from->figures, *point, first) && read_figures(to->figures, *point, last))
            return true;
    return false;
}

// The way of writing that suits every number between the two.
static Figures merge_styles(Figures a, Figures b)
{
    int padding = MAX(a.padded ? a.whole_digits : 0, b.padded ? b.whole_digits : 0);
    return (Figures){.whole_digits = MAX(padding, a.whole_digits && b.whole_digits),
                     .decimals = MAX(a.decimals, b.decimals),
                     .group = a.group ? a.group : b.group,
                     .in_pairs = a.in_pairs || b.in_pairs,
                     .point = a.point ? a.point : b.point};
}

// `units` counts the last decimal place.
static void append_figures(GString *text, double units, Figures style)
{
    g_autofree char *digits = g_strdup_printf("%0*.0f", style.whole_digits + style.decimals, units);
    int place = (int)strlen(digits) - style.decimals; // how many whole digits are left to write
    for (const char *digit = digits; *digit; digit++, place--) {
        bool starts_group = place >= 3 && (place - 3) % (style.in_pairs ? 2 : 3) == 0;
        if (place == 0)
            g_string_append_unichar(text, style.point);
        else if (style.group && starts_group && digit > digits)
            g_string_append_unichar(text, style.group);
        g_string_append_c(text, *digit);
    }
}

static bool is_negative(const Token *token)
{
    return *token->sign && *token->sign != '+';
}

static const char *choose_sign(const Token *from, const Token *to, double units)
{
    if (units < 0)
        return is_negative(from) ? from->sign : to->sign;
    if (*from->sign != '+' && *to->sign != '+')
        return "";
    return units > 0 || (*from->sign == '+' && *to->sign == '+') ? "+" : "";
}

// The index of the one number that differs, or -1.
static int find_difference(const GArray *from, const GArray *to)
{
    if (from->len != to->len)
        return -1;
    int found = -1;
    for (guint i = 0; i < from->len; i++) {
        const Token *a = &g_array_index(from, Token, i), *b = &g_array_index(to, Token, i);
        if (!g_str_equal(a->before, b->before))
            return -1;
        if (g_str_equal(a->sign, b->sign) && g_str_equal(a->figures, b->figures))
            continue;
        if (found >= 0)
            return -1;
        found = (int)i;
    }
    return found;
}

char *fx_count_between(const char *from, const char *to, double mix)
{
    if (!g_utf8_validate(from, -1, NULL) || !g_utf8_validate(to, -1, NULL))
        return NULL;
    g_autoptr(GArray) from_tokens = find_tokens(from);
    g_autoptr(GArray) to_tokens = find_tokens(to);
    int index = find_difference(from_tokens, to_tokens);
    if (index < 0)
        return NULL;
    const Token *a = &g_array_index(from_tokens, Token, index);
    const Token *b = &g_array_index(to_tokens, Token, index);
    Figures first, last;
    if (!read_both(a, b, &first, &last))
        return NULL;
    if (mix <= 0 || mix >= 1)
        return g_strdup(mix <= 0 ? from : to);

    Figures style = merge_styles(first, last);
    double scale = pow(10, style.decimals);
    double start = round(first.magnitude * scale) * (is_negative(a) ? -1 : 1);
    double end = round(last.magnitude * scale) * (is_negative(b) ? -1 : 1);
    double units = round(start + (end - start) * mix);

    GString *text = g_string_new_len(from, a->start);
    g_string_append(text, a->before);
    g_string_insert(text, (gssize)(text->len - MAX(a->currency, b->currency)),
                    choose_sign(a, b, units));
    append_figures(text, fabs(units), style);
    g_string_append(text, from + a->end);
    return g_string_free(text, FALSE);
}
