#include "export/page_colors.h"

#include "base/json.h"
#include "scene/beneath.h"
#include "scene/colors.h"
#include "scene/options.h"
#include "scene/resolve.h"

#include <string.h>

// The greys that stand for whatever part of an image lies beneath the effect.
static const uint8_t shades[] = {0x18, 0x58, 0xb4, 0xf8};

static json_t *json_color(FxColor color)
{
    return fx_json_take_text(fx_color_to_text(color));
}

FxTheme fx_theme_of_job(const FxJob *job)
{
    return (FxTheme){.name = "given",
                     .description = "The background and brand that the page was made with",
                     .background = job->background,
                     .matte = job->delivery.matte,
                     .brand = job->brand,
                     .glow = -1};
}

// Tries the preset on an effect that has a glow.
static FxTheme read_theme(const char *name, FxAssets *assets)
{
    g_autoptr(FxRequest) request = fx_request_create();
    request->source.value = "ping";
    FxSetting preset = {.key = "preset", .value = name, .origin = "--preset"};
    fx_settings_add(request->settings, request->strings, preset, NULL);
    g_autoptr(FxJob) job = fx_job_outline(request, assets, NULL);
    const FxArgument *glow = fx_layer_argument(job->layers, "glow");
    FxTheme theme = fx_theme_of_job(job);
    theme.name = g_intern_string(name);
    theme.glow = glow->given ? glow->value.number : -1;
    return theme;
}

GArray *fx_themes_list(void)
{
    GArray *themes = g_array_new(FALSE, FALSE, sizeof(FxTheme));
    g_autoptr(FxAssets) assets = fx_assets_create();
    g_auto(GStrv) presets = fx_preset_list();
    for (GStrv name = presets; *name; name++) {
        g_auto(GStrv) heading = g_regex_split_simple("^description: (A theme.*)",
                                                     fx_preset_built_in(*name), G_REGEX_RAW, 0);
        if (!heading[1])
            continue;
        FxTheme theme = read_theme(*name, assets);
        theme.description = g_intern_string(heading[1]);
        g_array_append_val(themes, theme);
    }
    return themes;
}

static bool brands_match(const FxBrand *a, const FxBrand *b)
{
    return a->count == b->count && memcmp(a->colors, b->colors, a->count * sizeof(FxColor)) == 0;
}

const FxTheme *fx_themes_match(const GArray *themes, const FxJob *job)
{
    FxColor ground = job->background.a == 0 ? job->delivery.matte : job->background;
    for (guint i = 0; i < themes->len; i++) {
        const FxTheme *theme = &g_array_index(themes, FxTheme, i);
        if (fx_colors_match(ground, theme->background) && brands_match(&job->brand, &theme->brand))
            return theme;
    }
    return NULL;
}

static FxJob job_in_theme(const FxTheme *theme)
{
    return (FxJob){
        .background = theme->background, .brand = theme->brand, .delivery.matte = theme->matte};
}

static void append_color_flag(json_t *words, const char *flag, FxColor color)
{
    g_autofree char *text = fx_color_to_text(color);
    json_array_append_new(words, json_sprintf("--%s=%s", flag, text));
}

static json_t *spell_theme(const FxTheme *theme, bool is_cleared)
{
    json_t *words = json_array();
    if (fx_preset_built_in(theme->name)) {
        json_array_append_new(words, json_sprintf("--preset=%s", theme->name));
    } else {
        g_autoptr(GString) brand = g_string_new(NULL);
        for (int i = 0; i < theme->brand.count; i++) {
            g_autofree char *color = fx_color_to_text(theme->brand.colors[i]);
            g_string_append_printf(brand, "%s%s", i > 0 ? "," : "--brand=", color);
        }
        if (brand->len > 0)
            json_array_append_new(words, json_string(brand->str));
        if (theme->background.a == 255)
            append_color_flag(words, is_cleared ? "matte" : "background", theme->background);
        else if (theme->matte.a > 0)
            append_color_flag(words, "matte", theme->matte);
        if (theme->background.a < 255 && theme->background.a > 0)
            append_color_flag(words, "background", theme->background);
    }
    if (theme->background.a == 0 || (is_cleared && theme->background.a == 255))
        json_array_append_new(words, json_string("--background=transparent"));
    return words;
}

