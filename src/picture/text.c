#include "picture/text.h"

#include "picture/fonts.h"
#include "picture/paragraphs.h"

#include <math.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <pthread.h>
#include <string.h>

// Text is laid out in a box whose longer side is this, and scaled when it is drawn.
static const double layout_side = 4096;
static const double line_height = 1.21; // in ems, as the default font has it

enum { MAX_TEXT_BYTES = 4096 };

struct FxText {
    FxTextParams params;
    const char *family; // the installed one that serves for params.font
    FxParagraphs paragraphs;
    double width, height, font_size; // in layout units
    GPtrArray *font_files;
    bool has_color_font; // such as emoji, which have no outlines
};

// One font map serves all threads, in turn.
static pthread_mutex_t fonts = PTHREAD_MUTEX_INITIALIZER;

void fx_text_prepare_process(void)
{
    g_setenv("PANGO_LANGUAGE", "en", TRUE);
    g_setenv("FC_LANG", "en", TRUE);
}

static PangoContext *font_context(void)
{
    static PangoContext *context;
    if (context)
        return context;
    PangoFontMap *map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), fx_fonts_config());
    context = pango_font_map_create_context(map);
    g_object_unref(map);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_context_set_language(context, pango_language_from_string("en"));
    return context;
}

static PangoLayout *lay_out(const FxText *text, double font_size)
{
    pango_context_set_base_dir(font_context(), text->paragraphs.direction);
    PangoLayout *layout = pango_layout_new(font_context());
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family(font, text->family);
    pango_font_description_set_weight(font, text->params.weight);
    pango_font_description_set_absolute_size(font, MAX(font_size, 1) * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    // Fonts differ widely in their own line heights, and a label should not shrink with its script.
    PangoAttrList *attributes = pango_attr_list_copy(text->paragraphs.fonts);
    pango_attr_list_insert(attributes, pango_attr_line_height_new_absolute(
                                           pango_units_from_double(line_height * font_size)));
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
    pango_layout_set_width(layout, pango_units_from_double(text->width));
    pango_layout_set_text(layout, text->paragraphs.text, -1);

    // Left to choose each paragraph's direction, Pango would also swap its left and right.
    pango_layout_set_auto_dir(layout, FALSE);
    static const PangoAlignment sides[] = {PANGO_ALIGN_LEFT, PANGO_ALIGN_CENTER, PANGO_ALIGN_RIGHT};
    pango_layout_set_alignment(layout, sides[text->params.align]);
    return layout;
}

// The top and height of the lines, with any marks that stand above or below them.
static void measure(PangoLayout *layout, double *width, double *top, double *height)
{
    PangoRectangle ink, lines;
    pango_layout_get_extents(layout, &ink, &lines);
    *width = pango_units_to_double(MAX(ink.width, lines.width));
    *top = pango_units_to_double(MIN(ink.y, lines.y));
    *height = pango_units_to_double(MAX(ink.y + ink.height, lines.y + lines.height)) - *top;
}

static double largest_font_size(const FxText *text)
{
    double fits = 0, too_large = text->height;
    for (int step = 0; step < 10; step++) {
        double size = (fits + too_large) / 2, width, top, height;
        PangoLayout *layout = lay_out(text, size);
        measure(layout, &width, &top, &height);
        g_object_unref(layout);
        *(width <= text->width && height <= text->height ? &fits : &too_large) = size;
    }
    return fits;
}

static bool check_run(FxText *text, const PangoGlyphItem *run, GError **error)
{
    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
        if (!(run->glyphs->glyphs[i].glyph & PANGO_GLYPH_UNKNOWN_FLAG))
            continue;
        gunichar missing = run->glyphs->glyphs[i].glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
        char shown[8] = "";
        g_unichar_to_utf8(g_unichar_iscntrl(missing) ? '?' : missing, shown);
        return fx_refuse(error,
                         "no installed font has the character '%s' (U+%04X); the packages "
                         "fonts-noto-core and fonts-noto-cjk cover most scripts",
                         shown, missing);
    }
    FcPattern *pattern = pango_fc_font_get_pattern(PANGO_FC_FONT(run->item->analysis.font));
    FcBool color = FcFalse;
    FcPatternGetBool(pattern, FC_COLOR, 0, &color);
    text->has_color_font |= color;
    FcChar8 *file;
    if (FcPatternGetString(pattern, FC_FILE, 0, &file) == FcResultMatch &&
        !g_ptr_array_find_with_equal_func(text->font_files, file, g_str_equal, NULL))
        g_ptr_array_add(text->font_files, g_strdup((char *)file));
    return true;
}

