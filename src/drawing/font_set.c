#include "drawing/font_set.h"

#include "base/limits.h"
#include "drawing/sfnt.h"

#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

struct FxFontSet {
    FcConfig *config; // like `map`, it is NULL until a font is added
    PangoFontMap *map;
    int files[FX_MAX_DRAWING_FONTS], file_count;
    pthread_mutex_t lock;
    int nesting;
    PangoFontMap *displaced;
};

FxFontSet *fx_font_set_create(void)
{
    FxFontSet *fonts = g_atomic_rc_box_new0(FxFontSet);
    fonts->lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    return fonts;
}

FxFontSet *fx_font_set_ref(FxFontSet *fonts)
{
    return g_atomic_rc_box_acquire(fonts);
}

static void clear(gpointer data)
{
    FxFontSet *fonts = data;
    g_clear_object(&fonts->map);
    g_clear_pointer(&fonts->config, FcConfigDestroy);
    for (int i = 0; i < fonts->file_count; i++)
        close(fonts->files[i]);
    pthread_mutex_destroy(&fonts->lock);
}

void fx_font_set_unref(FxFontSet *fonts)
{
    if (fonts)
        g_atomic_rc_box_release_full(fonts, clear);
}

// Cairo remembers fonts by their paths, and descriptors are used again. So each font gets its own
// spelling of the path: a serial number in binary, written with "./" and "/".
static char *spell_path(int fd)
{
    static atomic_uint last_serial;
    GString *path = g_string_new(FX_SFNT_FOLDER);
    for (unsigned serial = ++last_serial; serial; serial /= 2)
        g_string_append(path, serial % 2 ? "./" : "/");
    g_string_append_printf(path, "%d", fd);
    return g_string_free(path, FALSE);
}

static void rename_face(FcPattern *face, FxFaceName name, const char *path, bool is_variable)
{
    static const char *const replaced[] = {FC_FAMILY, FC_FAMILYLANG, FC_FILE, FC_FONTVERSION};
    for (size_t i = 0; i < G_N_ELEMENTS(replaced); i++)
        FcPatternDel(face, replaced[i]);
    FcPatternAddString(face, FC_FAMILY, (const FcChar8 *)name.family);
    FcPatternAddString(face, FC_FILE, (const FcChar8 *)path);
    FcPatternAddInteger(face, FC_FONTVERSION, G_MAXINT); // to win over one that is installed
    if (is_variable)
        return;
    FcPatternDel(face, FC_WEIGHT);
    FcPatternDel(face, FC_SLANT);
    FcPatternAddDouble(face, FC_WEIGHT, FcWeightFromOpenTypeDouble(name.weight));
    FcPatternAddInteger(face, FC_SLANT, name.is_italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
}

static int count_faces(const FxFontSet *fonts)
{
    const FcFontSet *faces = FcConfigGetFonts(fonts->config, FcSetApplication);
    return faces ? faces->nfont : 0;
}

bool fx_font_set_add(FxFontSet *fonts, FxFaceName name, GBytes *file)
{
    g_autoptr(GBytes) plain =
        fonts->file_count < FX_MAX_DRAWING_FONTS ? fx_sfnt_unpack(file) : NULL;
    int fd = plain ? fx_sfnt_keep(plain) : -1;
    if (fd < 0)
        return false;
    fonts->files[fonts->file_count++] = fd;
    if (!fonts->config) {
        fonts->config = FcInitLoadConfigAndFonts();
        fonts->map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
        pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(fonts->map), fonts->config);
    }

    g_autofree char *path = spell_path(fd);
    int first = count_faces(fonts);
    FcConfigAppFontAddFile(fonts->config, (const FcChar8 *)path);
    int end = count_faces(fonts);
    for (int i = first; i < end; i++)
        rename_face(FcConfigGetFonts(fonts->config, FcSetApplication)->fonts[i], name, path,
                    end - first > 1);
    pango_fc_font_map_config_changed(PANGO_FC_FONT_MAP(fonts->map));
    return end > first;
}

bool fx_font_set_has(const FxFontSet *fonts, const char *family)
{
    FcPattern *pattern = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, NULL);
    FcObjectSet *nothing = FcObjectSetCreate();
    FcFontSet *found = FcFontList(fonts->config, pattern, nothing);
    bool has_it = found->nfont > 0;
    FcFontSetDestroy(found);
    FcObjectSetDestroy(nothing);
    FcPatternDestroy(pattern);
    return has_it;
}

PangoContext *fx_font_set_create_context(FxFontSet *fonts)
{
    PangoContext *context =
        pango_font_map_create_context(fonts->map ? fonts->map : pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_context_set_base_dir(context, PANGO_DIRECTION_LTR);
    return context;
}

void fx_font_set_begin(FxFontSet *fonts)
{
    pthread_mutex_lock(&fonts->lock);
    if (fonts->nesting++ > 0 || !fonts->map)
        return;
    fonts->displaced = g_object_ref(pango_cairo_font_map_get_default());
    pango_cairo_font_map_set_default(PANGO_CAIRO_FONT_MAP(fonts->map));
}

void fx_font_set_end(FxFontSet *fonts)
{
    if (--fonts->nesting == 0 && fonts->displaced) {
        pango_cairo_font_map_set_default(PANGO_CAIRO_FONT_MAP(fonts->displaced));
        g_clear_object(&fonts->displaced);
    }
    pthread_mutex_unlock(&fonts->lock);
}