json_t *fx_page_theme(const FxTheme *theme)
{
    FxJob job = job_in_theme(theme);
    bool is_usual = theme->brand.count == 0 &&
                    fx_colors_match(theme->background, fx_options_default().background);
    return json_pack("{ss ss so sb sb sb so so so}", "name", theme->name, "description",
                     theme->description, "background", json_color(theme->background), "isDark",
                     fx_color_is_dark(fx_job_beneath(&job).color), "isUsual", is_usual, "hasMatte",
                     theme->matte.a > 0 || theme->background.a == 255, "glow",
                     theme->glow < 0 ? json_null() : json_real(theme->glow), "words",
                     spell_theme(theme, false), "clearWords", spell_theme(theme, true));
}

bool fx_page_chooses_color(const GArray *themes, const FxLayer *layer, int index)
{
    for (guint i = 0; !layer->arguments[index].given && i < themes->len; i++) {
        FxJob job = job_in_theme(&g_array_index(themes, FxTheme, i));
        if (fx_layer_role(&job, layer, index))
            return true;
    }
    return false;
}

// A colour that was given as a role is from now on what that came to, as the page's command says.
static json_t *choose_palette(FxJob *job, const FxLayer *original, FxBeneath beneath)
{
    g_autoptr(FxLayer) layer = fx_layer_borrow(original);
    for (int i = 0; i < layer->param_count; i++) {
        const FxParam *param = &layer->params[i];
        FxArgument *argument = &layer->arguments[i];
        argument->role = FX_ROLE_NONE;
        if (param->type == FX_PARAM_COLOR && !argument->given)
            fx_param_parse(param, param->fallback, &argument->value, NULL);
        else if (param->type == FX_PARAM_COLOR && fx_names_match(param->name, "color"))
            job->color = argument->value.color;
    }
    fx_layer_choose_colors(job, layer, &beneath);
    json_t *palette = json_array();
    for (int i = 0; i < layer->param_count; i++)
        if (layer->params[i].type == FX_PARAM_COLOR)
            json_array_append_new(palette, json_color(layer->arguments[i].value.color));
    return palette;
}

json_t *fx_page_palettes(const FxTheme *theme, const FxLayer *layer)
{
    FxJob job = job_in_theme(theme);
    json_t *on_shades = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(shades); i++) {
        FxBeneath grey = fx_beneath_flat(FX_RGB(0x010101 * shades[i]));
        json_array_append_new(on_shades, choose_palette(&job, layer, grey));
    }
    return json_pack("{so so}", "plain", choose_palette(&job, layer, fx_job_beneath(&job)),
                     "onShades", on_shades);
}

json_t *fx_page_shades(void)
{
    json_t *all = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(shades); i++)
        json_array_append_new(all, json_pack("{si sb}", "level", shades[i], "isDark",
                                             fx_color_is_dark(FX_RGB(0x010101 * shades[i]))));
    return all;
}

static json_t *tabulate_role(FxRole role, FxColor background)
{
    enum { LEVELS = 6, STEP = 255 / (LEVELS - 1) };
    FxBeneath beneath = fx_beneath_flat(background);
    json_t *table = json_array();
    for (int i = 0; i < LEVELS * LEVELS * LEVELS; i++) {
        FxColor main = {.r = i / (LEVELS * LEVELS) * STEP,
                        .g = i / LEVELS % LEVELS * STEP,
                        .b = i % LEVELS * STEP,
                        .a = 255};
        FxScheme scheme = fx_scheme_create(&beneath, &(FxBrand){0}, &main, (FxColor){0});
        json_array_append_new(table, json_color(fx_scheme_color(&scheme, role, NULL)));
    }
    return table;
}

void fx_page_add_companions(json_t *companions, const FxLayer *layer)
{
    for (int i = 0; i < layer->param_count; i++) {
        const FxParam *param = &layer->params[i];
        if (!fx_role_is_branded(param->role) || param->role <= FX_ROLE_FINE)
            continue;
        const char *name = fx_role_names[param->role - FX_ROLE_MAIN];
        if (!json_object_get(companions, name))
            json_object_set_new(
                companions, name,
                json_pack("{so so}", "dark",
                          tabulate_role(param->role, fx_options_default().background), "light",
                          tabulate_role(param->role, FX_RGB(0xffffff))));
    }
}
