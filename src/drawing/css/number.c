#include "drawing/css/number.h"

#include "base/limits.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *at;
    const FxNamedNumber *names;
    int depth;
} Reader;

static bool read_sum(Reader *reader, FxQuantity *sum);

static bool take(Reader *reader, const char *text)
{
    while (g_ascii_isspace(*reader->at))
        reader->at++;
    if (g_ascii_strncasecmp(reader->at, text, strlen(text)) != 0)
        return false;
    reader->at += strlen(text);
    return true;
}

static size_t count_letters(const char *text)
{
    size_t count = 0;
    while (g_ascii_isalpha(text[count]))
        count++;
    return count;
}

static void convert_unit(FxQuantity *quantity)
{
    static const struct {
        const char *from, *to;
        double factor;
    } units[] = {{"pt", "px", 96.0 / 72}, {"pc", "px", 16},        {"in", "px", 96},
                 {"cm", "px", 96 / 2.54}, {"mm", "px", 96 / 25.4}, {"rem", "px", 16},
                 {"ex", "em", 0.5},       {"ch", "em", 0.5},       {"rad", "deg", 180 / G_PI},
                 {"turn", "deg", 360}};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (g_str_equal(quantity->unit, units[i].from)) {
            quantity->amount *= units[i].factor;
            g_strlcpy(quantity->unit, units[i].to, sizeof quantity->unit);
        }
    }
}

static bool read_literal(Reader *reader, FxQuantity *quantity)
{
    size_t length = count_letters(reader->at);
    for (const FxNamedNumber *named = reader->names; named && named->name; named++) {
        if (strlen(named->name) == length && strncmp(named->name, reader->at, length) == 0) {
            *quantity = (FxQuantity){.amount = named->value};
            reader->at += length;
            return true;
        }
    }
    char *end;
    *quantity = (FxQuantity){.amount = g_ascii_strtod(reader->at, &end)};
    length = *end == '%' ? 1 : count_letters(end);
    if (end == reader->at || length >= sizeof quantity->unit)
        return false;
    for (size_t i = 0; i < length; i++)
        quantity->unit[i] = g_ascii_tolower(end[i]);
    convert_unit(quantity);
    reader->at = end + length;
    return true;
}

// Reads one more argument, and keeps whichever of it and `kept` that `choose` returns.
static bool read_bound(Reader *reader, double (*choose)(double, double), FxQuantity *kept)
{
    FxQuantity next;
    if (!read_sum(reader, &next) || !g_str_equal(next.unit, kept->unit))
        return false;
    kept->amount = choose(kept->amount, next.amount);
    return true;
}

static bool read_term(Reader *reader, FxQuantity *term)
{
    bool is_min = take(reader, "min(");
    bool is_bounded = is_min || take(reader, "max(");
    bool is_clamp = !is_bounded && take(reader, "clamp(");
    if (!is_bounded && !is_clamp && !take(reader, "calc(") && !take(reader, "("))
        return read_literal(reader, term);
    if (++reader->depth > FX_MAX_DEPTH || !read_sum(reader, term))
        return false;
    for (int i = 1; (is_bounded || is_clamp) && take(reader, ","); i++)
        if (!read_bound(reader, is_min || (is_clamp && i == 2) ? fmin : fmax, term))
            return false;
    reader->depth--;
    return take(reader, ")");
}

static bool read_product(Reader *reader, FxQuantity *product)
{
    if (!read_term(reader, product))
        return false;
    while (true) {
        bool divides = take(reader, "/");
        if (!divides && !take(reader, "*"))
            return true;
        FxQuantity factor;
        if (!read_term(reader, &factor))
            return false;
        product->amount *= divides ? 1 / factor.amount : factor.amount;
        if (*factor.unit)
            memcpy(product->unit, factor.unit, sizeof factor.unit);
    }
}

static bool read_sum(Reader *reader, FxQuantity *sum)
{
    if (!read_product(reader, sum))
        return false;
    while (true) {
        bool subtracts = take(reader, "-");
        if (!subtracts && !take(reader, "+"))
            return true;
        FxQuantity next;
        if (!read_product(reader, &next) || !g_str_equal(next.unit, sum->unit))
            return false;
        sum->amount += subtracts ? -next.amount : next.amount;
    }
}

bool fx_css_quantity(const char *text, const FxNamedNumber *names, FxQuantity *quantity)
{
    Reader reader = {.at = text, .names = names};
    if (!text || !read_term(&reader, quantity))
        return false;
    take(&reader, "");
    return !*reader.at && isfinite(quantity->amount);
}

double fx_css_length(const char *text, double font_size, double whole)
{
    FxQuantity length;
    if (!fx_css_quantity(text, NULL, &length))
        return NAN;
    if (g_str_equal(length.unit, "%"))
        return length.amount * whole / 100;
    if (g_str_equal(length.unit, "em"))
        return length.amount * font_size;
    return !*length.unit || g_str_equal(length.unit, "px") ? length.amount : NAN;
}

int fx_css_numbers(const char *text, double *numbers, int capacity)
{
    int count = 0;
    while (text && count < capacity) {
        char *end;
        double number = g_ascii_strtod(text, &end);
        if (end == text || !isfinite(number))
            break;
        numbers[count++] = number;
        text = end + strspn(end, ", \t\n");
    }
    return count;
}

double fx_or(double number, double otherwise)
{
    return isnan(number) ? otherwise : number;
}
