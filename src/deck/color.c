#include "deck/color.h"

#include "base/parse.h"

#include <math.h>
#include <string.h>

static const char color_names[] = "srgbClr schemeClr sysClr prstClr scrgbClr hslClr";

typedef struct {
    double channels[3], alpha; // sRGB, from 0 to 1
} Color;

typedef struct {
    double hue, saturation, lightness; // the first in turns
} Hsl;

static Hsl to_hsl(const double *rgb)
{
    double most = MAX(rgb[0], MAX(rgb[1], rgb[2])), least = MIN(rgb[0], MIN(rgb[1], rgb[2]));
    double range = most - least;
    Hsl hsl = {.lightness = (most + least) / 2};
    if (range < 1e-9)
        return hsl;
    int top = most == rgb[0] ? 0 : most == rgb[1] ? 1 : 2;
    hsl.hue = (2 * top + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / range) / 6;
    hsl.saturation = range / (1 - fabs(2 * hsl.lightness - 1));
    return hsl;
}

static void from_hsl(Hsl hsl, double *rgb)
{
    double lightness = CLAMP(hsl.lightness, 0, 1);
    double reach = CLAMP(hsl.saturation, 0, 1) * MIN(lightness, 1 - lightness);
    for (int i = 0; i < 3; i++) {
        double from_own_hue = fabs(remainder(hsl.hue - i / 3.0, 1));
        rgb[i] = lightness + reach * CLAMP(3 - 12 * from_own_hue, -1, 1);
    }
}

// Applies an element such as lumMod or satOff to the part of a colour that its name starts with.
static void adjust(double *part, const char *prefix, const xmlNode *change, double value)
{
    const char *name = (const char *)change->name;
    if (!g_str_has_prefix(name, prefix))
        return;
    if (g_str_has_suffix(name, "Mod"))
        *part *= fx_markup_share(change, "val", 1);
    else
        *part = g_str_has_suffix(name, "Off") ? *part + value : value;
}

static void apply(Color *color, const xmlNode *change)
{
    double share = fx_markup_share(change, "val", 0);
    Hsl hsl = to_hsl(color->channels);
    adjust(&hsl.hue, "hue", change, fx_markup_degrees(change, "val") / 360);
    adjust(&hsl.saturation, "sat", change, share);
    adjust(&hsl.lightness, "lum", change, share);
    adjust(&color->alpha, "alpha", change, share);
    hsl.hue += fx_xml_is(change, "comp") ? 0.5 : 0;
    hsl.saturation *= !fx_xml_is(change, "gray");
    from_hsl(hsl, color->channels);

    // These mix with black or white in linear light.
    for (int i = 0; i < 3 && fx_xml_is(change, "shade tint"); i++) {
        double linear = fx_mix(fx_xml_is(change, "tint"), fx_srgb_to_linear(color->channels[i]),
                               CLAMP(share, 0, 1));
        color->channels[i] = fx_srgb_from_linear(linear);
    }
    for (int i = 0; i < 3 && fx_xml_is(change, "inv"); i++)
        color->channels[i] = 1 - color->channels[i];
}

static Color widen(FxColor color)
{
    return (Color){.channels = {color.r / 255.0, color.g / 255.0, color.b / 255.0},
                   .alpha = color.a / 255.0};
}

static uint8_t narrow(double channel)
{
    return (uint8_t)lround(255 * CLAMP(channel, 0, 1));
}

// Its names are CSS's, with three words shortened.
static FxColor parse(const char *text)
{
    g_autoptr(GString) name = g_string_new(text);
    static const char *const words[][2] = {{"dk", "dark"}, {"lt", "light"}, {"med", "medium"}};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_str_has_prefix(name->str, words[i][0]) && g_ascii_isupper(text[strlen(words[i][0])]))
            g_string_replace(name, words[i][0], words[i][1], 1);
    FxColor color = {0};
    return fx_parse_color(name->str, &color, NULL) ? color : (FxColor){0};
}

// `page` is NULL inside a theme, whose colours cannot name each other.
static Color read_plain(const FxPage *page, const xmlNode *element, const xmlNode *reference)
{
    const char *value = fx_xml_get(element, "val");
    Color color = {.alpha = 1};
    if (fx_xml_is(element, "schemeClr") && g_strcmp0(value, "phClr") == 0)
        return widen(fx_page_color(page, reference, NULL));
    if (fx_xml_is(element, "schemeClr"))
        return widen(page && value ? fx_page_theme_color(page, value) : (FxColor){0});
    if (fx_xml_is(element, "sysClr") && fx_xml_get(element, "lastClr"))
        return widen(parse(fx_xml_get(element, "lastClr")));
    if (fx_xml_is(element, "sysClr"))
        return widen(parse(value && g_str_has_suffix(value, "Text") ? "black" : "white"));
    if (fx_xml_is(element, "srgbClr prstClr"))
        return widen(parse(value));
    if (fx_xml_is(element, "hslClr"))
        from_hsl((Hsl){.hue = fx_markup_degrees(element, "hue") / 360,
                       .saturation = fx_markup_share(element, "sat", 0),
                       .lightness = fx_markup_share(element, "lum", 0)},
                 color.channels);
    static const char *const channels[] = {"r", "g", "b"};
    for (int i = 0; i < 3 && fx_xml_is(element, "scrgbClr"); i++)
        color.channels[i] =
            fx_srgb_from_linear(CLAMP(fx_markup_share(element, channels[i], 0), 0, 1));
    return color;
}

FxColor fx_page_color(const FxPage *page, const xmlNode *holder, const xmlNode *reference)
{
    const xmlNode *element =
        fx_xml_is(holder, color_names) ? holder : fx_markup_child(holder, color_names);
    if (!element)
        return (FxColor){0};
    Color color = read_plain(page, element, reference);
    FX_EACH_CHILD (change, element)
        apply(&color, change);
    return (FxColor){.r = narrow(color.channels[0]),
                     .g = narrow(color.channels[1]),
                     .b = narrow(color.channels[2]),
                     .a = narrow(color.alpha)};
}

static const char *map_name(const FxPage *page, const char *name)
{
    for (; page; page = page->parent) {
        const xmlNode *map = fx_markup_find(page->part->root, page->kind == FX_PAGE_MASTER
                                                                  ? "clrMap"
                                                                  : "clrMapOvr/overrideClrMapping");
        if (map)
            return fx_xml_get(map, name) ? fx_xml_get(map, name) : name;
    }
    return name;
}

FxColor fx_page_theme_color(const FxPage *page, const char *name)
{
    const xmlNode *scheme =
        page->theme ? fx_markup_find(page->theme->root, "themeElements/clrScheme") : NULL;
    return fx_page_color(NULL, fx_markup_child(scheme, map_name(page, name)), NULL);
}
