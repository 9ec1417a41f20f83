#include "effect/role.h"

#include <glib.h>
#include <math.h>

const char *const fx_role_names[] = {
    "main",      "fine",  "tint",  "accent", "partner", "gleam", "fill",  "wash", "counterwash",
    "underwash", "sheen", "words", "muted",  "rule",    "panel", "alert", "good", NULL};

static const double grey_chroma = 0.035; // below this a colour has no hue to speak of

FxRole fx_role_find(const char *word)
{
    for (int i = 0; word && fx_role_names[i]; i++)
        if (g_ascii_strcasecmp(word, fx_role_names[i]) == 0)
            return FX_ROLE_MAIN + i;
    return FX_ROLE_NONE;
}

bool fx_role_is_branded(FxRole role)
{
    return role >= FX_ROLE_MAIN && role <= FX_ROLE_SHEEN;
}

static bool is_on_dark(const FxScheme *scheme)
{
    return fx_color_is_dark(scheme->beneath.color);
}

static bool is_grey(FxColor color)
{
    return fx_color_to_oklch(color).chroma < grey_chroma;
}

// Near white or near black, with a trace of the hue of what lies beneath.
static FxColor choose_words(const FxBeneath *beneath)
{
    FxColor light = FX_RGB(0xe9f1fb), dark = FX_RGB(0x101b2d);
    FxColor words = fx_color_is_dark(beneath->color) ? light : dark;
    if (fx_beneath_contrast(beneath, words) < FX_WORDS_CONTRAST)
        words =
            fx_beneath_contrast(beneath, light) > fx_beneath_contrast(beneath, dark) ? light : dark;
    FxOklch under = fx_color_to_oklch(beneath->color), tinted = fx_color_to_oklch(words);
    const double least_chroma = 0.008, kindred_hues = 40;
    if (under.chroma > least_chroma &&
        fabs(remainder(under.hue - tinted.hue, 360)) > kindred_hues) {
        tinted.hue = under.hue;
        tinted.chroma = fmin(tinted.chroma, 0.018);
        words = fx_color_from_oklch(tinted);
    }
    return fx_legible(words, beneath, FX_WORDS_CONTRAST, FX_WORDS_CONTRAST);
}

// A brand's colour is moved no further than it must be. One that is nobody's can be as strong on
// white as it was on navy, unless it is yellow or orange, which would turn brown.
static FxColor choose_ink(FxColor color, const FxBeneath *beneath, bool is_usual)
{
    const double gentle = 3.6, strong = 5.4;
    bool is_dark = fx_color_is_dark(beneath->color);
    double hue = fx_color_to_oklch(color).hue;
    bool is_warm = hue > 40 && hue < 118;
    if (is_usual && !is_dark && !is_warm)
        return fx_legible(color, beneath, FX_WORDS_CONTRAST, strong);
    // Black turns to white, as a logo does, and not to grey.
    if (is_grey(color) && fx_beneath_contrast(beneath, color) < FX_INK_CONTRAST)
        return choose_words(beneath);
    return fx_legible(color, beneath, FX_INK_CONTRAST, is_dark ? strong : gentle);
}

// The first, unless it is all but lost and a later one stands out as it is.
static int pick_main(const FxBrand *brand, const FxBeneath *beneath)
{
    const double all_but_lost = 1.8;
    if (fx_beneath_contrast(beneath, brand->colors[0]) >= all_but_lost)
        return 0;
    for (int i = 1; i < brand->count; i++)
        if (fx_beneath_contrast(beneath, brand->colors[i]) >= FX_INK_CONTRAST)
            return i;
    return 0;
}

FxScheme fx_scheme_create(const FxBeneath *beneath, const FxBrand *brand, const FxColor *given,
                          FxColor usual)
{
    FxScheme scheme = {.beneath = *beneath, .own = usual};
    // A colour that is lost on the guess was surely meant for a white slide.
    const FxColor *wanted = given ? given : brand->count > 0 ? brand->colors : NULL;
    if (beneath->is_guess && wanted && fx_beneath_contrast(beneath, *wanted) < FX_INK_CONTRAST)
        scheme.beneath = fx_beneath_flat(FX_RGB(0xffffff));
    scheme.has_one_ink = beneath->is_guess;
    beneath = &scheme.beneath;
    int picked = brand->count > 0 && !given ? pick_main(brand, beneath) : 0;
    if (given || brand->count > 0)
        scheme.own = given ? *given : brand->colors[picked];
    if (brand->count > 1)
        scheme.second = brand->colors[picked == 0];
    scheme.is_usual = brand->count == 0 && fx_colors_match(scheme.own, usual);
    scheme.main = given ? *given : choose_ink(scheme.own, beneath, scheme.is_usual);
    return scheme;
}

static FxColor recolor(FxColor color, double lightness, double most_chroma)
{
    FxOklch changed = fx_color_to_oklch(fx_color_at_lightness(color, lightness));
    changed.chroma = fmin(changed.chroma, most_chroma);
    return fx_color_from_oklch(changed);
}

static FxColor choose_tint(const FxScheme *scheme)
{
    FxColor tint =
        is_on_dark(scheme) ? recolor(scheme->own, 0.955, 0.035) : recolor(scheme->own, 0.3, 0.12);
    return fx_legible(tint, &scheme->beneath, FX_WORDS_CONTRAST, FX_WORDS_CONTRAST);
}

static FxColor choose_gleam(const FxScheme *scheme)
{
    const double nearly_white = 1.25;
    if (fx_color_contrast(scheme->main, FX_RGB(0xffffff)) < nearly_white)
        return recolor(scheme->own, 0.5, 0.05);
    return recolor(scheme->own, 0.97, 0.025);
}

