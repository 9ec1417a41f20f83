#include "drawing/css/color.h"

#include "base/limits.h"
#include "base/parse.h"
#include "drawing/css/declarations.h"
#include "drawing/css/number.h"

#include <math.h>
#include <string.h>

typedef struct {
    double channels[3], alpha;
} Color;

// Each space has a pair of functions, which turn channels in place into sRGB's and out of them.
typedef struct {
    const char *names;
    const char *channels[3];
    double full[3]; // what 100% is
    void (*to_srgb)(double *channels);
    void (*from_srgb)(double *channels);
} Space;

static void keep(G_GNUC_UNUSED double *channels)
{
}

static void from_bytes(double *channels)
{
    for (int i = 0; i < 3; i++)
        channels[i] /= 255;
}

static void to_bytes(double *channels)
{
    for (int i = 0; i < 3; i++)
        channels[i] *= 255;
}

static void from_linear(double *channels)
{
    for (int i = 0; i < 3; i++)
        channels[i] = fx_srgb_from_linear(channels[i]);
}

static void to_linear(double *channels)
{
    for (int i = 0; i < 3; i++)
        channels[i] = fx_srgb_to_linear(channels[i]);
}

static void from_hsl(double *channels)
{
    double hue = channels[0] / 30, lightness = CLAMP(channels[2] / 100, 0, 1);
    double reach = CLAMP(channels[1] / 100, 0, 1) * MIN(lightness, 1 - lightness);
    for (int i = 0; i < 3; i++) {
        double sector = fmod(fmod(hue - 4 * i, 12) + 12, 12);
        channels[i] = lightness - reach * CLAMP(MIN(sector - 3, 9 - sector), -1, 1);
    }
}

static void to_hsl(double *channels)
{
    double r = channels[0], g = channels[1], b = channels[2];
    double high = fmax(r, fmax(g, b)), low = fmin(r, fmin(g, b)), chroma = high - low;
    double sector = 4 + (r - g) / chroma;
    if (high == r)
        sector = 6 + (g - b) / chroma;
    else if (high == g)
        sector = 2 + (b - r) / chroma;
    channels[0] = chroma > 0 ? fmod(sector, 6) * 60 : 0;
    channels[1] = chroma > 0 ? 100 * chroma / (1 - fabs(high + low - 1)) : 0;
    channels[2] = 50 * (high + low);
}

static void from_p3(double *channels)
{
    static const double to_rgb[3][3] = {
        {1.224940, -0.224940, 0}, {-0.042057, 1.042057, 0}, {-0.019638, -0.078636, 1.098274}};
    to_linear(channels);
    fx_channels_multiply(to_rgb, channels);
    from_linear(channels);
}

static void to_p3(double *channels)
{
    static const double from_rgb[3][3] = {
        {0.822462, 0.177538, 0}, {0.033194, 0.966806, 0}, {0.017083, 0.072397, 0.910520}};
    to_linear(channels);
    fx_channels_multiply(from_rgb, channels);
    from_linear(channels);
}

static const Space *find_space(const char *name)
{
    static const Space spaces[] = {
        {"rgb rgba", {"r", "g", "b"}, {255, 255, 255}, from_bytes, to_bytes},
        {"hsl hsla", {"h", "s", "l"}, {360, 100, 100}, from_hsl, to_hsl},
        {"srgb", {"r", "g", "b"}, {1, 1, 1}, keep, keep},
        {"srgb-linear", {"r", "g", "b"}, {1, 1, 1}, from_linear, to_linear},
        {"display-p3", {"r", "g", "b"}, {1, 1, 1}, from_p3, to_p3},
        {"oklab", {"l", "a", "b"}, {1, 0.4, 0.4}, fx_srgb_from_oklab, fx_srgb_to_oklab},
        {"oklch", {"l", "c", "h"}, {1, 0.4, 360}, fx_srgb_from_oklch, fx_srgb_to_oklch},
    };
    for (size_t i = 0; name && i < G_N_ELEMENTS(spaces); i++)
        if (fx_css_is(name, spaces[i].names))
            return &spaces[i];
    return NULL;
}

static bool read_color(const char *text, int depth, Color *color);

static bool read_channel(const char *text, const FxNamedNumber *names, double full, double *channel)
{
    FxQuantity quantity;
    if (!fx_css_quantity(text, names, &quantity))
        return false;
    *channel = quantity.unit[0] == '%' ? quantity.amount * full / 100 : quantity.amount;
    return true;
}

