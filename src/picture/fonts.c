#include "picture/fonts.h"

#include "base/suggest.h"
#include "picture/text.h"

#include <glob.h>

// A conda environment keeps its fonts under fontconfig's own prefix.
static const char font_setup[] =
    "<fontconfig><dir>/usr/share/fonts</dir><dir>/usr/local/share/fonts</dir>"
    "<dir>" FX_FONTCONFIG_PREFIX "/fonts</dir><dir>" FX_FONTCONFIG_PREFIX "/share/fonts</dir>"
    "<dir prefix='xdg'>fonts</dir><dir>~/.fonts</dir>"
    "<cachedir>/var/cache/fontconfig</cachedir><cachedir prefix='xdg'>fontconfig</cachedir>"
    "<alias binding='same'><family>emoji</family><prefer><family>Noto Color Emoji</family></prefer>"
    "</alias>"
    "<include ignore_missing='yes'>" FX_FONTCONFIG_PREFIX
    "/share/fontconfig/conf.avail/10-scale-bitmap-fonts.conf</include></fontconfig>";

// Pango's and fontconfig's short names for the generic families.
static const char short_names[] =
    "<fontconfig><alias><family>sans</family><prefer><family>sans-serif</family></prefer></alias>"
    "<alias><family>mono</family><prefer><family>monospace</family></prefer></alias></fontconfig>";

FcConfig *fx_fonts_create_config(void)
{
    FcConfig *config = FcConfigCreate();
    FcConfigParseAndLoadFromMemory(config, (const FcChar8 *)font_setup, FcFalse);
    FcConfigBuildFonts(config);
    return config;
}

FcConfig *fx_fonts_config(void)
{
    static FcConfig *config;
    if (g_once_init_enter(&config))
        g_once_init_leave(&config, fx_fonts_create_config());
    return config;
}

// The system's rules, except the user's own and those that would find a font for any misspelling.
static FcConfig *substitution_rules(void)
{
    static FcConfig *rules;
    if (rules)
        return rules;
    rules = FcConfigCreate();
    FcConfigParseAndLoadFromMemory(rules, (const FcChar8 *)short_names, FcFalse);
    glob_t files = {0};
    glob(FX_FONTCONFIG_CONFDIR "/conf.d/[0-9]*.conf", 0, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++)
        if (!g_regex_match_simple("-(user|sansserif|guessfamily)\\.conf$", files.gl_pathv[i], 0, 0))
            FcConfigParseAndLoad(rules, (const FcChar8 *)files.gl_pathv[i], FcFalse);
    globfree(&files);
    return rules;
}

// The names belong to the pattern.
static void add_families(GPtrArray *names, const FcPattern *pattern)
{
    FcChar8 *name;
    for (int i = 0; FcPatternGetString(pattern, FC_FAMILY, i, &name) == FcResultMatch; i++)
        g_ptr_array_add(names, name);
}

static const char *find_installed(const GPtrArray *installed, const char *name)
{
    for (guint i = 0; i < installed->len; i++)
        if (g_ascii_strcasecmp(installed->pdata[i], name) == 0)
            return installed->pdata[i];
    return NULL;
}

static const char *find_substitute(const GPtrArray *installed, const char *name)
{
    FcPattern *pattern = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, name, NULL);
    FcConfigSubstitute(substitution_rules(), pattern, FcMatchPattern);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    add_families(candidates, pattern);
    const char *found = NULL;
    for (guint i = 0; i < candidates->len && !found; i++)
        found = find_installed(installed, candidates->pdata[i]);
    FcPatternDestroy(pattern);
    bool is_known = candidates->len > 1;
    if (!found && is_known && !g_str_equal(name, "sans-serif"))
        return find_substitute(installed, "sans-serif");
    return found;
}

static GPtrArray *list_families(void)
{
    GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    const FcFontSet *fonts = FcConfigGetFonts(fx_fonts_config(), FcSetSystem);
    for (int i = 0; fonts && i < fonts->nfont; i++)
        add_families(names, fonts->fonts[i]);
    return names;
}

bool fx_fonts_have_family(const char *name)
{
    g_autoptr(GPtrArray) names = list_families();
    return find_installed(names, name) != NULL;
}

const char *fx_fonts_find_family(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = list_families();
    const char *family = find_installed(names, name);
    if (family)
        return family;
    if (g_ascii_strcasecmp(name, FX_DEFAULT_FONT) == 0) {
        fx_refuse(error, "the default font is missing; install the package fonts-inter");
        return NULL;
    }
    family = find_substitute(names, name);
    if (family)
        return family;

    static const char *const generic[] = {"serif", "sans-serif", "monospace"};
    for (size_t i = 0; i < G_N_ELEMENTS(generic); i++)
        g_ptr_array_add(names, (char *)generic[i]);
    fx_refuse_unknown(error, "font", name, (const char *const *)names->pdata,
                      "'fc-list : family' shows those installed");
    return NULL;
}
