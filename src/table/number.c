#include "table/number.h"

#include "base/names.h"

#include <math.h>
#include <string.h>

static const char digits[] = "0123456789";

// The text with each kind of space as ' ', of minus as '-', and of apostrophe as '\''.
static char *simplify(const char *text)
{
    GString *simple = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isspace(letter))
            letter = ' ';
        else if (letter >= u'！' && letter <= u'～') // ASCII at full width
            letter -= u'！' - '!';
        else if (letter == u'−' || letter == u'–')
            letter = '-';
        else if (letter == u'’' || letter == u'′')
            letter = '\'';
        g_string_append_unichar(simple, letter);
    }
    return g_string_free(simple, FALSE);
}

// The length of the digits at `text`, with any marks between them.
static size_t span_figures(const char *text)
{
    size_t length = 0;
    while (g_ascii_isdigit(text[length]) ||
           (text[length] && strchr(length ? ".,' " : ".,", text[length]) &&
            g_ascii_isdigit(text[length + 1])))
        length++;
    return length;
}

static const char *find_figures(const char *text)
{
    while (*text && span_figures(text) == 0)
        text++;
    return text;
}

char fx_number_decimal_mark(const char *text)
{
    g_autofree char *simple = simplify(text);
    const char *start = find_figures(simple);
    g_autofree char *figures = g_strndup(start, span_figures(start));
    const char *first = strpbrk(figures, ".,"), *last = first;
    if (!first)
        return 0;
    while (strpbrk(last + 1, ".,"))
        last = strpbrk(last + 1, ".,");
    if (first != last && *first == *last)
        return *last == '.' ? ',' : '.';
    bool could_group = first == last && first > figures && first - figures <= 3 &&
                       *figures != '0' && strlen(last + 1) == 3;
    return could_group ? 0 : *last;
}

// Groups have three digits, but for the first, and in India those between have two.
static bool append_whole_part(GString *plain, const char *figures, size_t length)
{
    for (size_t at = 0; at < length;) {
        size_t group = strspn(figures + at, digits);
        bool is_first = at == 0, is_last = at + group == length;
        if (is_last ? !is_first && group != 3 : group > 3 || group < (is_first ? 1U : 2U))
            return false;
        g_string_append_len(plain, figures + at, (gssize)group);
        at += group + 1;
    }
    return true;
}

// Reads the figures at `*at`, and any exponent, and moves past them.
static bool scan_figures(const char **at, char decimal_mark, double *value)
{
    g_autofree char *figures = g_strndup(*at, span_figures(*at));
    const char *mark = strchr(figures, decimal_mark);
    g_autoptr(GString) plain = g_string_new(NULL);
    if (!*figures ||
        !append_whole_part(plain, figures, mark ? (size_t)(mark - figures) : strlen(figures)))
        return false;
    if (mark && mark[1 + strspn(mark + 1, digits)])
        return false;
    g_string_append_printf(plain, ".%s", mark ? mark + 1 : "");
    *at += strlen(figures);
    if (g_ascii_tolower(**at) == 'e') {
        size_t start = (*at)[1] == '+' || (*at)[1] == '-' ? 2 : 1;
        size_t length = strspn(*at + start, digits);
        length += length > 0 ? start : 0;
        g_string_append_len(plain, *at, (gssize)length);
        *at += length;
    }
    *value = g_ascii_strtod(plain->str, NULL);
    return isfinite(*value);
}

static double scan_sign(const char **at)
{
    double sign = **at == '-' ? -1 : 1;
    *at += **at == '-' || **at == '+';
    *at += strspn(*at, " ");
    return sign;
}

static bool scan_quantity(const char *at, char decimal_mark, FxQuantity *quantity)
{
    double sign = scan_sign(&at);
    if (g_unichar_type(g_utf8_get_char(at)) == G_UNICODE_CURRENCY_SYMBOL) {
        g_utf8_strncpy(quantity->before, at, 1);
        at = g_utf8_next_char(at);
        at += strspn(at, " ");
        sign *= scan_sign(&at);
    }
    if (!scan_figures(&at, decimal_mark, &quantity->value))
        return false;
    quantity->value *= sign;
    at += strspn(at, " ");
    return !strpbrk(at, digits) &&
           g_strlcpy(quantity->after, at, sizeof quantity->after) < sizeof quantity->after;
}