// Degrees to a hue that blends cleanly with this one: warm colours lean toward magenta, and the
// others toward violet.
static double turn_to_neighbour(double hue)
{
    bool is_warm = hue < 118 || hue > 320;
    return is_warm ? -32 : 32;
}

static FxColor turn_hue(FxColor color, double share_of_turn)
{
    FxOklch turned = fx_color_to_oklch(color);
    if (turned.chroma < grey_chroma)
        return color;
    turned.hue += share_of_turn * turn_to_neighbour(turned.hue);
    turned.chroma = fmax(turned.chroma, 0.15);
    return fx_color_from_oklch(turned);
}

static FxColor partner_of(const FxScheme *scheme)
{
    if (scheme->second.a > 0)
        return scheme->second;
    return scheme->is_usual ? FX_RGB(0x8a5cff) : turn_hue(scheme->own, 1);
}

// A wash is deep on a dark background and pale on a light one, so that the same words suit both it
// and the background.
static FxColor choose_wash(const FxScheme *scheme, FxColor color, double lift)
{
    double under = fx_color_to_oklch(scheme->beneath.color).lightness;
    if (is_on_dark(scheme))
        return recolor(color, (is_grey(color) ? 0.42 : 0.58) + lift, 0.25);
    double lightness = fmax(under - 0.25, 0.72) + 0.1 * lift;
    return recolor(color, fmax(lightness, fmin(fx_color_to_oklch(color).lightness, 0.9)), 0.135);
}

// Thinned over navy, orange is brown and yellow is olive. Over a deep red they glow like embers.
static FxColor choose_underwash(const FxScheme *scheme)
{
    FxOklch own = fx_color_to_oklch(scheme->own);
    bool is_warm = own.hue > 35 && own.hue < 118 && own.chroma >= grey_chroma;
    if (!is_warm || !is_on_dark(scheme))
        return (FxColor){0};
    FxColor ember = fx_color_from_oklch(
        (FxOklch){.lightness = 0.34, .chroma = 0.14, .hue = 0.42 * own.hue - 13});
    ember.a = 220;
    return ember;
}

// An area needs no contrast, only to be told from what is round it.
static FxColor choose_fill(const FxScheme *scheme)
{
    const double distinct = 1.25;
    return fx_beneath_contrast(&scheme->beneath, scheme->own) >= distinct && !scheme->is_usual
               ? scheme->own
               : choose_ink(scheme->own, &scheme->beneath, scheme->is_usual);
}

static FxColor fade_words(const FxBeneath *beneath, double strength)
{
    return fx_color_mix(beneath->color, choose_words(beneath), strength);
}

static FxColor derive(const FxScheme *scheme, FxRole role, const FxColor *usual)
{
    const FxBeneath *beneath = &scheme->beneath;
    switch (role) {
    case FX_ROLE_NONE:
    case FX_ROLE_MAIN:
        break;
    case FX_ROLE_FINE:
        if (scheme->has_one_ink)
            return scheme->main;
        return fx_legible(scheme->main, beneath, FX_WORDS_CONTRAST, is_on_dark(scheme) ? 7 : 5.4);
    case FX_ROLE_TINT:
        return choose_tint(scheme);
    case FX_ROLE_ACCENT:
        return scheme->second.a > 0 ? choose_ink(scheme->second, beneath, false)
                                    : choose_tint(scheme);
    case FX_ROLE_PARTNER:
        return choose_ink(partner_of(scheme), beneath, scheme->is_usual);
    case FX_ROLE_GLEAM:
        return choose_gleam(scheme);
    case FX_ROLE_FILL:
        return choose_fill(scheme);
    case FX_ROLE_WASH:
        return choose_wash(scheme, scheme->own, 0);
    case FX_ROLE_COUNTERWASH:
        return choose_wash(scheme, partner_of(scheme), 0);
    case FX_ROLE_UNDERWASH:
        return choose_underwash(scheme);
    case FX_ROLE_SHEEN:
        return choose_wash(scheme, turn_hue(scheme->own, -0.55), 0.22);
    case FX_ROLE_WORDS:
        return choose_words(beneath);
    case FX_ROLE_MUTED:
        return fx_legible(fade_words(beneath, 0.7), beneath, FX_WORDS_CONTRAST, FX_WORDS_CONTRAST);
    case FX_ROLE_RULE:
        return fade_words(beneath, 0.18);
    case FX_ROLE_PANEL:
        return fade_words(beneath, 0.05);
    case FX_ROLE_ALERT:
        return choose_ink(usual ? *usual : FX_RGB(0xff3b4a), beneath, true);
    case FX_ROLE_GOOD:
        return choose_ink(FX_RGB(0x19c98a), beneath, true);
    }
    return scheme->main;
}

// The usual colours were chosen together by eye, and stay for as long as they serve.
static bool keeps_usual(const FxScheme *scheme, FxRole role, FxColor usual)
{
    bool is_wash = role >= FX_ROLE_WASH && role <= FX_ROLE_SHEEN;
    if (!scheme->is_usual || !is_on_dark(scheme) || !fx_role_is_branded(role))
        return false;
    double least = role == FX_ROLE_FINE ? FX_WORDS_CONTRAST : FX_INK_CONTRAST;
    return is_wash || (fx_colors_match(scheme->main, scheme->own) &&
                       fx_beneath_contrast(&scheme->beneath, usual) >= least);
}

FxColor fx_scheme_color(const FxScheme *scheme, FxRole role, const FxColor *usual)
{
    if (usual && keeps_usual(scheme, role, *usual))
        return *usual;
    return derive(scheme, role, usual);
}
