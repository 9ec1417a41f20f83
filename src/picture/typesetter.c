#include "picture/typesetter.h"

#include "picture/font_file.h"
#include "picture/fonts.h"

#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <pthread.h>
#include <string.h>

static const double usual_line_height = 1.21; // in ems, as the default font has it
static const char figures[] = "0123456789";

enum { MAX_TEXT_BYTES = 4096 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void fx_typesetting_lock(void)
{
    pthread_mutex_lock(&lock);
}

void fx_typesetting_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

// Each font file has a map of its own, so that no other text can fall back on it.
static PangoFontMap *find_font_map(FcConfig *config)
{
    static GHashTable *maps;
    if (!maps)
        maps = g_hash_table_new(NULL, NULL);
    PangoFontMap *map = g_hash_table_lookup(maps, config);
    if (!map) {
        map = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
        pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
        g_hash_table_insert(maps, config, map);
    }
    return map;
}

static PangoContext *create_context(FcConfig *config)
{
    PangoContext *context = pango_font_map_create_context(find_font_map(config));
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

// Asks the font for its tabular figures, and keeps it from kerning or joining them.
static void ask_for_tabular_figures(FxParagraphs *paragraphs)
{
    const char *text = paragraphs->text;
    for (const char *at = strpbrk(text, figures); at; at = strpbrk(at, figures)) {
        PangoAttribute *features = pango_attr_font_features_new("tnum=1,kern=0,liga=0");
        features->start_index = at - text;
        at += strspn(at, figures);
        features->end_index = at - text;
        pango_attr_list_insert(paragraphs->fonts, features);
    }
}

// In ems.
static double measure_widest_figure(FxTypesetter like)
{
    const double font_size = 1000;
    like.paragraphs = fx_paragraphs_create(figures, like.family);
    ask_for_tabular_figures(&like.paragraphs);
    g_autoptr(PangoLayout) layout = fx_typesetter_lay_out(&like, font_size, 100 * font_size);
    int widest = 0;
    for (int i = 0; figures[i]; i++) {
        PangoRectangle cell;
        pango_layout_index_to_pos(layout, i, &cell);
        widest = MAX(widest, cell.width);
    }
    fx_paragraphs_clear(&like.paragraphs);
    return pango_units_to_double(widest) / font_size;
}

bool fx_typesetter_init(FxTypesetter *typesetter, const FxTextParams *params, GError **error)
{
    if (strlen(params->text) > MAX_TEXT_BYTES || !g_utf8_validate(params->text, -1, NULL))
        return fx_refuse(error, "text must be UTF-8, within the limit of %d bytes", MAX_TEXT_BYTES);
    FcConfig *of_file = fx_font_file_config(params->font);
    const char *family =
        of_file ? g_intern_string(params->font) : fx_fonts_find_family(params->font, error);
    if (!family)
        return false;
    *typesetter = (FxTypesetter){.context = create_context(of_file ? of_file : fx_fonts_config()),
                                 .family = family,
                                 .paragraphs = fx_paragraphs_create(params->text, family),
                                 .weight = params->weight,
                                 .align = params->align,
                                 .line_height = params->line_height > 0 ? params->line_height
                                                                        : usual_line_height};
    if (params->tabular) {
        typesetter->figure_width = measure_widest_figure(*typesetter);
        ask_for_tabular_figures(&typesetter->paragraphs);
    }
    pango_context_set_base_dir(typesetter->context, typesetter->paragraphs.direction);
    return true;
}

void fx_typesetter_clear(FxTypesetter *typesetter)
{
    if (typesetter->context)
        fx_paragraphs_clear(&typesetter->paragraphs);
    g_clear_object(&typesetter->context);
}

// Centres each figure in a cell of `width`, for a font that has no tabular figures of its own.
static void pad_figures(PangoGlyphItem *run, const char *text, int width)
{
    const PangoGlyphString *glyphs = run->glyphs;
    for (int i = 0; i < glyphs->num_glyphs; i++) {
        PangoGlyphGeometry *geometry = &glyphs->glyphs[i].geometry;
        bool is_figure = g_ascii_isdigit(text[run->item->offset + glyphs->log_clusters[i]]);
        if (is_figure && geometry->width > 0 && geometry->width < width) {
            geometry->x_offset += (width - geometry->width) / 2;
            geometry->width = width;
        }
    }
}

PangoLayout *fx_typesetter_lay_out(const FxTypesetter *typesetter, double font_size, double width)
{
    PangoLayout *layout = pango_layout_new(typesetter->context);
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family(font, typesetter->family);
    pango_font_description_set_weight(font, typesetter->weight);
    pango_font_description_set_absolute_size(font, MAX(font_size, 1) * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    // Fonts differ widely in their own line heights, and a label should not shrink with its script.
    PangoAttrList *attributes = pango_attr_list_copy(typesetter->paragraphs.fonts);
    pango_attr_list_insert(attributes, pango_attr_line_height_new_absolute(pango_units_from_double(
                                           typesetter->line_height * font_size)));
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
    pango_layout_set_width(layout, pango_units_from_double(width));
    pango_layout_set_text(layout, typesetter->paragraphs.text, -1);

    // Left to choose each paragraph's direction, Pango would also swap its left and right.
    pango_layout_set_auto_dir(layout, FALSE);
    static const PangoAlignment sides[] = {PANGO_ALIGN_LEFT, PANGO_ALIGN_CENTER, PANGO_ALIGN_RIGHT};
    pango_layout_set_alignment(layout, sides[typesetter->align]);

    int cell = pango_units_from_double(typesetter->figure_width * font_size);
    for (GSList *line = cell ? pango_layout_get_lines(layout) : NULL; line; line = line->next)
        for (GSList *run = ((PangoLayoutLine *)line->data)->runs; run; run = run->next)
            pad_figures(run->data, typesetter->paragraphs.text, cell);
    return layout;
}

static bool check_run(const PangoGlyphItem *run, GPtrArray *files, bool *has_color, GError **error)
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
    *has_color |= color;
    FcChar8 *file;
    if (FcPatternGetString(pattern, FC_FILE, 0, &file) == FcResultMatch &&
        !fx_font_file_owns((char *)file) &&
        !g_ptr_array_find_with_equal_func(files, file, g_str_equal, NULL))
        g_ptr_array_add(files, g_strdup((char *)file));
    return true;
}

bool fx_layout_check_fonts(PangoLayout *layout, GPtrArray *files, bool *has_color, GError **error)
{
    for (GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next)
        for (GSList *run = ((PangoLayoutLine *)line->data)->runs; run; run = run->next)
            if (!check_run(run->data, files, has_color, error))
                return false;
    return true;
}
