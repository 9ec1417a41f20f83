#include "drawing/css/value.h"

#include "base/limits.h"
#include "base/parse.h"
#include "drawing/css/color.h"
#include "drawing/css/declarations.h"
#include "drawing/css/number.h"

#include <string.h>

enum { MAX_SUBSTITUTED_BYTES = 1 << 14 };

static bool substitute(GString *result, const char *value, FxVariableFn look_up, void *data,
                       int depth)
{
    for (const char *at; (at = strstr(value, "var("));) {
        g_string_append_len(result, value, at - value);
        g_auto(FxCssCall) call = {0};
        fx_css_call(at, &call);
        const char *comma = fx_css_find(call.arguments, ",");
        g_autofree char *name = g_strchomp(g_strndup(call.arguments, comma - call.arguments));
        g_autofree char *found = look_up(data, name);
        if (found)
            g_string_append(result, found);
        else if (!*comma || depth > FX_MAX_DEPTH ||
                 !substitute(result, comma + 1, look_up, data, depth + 1))
            return false;
        if (result->len > MAX_SUBSTITUTED_BYTES)
            return false;
        value = call.end;
    }
    g_string_append(result, value);
    return true;
}

char *fx_css_substitute(const char *value, FxVariableFn look_up, void *data)
{
    g_autoptr(GString) result = g_string_new(NULL);
    return substitute(result, value, look_up, data, 0) ? g_strstrip(g_strdup(result->str)) : NULL;
}

// Is false, and writes nothing, if the text is neither a colour nor a quantity.
static bool write_result(GString *result, const char *text)
{
    FxColor color;
    FxQuantity quantity;
    if (fx_css_quantity(text, NULL, &quantity)) {
        g_string_append_printf(result, "%g%s", quantity.amount, quantity.unit);
    } else if (fx_css_color(text, &color)) {
        g_autofree char *hex = fx_color_to_text(color);
        g_string_append(result, hex);
    } else {
        return false;
    }
    return true;
}

static void simplify(GString *result, const char *value, bool is_dark, int depth);

static void simplify_call(GString *result, const FxCssCall *call, bool is_dark, int depth)
{
    if (fx_css_is(call->name, "light-dark")) {
        g_auto(GStrv) choices = fx_css_split(call->arguments, ",");
        if (g_strv_length(choices) == 2)
            simplify(result, choices[is_dark], is_dark, depth);
        return;
    }
    g_autoptr(GString) text = g_string_new(call->name);
    g_string_append_c(text, '(');
    // Within a colour, working anything else out first would only round it.
    bool is_color = fx_css_is(call->name, "rgb rgba hsl hsla oklab oklch color color-mix");
    if (fx_css_is(call->name, "url") || (is_color && !strstr(call->arguments, "light-dark(")))
        g_string_append(text, call->arguments);
    else
        simplify(text, call->arguments, is_dark, depth);
    g_string_append_c(text, ')');
    if (!write_result(result, text->str))
        g_string_append(result, text->str);
}

static void simplify(GString *result, const char *value, bool is_dark, int depth)
{
    while (*value && depth < FX_MAX_DEPTH) {
        g_auto(FxCssCall) call = {0};
        if (fx_css_call(value, &call)) {
            simplify_call(result, &call, is_dark, depth + 1);
            value = call.end;
            continue;
        }
        size_t length = MAX(fx_css_find(value, FX_CSS_SPACES ",/") - value, 1);
        g_autofree char *word = g_strndup(value, length);
        if (!g_str_has_suffix(word, "rem") || !write_result(result, word))
            g_string_append(result, word);
        value += length;
    }
}

char *fx_css_simplify(const char *value, bool is_dark)
{
    GString *result = g_string_new(NULL);
    simplify(result, value, is_dark, 0);
    return g_string_free(result, FALSE);
}
