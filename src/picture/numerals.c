#include "picture/numerals.h"

#include "picture/outline.h"
#include "picture/typesetter.h"

#include <pango/pangocairo.h>

static const char characters[] = "0123456789.%";
enum { FIGURES = 10, POINT = 10, PERCENT = 11, GLYPHS = 12 };

// Beyond this, which only a decorative font needs, a shader's constants outgrow what drivers hold.
enum { MAX_CURVES = 900 };

static const double font_size = 1000;

// Lengths are from the start of its baseline, with y down.
typedef struct {
    cairo_path_t *path;
    GArray *curves; // FxCurve
    double advance;
    double left, top, right, bottom; // of its ink
} Glyph;

typedef struct {
    Glyph glyphs[GLYPHS];
    const char *family;
    GPtrArray *font_files;
} Tracing;

static void clear_tracing(Tracing *tracing)
{
    for (int i = 0; i < GLYPHS; i++) {
        g_clear_pointer(&tracing->glyphs[i].path, cairo_path_destroy);
        g_clear_pointer(&tracing->glyphs[i].curves, g_array_unref);
    }
    g_ptr_array_unref(tracing->font_files);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tracing, clear_tracing)

static Glyph trace_layout(PangoLayout *layout)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    cairo_t *cairo = cairo_create(surface);
    PangoLayoutLine *line = pango_layout_get_line_readonly(layout, 0);
    PangoRectangle cell;
    pango_layout_line_get_extents(line, NULL, &cell);
    pango_cairo_layout_line_path(cairo, line);
    Glyph glyph = {.path = cairo_copy_path(cairo), .advance = pango_units_to_double(cell.width)};
    cairo_path_extents(cairo, &glyph.left, &glyph.top, &glyph.right, &glyph.bottom);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return glyph;
}

static bool trace_glyph(Tracing *tracing, int index, const char *font, int weight, GError **error)
{
    const char text[] = {characters[index], '\0'};
    FxTextParams params = {.text = text, .font = font, .weight = weight, .tabular = true};
    FxTypesetter typesetter;
    if (!fx_typesetter_init(&typesetter, &params, error))
        return false;
    g_autoptr(PangoLayout) layout = fx_typesetter_lay_out(&typesetter, font_size, 10 * font_size);
    tracing->family = typesetter.family;
    fx_typesetter_clear(&typesetter);
    bool has_color = false;
    if (!fx_layout_check_fonts(layout, tracing->font_files, &has_color, error))
        return false;
    if (!has_color)
        tracing->glyphs[index] = trace_layout(layout);
    if (tracing->glyphs[index].bottom <= tracing->glyphs[index].top)
        return fx_refuse(error, "this font has no outline for '%s', so it cannot show a number",
                         text);
    return true;
}

// As closely as the limit on curves allows.
static bool fit_curves(Glyph *glyphs, GError **error)
{
    for (int coarseness = 1; coarseness <= 16; coarseness *= 2) {
        guint count = 0;
        for (Glyph *glyph = glyphs; glyph < glyphs + GLYPHS; glyph++) {
            g_clear_pointer(&glyph->curves, g_array_unref);
            glyph->curves = fx_outline_from_path(glyph->path, font_size * coarseness / 1000);
            count += glyph->curves->len;
        }
        if (count <= MAX_CURVES)
            return true;
    }
    return fx_refuse(error,
                     "this font's figures are past the limit of %d curves; give the layers that "
                     "show numbers a plainer font",
                     MAX_CURVES);
}

static void append_vec4(GString *glsl, double x, double y, double z, double w)
{
    const char *separator = glsl->str[glsl->len - 1] == ')' ? "," : "";
    g_string_append_printf(glsl, "%s\n    vec4(%.4f, %.4f, %.4f, %.4f)", separator, x, y, z, w);
}

static char *write_glsl(const Glyph *glyphs)
{
    double top = glyphs[0].top, bottom = glyphs[0].bottom;
    for (int i = 1; i < FIGURES; i++) {
        top = MIN(top, glyphs[i].top);
        bottom = MAX(bottom, glyphs[i].bottom);
    }
    double scale = 2 / (bottom - top);
    GString *glsl = g_string_new("#define FX_HAS_NUMERALS\n");
    g_string_append_printf(glsl,
                           "const float FX_BASELINE = %.4f, FX_FIGURE_ADVANCE = %.4f;\n"
                           "const float FX_POINT_ADVANCE = %.4f, FX_PERCENT_ADVANCE = %.4f;\n",
                           1 - bottom * scale, glyphs[0].advance * scale,
                           glyphs[POINT].advance * scale, glyphs[PERCENT].advance * scale);

    g_string_append(glsl, "const vec4 FX_GLYPH_INK[12] = vec4[](");
    for (const Glyph *glyph = glyphs; glyph < glyphs + GLYPHS; glyph++)
        append_vec4(glsl, glyph->left * scale, glyph->top * scale, glyph->right * scale,
                    glyph->bottom * scale);

    guint count = 0;
    g_string_append(glsl, ");\nconst int FX_FIRST_CURVE[13] = int[](0");
    for (const Glyph *glyph = glyphs; glyph < glyphs + GLYPHS; glyph++)
        g_string_append_printf(glsl, ", %u", count += glyph->curves->len);

    const double move = 99; // FX_MOVE
    g_string_append_printf(glsl, ");\nconst vec4 FX_CURVES[%u] = vec4[](", count);
    for (const Glyph *glyph = glyphs; glyph < glyphs + GLYPHS; glyph++) {
        for (guint i = 0; i < glyph->curves->len; i++) {
            FxCurve curve = g_array_index(glyph->curves, FxCurve, i);
            append_vec4(glsl, curve.is_move ? move : curve.control.x * scale,
                        curve.control.y * scale, curve.end.x * scale, curve.end.y * scale);
        }
    }
    g_string_append(glsl, ");\n");
    return g_string_free(glsl, FALSE);
}

static FxNumerals *create(const char *font, int weight, GError **error)
{
    g_auto(Tracing) tracing = {.font_files = g_ptr_array_new_with_free_func(g_free)};
    for (int i = 0; i < GLYPHS; i++)
        if (!trace_glyph(&tracing, i, font, weight, error))
            return NULL;
    if (!fit_curves(tracing.glyphs, error))
        return NULL;
    FxNumerals *numerals = g_new(FxNumerals, 1);
    *numerals = (FxNumerals){.glsl = write_glsl(tracing.glyphs),
                             .family = tracing.family,
                             .font_files = g_ptr_array_ref(tracing.font_files)};
    return numerals;
}

const FxNumerals *fx_numerals_get(const char *font, int weight, GError **error)
{
    static GHashTable *made;
    g_autofree char *key = g_strdup_printf("%d %s", weight, font);
    fx_typesetting_lock();
    if (!made)
        made = g_hash_table_new(g_str_hash, g_str_equal);
    FxNumerals *numerals = g_hash_table_lookup(made, key);
    if (!numerals) {
        numerals = create(font, weight, error);
        if (numerals)
            g_hash_table_insert(made, g_steal_pointer(&key), numerals);
    }
    fx_typesetting_unlock();
    return numerals;
}