static bool read_channels(const char *function, const char *arguments, int depth, Color *color)
{
    g_auto(GStrv) all = fx_css_split(arguments, FX_CSS_SPACES ",/");
    char **words = all;
    Color origin = {.alpha = 1};
    if (fx_css_is(words[0], "from")) {
        if (!read_color(words[1], depth, &origin))
            return false;
        words += 2;
    }
    const Space *space = find_space(fx_css_is(function, "color") ? *words++ : function);
    if (!space)
        return false;
    space->from_srgb(origin.channels);
    FxNamedNumber names[6] = {[3] = {.name = "alpha", .value = origin.alpha}, {.name = "none"}};
    for (int i = 0; i < 3; i++)
        names[i] = (FxNamedNumber){.name = space->channels[i], .value = origin.channels[i]};
    for (int i = 0; i < 3; i++)
        if (!read_channel(words[i], names, space->full[i], &color->channels[i]))
            return false;
    space->to_srgb(color->channels);
    color->alpha = origin.alpha;
    return !words[3] || read_channel(words[3], names, 1, &color->alpha);
}

// `share` is NAN if the text gives none.
static bool read_ingredient(const char *text, int depth, Color *color, double *share)
{
    g_auto(GStrv) words = fx_css_split(text, FX_CSS_SPACES);
    *share = NAN;
    bool has_color = false;
    for (char **word = words; *word; word++)
        if (!read_channel(*word, NULL, 1, share))
            has_color = read_color(*word, depth, color);
    return has_color;
}

static bool read_mix(const char *arguments, int depth, Color *mix)
{
    g_auto(GStrv) parts = fx_css_split(arguments, ",");
    Color colors[2];
    double shares[2];
    if (g_strv_length(parts) != 3 || !read_ingredient(parts[1], depth, &colors[0], &shares[0]) ||
        !read_ingredient(parts[2], depth, &colors[1], &shares[1]))
        return false;
    shares[0] = fx_or(shares[0], 1 - fx_or(shares[1], 0.5));
    shares[1] = fx_or(shares[1], 1 - shares[0]);
    g_auto(GStrv) method = fx_css_split(parts[0], FX_CSS_SPACES);
    // The spaces that have a hue are stood in for by the one whose mixes are most like theirs.
    bool is_rgb = method[0] && fx_css_is(method[1], "srgb srgb-linear display-p3");
    const Space *space = find_space(is_rgb ? method[1] : "oklab");

    double cover = shares[0] * colors[0].alpha + shares[1] * colors[1].alpha;
    *mix = (Color){.alpha = cover / MAX(shares[0] + shares[1], 1)};
    for (int k = 0; k < 2 && cover > 0; k++) {
        space->from_srgb(colors[k].channels);
        for (int i = 0; i < 3; i++)
            mix->channels[i] += colors[k].channels[i] * shares[k] * colors[k].alpha / cover;
    }
    space->to_srgb(mix->channels);
    return true;
}

static bool read_color(const char *text, int depth, Color *color)
{
    if (!text || depth > FX_MAX_DEPTH)
        return false;
    g_auto(FxCssCall) call = {0};
    if (fx_css_call(text, &call)) {
        if (fx_css_is(call.name, "color-mix"))
            return read_mix(call.arguments, depth + 1, color);
        return read_channels(call.name, call.arguments, depth + 1, color);
    }
    FxColor plain;
    bool is_bare_hex = text[strspn(text, "0123456789abcdefABCDEF")] == '\0';
    if (is_bare_hex || fx_css_is(text, "none") || !fx_parse_color(text, &plain, NULL))
        return false;
    *color = (Color){.channels = {plain.r, plain.g, plain.b}, .alpha = plain.a / 255.0};
    from_bytes(color->channels);
    return true;
}

static uint8_t to_byte(double channel)
{
    return (uint8_t)lround(fmin(fmax(channel, 0), 1) * 255);
}

bool fx_css_color(const char *text, FxColor *color)
{
    Color exact;
    if (!read_color(text, 0, &exact))
        return false;
    *color = (FxColor){.r = to_byte(exact.channels[0]),
                       .g = to_byte(exact.channels[1]),
                       .b = to_byte(exact.channels[2]),
                       .a = to_byte(exact.alpha)};
    return true;
}