bool fx_quantity_parse(const char *text, char decimal_mark, FxQuantity *quantity, GError **error)
{
    g_autofree char *simple = simplify(text);
    char own_mark = fx_number_decimal_mark(text);
    if (own_mark)
        decimal_mark = own_mark;
    *quantity = (FxQuantity){0};
    if (!scan_quantity(simple, decimal_mark ? decimal_mark : '.', quantity))
        return fx_refuse(error, "'%s' is not a number", text);
    const char *figures = find_figures(simple);
    if (!decimal_mark && strcspn(figures, ".,") < span_figures(figures))
        return fx_refuse(error,
                         "'%s' could have thousands or decimals; write it without a "
                         "thousands separator, or with another number of decimals",
                         text);
    return true;
}

// Shortens "north-north-east" to "nne".
static char *spell_with_letters(const char *text)
{
    static const char *const words[][2] = {{"north", "n"}, {"south", "s"}, {"east", "e"},
                                           {"west", "w"},  {"-", ""},      {"degrees", ""},
                                           {"deg", ""}};
    g_autofree char *folded = fx_name_fold(text);
    GString *letters = g_string_new(folded);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        g_string_replace(letters, words[i][0], words[i][1], 0);
    return g_string_free(letters, FALSE);
}

static bool read_compass_point(const char *letters, double *degrees)
{
    static const char *const points[] = {"n", "nne", "ne", "ene", "e", "ese", "se", "sse",
                                         "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"};
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++) {
        *degrees = 22.5 * (double)i;
        if (g_str_equal(letters, points[i]))
            return true;
    }
    return false;
}

// Reads degrees, and then any minutes and seconds. An angle never has thousands.
static bool scan_sexagesimal(const char **at, double *degrees)
{
    static const char signs[] = " :'\"°º˚″”"; // as bytes, none of which starts a letter or a digit
    *degrees = 0;
    bool is_whole = true;
    for (int part = 0; part < 3 && is_whole && span_figures(*at) > 0; part++) {
        g_autofree char *figures = g_strndup(*at, strcspn(*at, signs));
        const char *rest = g_strdelimit(figures, ",", '.');
        double value;
        if (!scan_figures(&rest, '.', &value) || (part > 0 && value >= 60))
            return false;
        is_whole = !strchr(figures, '.');
        *degrees += value / pow(60, part);
        *at += rest - figures;
        *at += strspn(*at, signs);
    }
    return true;
}

// `letters` gains what stands before and after the figures.
static bool scan_angle(const char *text, double *degrees, bool *has_sign, char **letters)
{
    const char *at = text;
    while (g_ascii_isalpha(*at) || *at == ' ')
        at++;
    g_autofree char *before = g_strndup(text, at - text);
    *has_sign = *at == '-';
    double sign = scan_sign(&at);
    if (span_figures(at) == 0 || !scan_sexagesimal(&at, degrees) || strchr(at, '-'))
        return false;
    *degrees *= sign;
    g_autofree char *both = g_strconcat(before, at, NULL);
    *letters = spell_with_letters(both);
    return true;
}

bool fx_angle_parse(const char *text, FxAngleKind kind, double *degrees, GError **error)
{
    static const struct {
        const char *noun, *example, *positive, *negative;
        double min, max;
    } kinds[] = {
        [FX_ANGLE_LATITUDE] = {"latitude", "-33.87 or 33.87 S", "n", "s", -90, 90},
        [FX_ANGLE_LONGITUDE] = {"longitude", "-74.01 or 74.01 W", "e", "w", -180, 180},
        [FX_ANGLE_BEARING] = {"bearing", "225 or SW", "t", NULL, -180, 360},
    };
    g_autofree char *point = kind == FX_ANGLE_BEARING ? spell_with_letters(text) : NULL;
    if (point && read_compass_point(point, degrees))
        return true;
    g_autofree char *simple = simplify(text);
    g_autofree char *letters = NULL;
    bool has_sign;
    bool is_read = scan_angle(simple, degrees, &has_sign, &letters);
    bool is_negated = is_read && g_strcmp0(letters, kinds[kind].negative) == 0;
    if (!is_read ||
        (*letters && (has_sign || !(is_negated || g_str_equal(letters, kinds[kind].positive)))))
        return fx_refuse(error, "'%s' is not a %s; write it like %s", text, kinds[kind].noun,
                         kinds[kind].example);
    if (is_negated)
        *degrees = -*degrees;
    if (*degrees < kinds[kind].min || *degrees > kinds[kind].max)
        return fx_refuse(error, "a %s of %s is out of range; use %g to %g", kinds[kind].noun, text,
                         kinds[kind].min, kinds[kind].max);
    return true;
}
