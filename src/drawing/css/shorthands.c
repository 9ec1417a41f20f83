#include "drawing/css/shorthands.h"

#include "drawing/css/color.h"
#include "drawing/css/declarations.h"
#include "drawing/css/number.h"

#include <math.h>
#include <string.h>

static const char *const side_names[FX_SIDES] = {"-top", "-right", "-bottom", "-left"};

FxSideProperty fx_side_property(const char *before, int side, const char *after)
{
    FxSideProperty property;
    g_strlcpy(property.text, before, sizeof property.text);
    g_strlcat(property.text, side_names[side], sizeof property.text);
    g_strlcat(property.text, after, sizeof property.text);
    return property;
}

static void add(GArray *declarations, const char *property, const char *value)
{
    fx_declarations_add(declarations, property, value, false);
}

static void expand_sides(GArray *declarations, const char *before, const char *after, char **words)
{
    static const int word_of_side[4][FX_SIDES] = {
        {0, 0, 0, 0}, {0, 1, 0, 1}, {0, 1, 2, 1}, {0, 1, 2, 3}};
    guint count = g_strv_length(words);
    for (int side = 0; side < FX_SIDES && count >= 1 && count <= 4; side++)
        add(declarations, fx_side_property(before, side, after).text,
            words[word_of_side[count - 1][side]]);
}

static void expand_border(GArray *declarations, const char *property, char **words)
{
    const char *width = "medium", *style = "none", *color = "currentcolor";
    FxColor unused;
    for (char **word = words; *word; word++) {
        if (!isnan(fx_css_length(*word, 1, NAN)) || fx_css_is(*word, "thin medium thick"))
            width = *word;
        else if (fx_css_color(*word, &unused))
            color = *word;
        else if (!fx_css_is(*word, "currentcolor"))
            style = *word;
    }
    for (int side = 0; side < FX_SIDES; side++) {
        if (strchr(property, '-') && !g_str_has_suffix(property, side_names[side]))
            continue;
        add(declarations, fx_side_property("border", side, "-width").text, width);
        add(declarations, fx_side_property("border", side, "-style").text, style);
        add(declarations, fx_side_property("border", side, "-color").text, color);
    }
}

static void expand_background(GArray *declarations, char **words)
{
    const char *color = "transparent", *image = "none";
    FxColor unused;
    for (char **word = words; *word; word++) {
        if (fx_css_color(*word, &unused))
            color = *word;
        else if (strchr(*word, '('))
            image = *word;
    }
    add(declarations, "background-color", color);
    add(declarations, "background-image", image);
}

static bool is_font_size(const char *word)
{
    FxQuantity size;
    if (fx_css_quantity(word, NULL, &size))
        return size.unit[0] != '\0';
    return fx_css_is(word, "xx-small x-small small medium large x-large xx-large smaller larger");
}

static void expand_font(GArray *declarations, const char *value)
{
    const char *style = "normal", *variant = "normal";
    g_autofree char *weight = g_strdup("normal");
    while (*value) {
        const char *end = fx_css_find(value, FX_CSS_SPACES "/");
        g_autofree char *word = g_strndup(value, end - value);
        value = end + strspn(end, FX_CSS_SPACES);
        if (is_font_size(word)) {
            g_autofree char *line_height = NULL;
            if (*value == '/') {
                value += 1 + strspn(value + 1, FX_CSS_SPACES);
                line_height = g_strndup(value, strcspn(value, FX_CSS_SPACES));
                value += strlen(line_height);
            }
            add(declarations, "font-style", style);
            add(declarations, "font-variant", variant);
            add(declarations, "font-weight", weight);
            add(declarations, "font-size", word);
            add(declarations, "line-height", line_height ? line_height : "normal");
            add(declarations, "font-family", value + strspn(value, FX_CSS_SPACES));
            return;
        }
        value += *value == '/';
        if (fx_css_is(word, "italic oblique")) {
            style = "italic";
        } else if (fx_css_is(word, "small-caps")) {
            variant = "small-caps";
        } else if (g_ascii_isdigit(*word) || fx_css_is(word, "bold bolder lighter")) {
            g_free(weight);
            weight = g_steal_pointer(&word);
        }
    }
}

static const char *find_usual_name(const char *property)
{
    static const char *const names[][2] = {{"word-wrap", "overflow-wrap"},
                                           {"text-wrap", "text-wrap-mode"},
                                           {"text-decoration-line", "text-decoration"},
                                           {"list-style", "list-style-type"},
                                           {"padding-inline-start", "padding-left"},
                                           {"margin-block-start", "margin-top"},
                                           {"margin-block-end", "margin-bottom"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_str_equal(property, names[i][0]))
            return names[i][1];
    return property;
}

void fx_shorthand_expand(GArray *declarations, const char *property, const char *value)
{
    bool is_border =
        fx_css_is(property, "border border-top border-right border-bottom border-left");
    bool is_border_part = fx_css_is(property, "border-width border-style border-color");
    if (is_border || is_border_part || fx_css_is(property, "margin padding background")) {
        g_auto(GStrv) words = fx_css_split(value, FX_CSS_SPACES);
        if (is_border)
            expand_border(declarations, property, words);
        else if (is_border_part)
            expand_sides(declarations, "border", strchr(property, '-'), words);
        else if (g_str_equal(property, "background"))
            expand_background(declarations, words);
        else
            expand_sides(declarations, property, "", words);
    } else if (g_str_equal(property, "font")) {
        expand_font(declarations, value);
    } else if (g_str_equal(property, "marker")) {
        add(declarations, "marker-start", value);
        add(declarations, "marker-mid", value);
        add(declarations, "marker-end", value);
    } else {
        add(declarations, find_usual_name(property), value);
        if (g_str_equal(property, "white-space"))
            add(declarations, "text-wrap-mode", fx_css_is(value, "nowrap pre") ? "nowrap" : "wrap");
    }
}