static bool check_glyphs(FxText *text, GError **error)
{
    PangoLayout *layout = lay_out(text, text->font_size);
    bool drawn = true;
    for (GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next)
        for (GSList *run = ((PangoLayoutLine *)line->data)->runs; run && drawn; run = run->next)
            drawn = check_run(text, run->data, error);
    g_object_unref(layout);
    return drawn;
}

FxText *fx_text_create(const FxTextParams *params, GError **error)
{
    if (strlen(params->text) > MAX_TEXT_BYTES || !g_utf8_validate(params->text, -1, NULL)) {
        fx_refuse(error, "text must be UTF-8, within the limit of %d bytes", MAX_TEXT_BYTES);
        return NULL;
    }
    FxText *text = g_new0(FxText, 1);
    text->params = *params;
    text->width = layout_side * MIN(params->aspect, 1);
    text->height = layout_side / MAX(params->aspect, 1);
    text->font_files = g_ptr_array_new_with_free_func(g_free);

    pthread_mutex_lock(&fonts);
    text->family = fx_fonts_find_family(params->font, error);
    bool usable = text->family != NULL;
    if (usable) {
        text->paragraphs = fx_paragraphs_create(params->text, text->family);
        text->font_size = largest_font_size(text);
        usable = check_glyphs(text, error);
    }
    pthread_mutex_unlock(&fonts);
    if (!usable)
        g_clear_pointer(&text, fx_text_destroy);
    return text;
}

void fx_text_destroy(FxText *text)
{
    if (!text)
        return;
    fx_paragraphs_clear(&text->paragraphs);
    g_ptr_array_unref(text->font_files);
    g_free(text);
}

const char *fx_text_family(const FxText *text)
{
    return text->family;
}

const GPtrArray *fx_text_font_files(const FxText *text)
{
    return text->font_files;
}

FxFrame *fx_text_draw(const FxText *text, FxSize size)
{
    FxFrame *frame = fx_frame_create(size);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        frame->pixels, CAIRO_FORMAT_ARGB32, size.width, size.height, size.width * 4);
    cairo_t *cairo = cairo_create(surface);
    FxColor color = text->params.color;
    cairo_set_source_rgba(cairo, color.r / 255.0, color.g / 255.0, color.b / 255.0,
                          color.a / 255.0);
    cairo_scale(cairo, size.width / text->width, size.height / text->height);

    pthread_mutex_lock(&fonts);
    PangoLayout *layout = lay_out(text, text->font_size);
    double width, top, height;
    measure(layout, &width, &top, &height);
    cairo_move_to(cairo, 0, (text->height - height) / 2 - top);
    // As outlines, glyphs are not snapped to whole pixels, so small text stays evenly spaced.
    (text->has_color_font ? pango_cairo_show_layout : pango_cairo_layout_path)(cairo, layout);
    cairo_fill(cairo);
    g_object_unref(layout);
    pthread_mutex_unlock(&fonts);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);

    for (size_t i = 0; i < fx_frame_bytes(frame); i += 4) {
        uint32_t argb;
        memcpy(&argb, frame->pixels + i, 4);
        memcpy(frame->pixels + i, &(FxColor){argb >> 16, argb >> 8, argb, argb >> 24}, 4);
    }
    return frame;
}

const char *fx_text_library_version(void)
{
    return pango_version_string();
}
