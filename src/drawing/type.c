#include "drawing/type.h"

#include "drawing/css/declarations.h"
#include "drawing/css/number.h"
#include "drawing/css/style.h"

#include <hb-ot.h>
#include <math.h>
#include <string.h>

struct FxType {
    FxFontSet *fonts;
    PangoContext *context; // made when it is first needed
    GHashTable *missing;   // whether each has been asked for, by its name in lower case
    GHashTable *families, *faces;
};

static void destroy_face(gpointer data)
{
    FxFace *face = data;
    pango_font_description_free(face->description);
    g_free(face);
}

FxType *fx_type_create(FxFontSet *fonts)
{
    FxType *type = g_new(FxType, 1);
    *type = (FxType){.fonts = fonts,
                     .missing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .families = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                     .faces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, destroy_face)};
    return type;
}

void fx_type_destroy(FxType *type)
{
    if (!type)
        return;
    g_clear_object(&type->context);
    g_hash_table_unref(type->missing);
    g_hash_table_unref(type->families);
    g_hash_table_unref(type->faces);
    g_free(type);
}

void fx_type_add_missing(FxType *type, const char *family)
{
    g_hash_table_insert(type->missing, g_ascii_strdown(family, -1), NULL);
}

bool fx_type_has_missed(const FxType *type, const char *family)
{
    g_autofree char *key = g_ascii_strdown(family, -1);
    return g_hash_table_lookup(type->missing, key) != NULL;
}

// Browsers use these twins. Fontconfig would take a font with taller lines, such as Nimbus Sans.
static const char *find_twin(const char *family)
{
    static const char *const twins[][2] = {{"times", "Times New Roman"},
                                           {"times-roman", "Times New Roman"},
                                           {"helvetica", "Arial"},
                                           {"courier", "Courier New"}};
    for (size_t i = 0; i < G_N_ELEMENTS(twins); i++)
        if (g_str_equal(family, twins[i][0]))
            return twins[i][1];
    return NULL;
}

static char *list_families(FxType *type, const char *value)
{
    enum { MAX_FAMILIES = 32 };
    GString *list = g_string_new(NULL);
    g_auto(GStrv) names = fx_css_split(value, ",");
    bool lacks_own_font = false;
    for (int i = 0; names[i] && i < MAX_FAMILIES; i++) {
        g_autofree char *name = g_strdelimit(fx_css_unquote(names[i]), "\"'\\\n", ' ');
        g_autofree char *key = g_ascii_strdown(name, -1);
        // Fontconfig would take digits and spaces from an emoji font. Pango finds one unasked.
        if (strstr(key, "emoji"))
            continue;
        if (g_hash_table_contains(type->missing, key)) {
            g_hash_table_insert(type->missing, g_strdup(key), type);
            lacks_own_font = true;
        }
        const char *twin = find_twin(key);
        g_string_append_printf(list, "%s'%s'", list->len ? "," : "",
                               twin && !fx_font_set_has(type->fonts, name) ? twin : name);
    }
    // The usual last resort is much wider than most fonts, and would overflow their boxes.
    if (lacks_own_font || list->len == 0)
        g_string_append(list, list->len ? ",'Arial'" : "'Arial'");
    return g_string_free(list, FALSE);
}

const char *fx_type_families(FxType *type, const char *value)
{
    if (!value || fx_css_is(value, "initial"))
        value = "Times New Roman";
    char *list = g_hash_table_lookup(type->families, value);
    if (!list) {
        list = list_families(type, value);
        g_hash_table_insert(type->families, g_strdup(value), list);
    }
    return list;
}

int fx_type_weight(const char *value, int inherited)
{
    double number;
    if (fx_css_numbers(value, &number, 1))
        return (int)CLAMP(number, 100, 1000);
    if (fx_css_is(value, "bolder"))
        return inherited < 550 ? 700 : 900;
    if (fx_css_is(value, "lighter"))
        return inherited < 550 ? 100 : 400;
    if (fx_css_is(value, "bold"))
        return 700;
    return fx_css_is(value, "normal initial") ? 400 : inherited;
}

static int find_weight(const xmlNode *element)
{
    return element
               ? fx_type_weight(fx_style_get(element, "font-weight"), find_weight(element->parent))
               : 400;
}

static PangoContext *context_of(FxType *type)
{
    if (!type->context)
        type->context = fx_font_set_create_context(type->fonts);
    return type->context;
}

static void describe(FxFace *face)
{
    g_autoptr(GString) names = g_string_new(face->families);
    g_string_replace(names, "'", "", 0);
    face->description = pango_font_description_new();
    pango_font_description_set_family(face->description, names->str);
    pango_font_description_set_weight(face->description, face->weight);
    pango_font_description_set_style(face->description,
                                     face->is_italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    // Pango takes a size of 0 to mean that none was given.
    pango_font_description_set_absolute_size(face->description, MAX(face->size, 0.1) * PANGO_SCALE);
}

// Pango's own metrics would lay out a sample of text. Browsers round these to whole pixels.
static void measure(FxType *type, FxFace *face)
{
    g_autoptr(PangoFont) font = pango_context_load_font(context_of(type), face->description);
    if (!font)
        return;
    hb_font_extents_t extents;
    hb_font_get_h_extents(pango_font_get_hb_font(font), &extents);
    face->ascent = round((double)extents.ascender / PANGO_SCALE);
    face->descent = round((double)-extents.descender / PANGO_SCALE);
    face->line_gap = round((double)extents.line_gap / PANGO_SCALE);
    hb_position_t x_height = 0;
    hb_ot_metrics_get_position(pango_font_get_hb_font(font), HB_OT_METRICS_TAG_X_HEIGHT, &x_height);
    face->x_height = x_height > 0 ? (double)x_height / PANGO_SCALE : 0.53 * face->size;
}

const FxFace *fx_type_face(FxType *type, const xmlNode *element)
{
    FxFace wanted = {.families = fx_type_families(type, fx_style_inherit(element, "font-family")),
                     .weight = find_weight(element),
                     .is_italic =
                         fx_css_is(fx_style_inherit(element, "font-style"), "italic oblique"),
                     .size = fx_style_font_size(element)};
    g_autofree char *key = g_strdup_printf("%s %d %d %g", wanted.families, wanted.weight,
                                           wanted.is_italic, wanted.size);
    FxFace *face = g_hash_table_lookup(type->faces, key);
    if (face)
        return face;
    face = g_memdup2(&wanted, sizeof wanted);
    describe(face);
    if (face->size > 0)
        measure(type, face);
    g_hash_table_insert(type->faces, g_steal_pointer(&key), face);
    return face;
}

PangoLayout *fx_type_create_layout(FxType *type)
{
    PangoLayout *layout = pango_layout_new(context_of(type));
    pango_layout_set_auto_dir(layout, FALSE);
    return layout;
}

PangoAttribute *fx_type_letter_spacing(const xmlNode *element)
{
    double spacing = fx_css_length(fx_style_inherit(element, "letter-spacing"),
                                   fx_style_font_size(element), NAN);
    return pango_attr_letter_spacing_new(fabs(spacing) < 1000 ? pango_units_from_double(spacing)
                                                              : 0);
}

char *fx_type_transform(const xmlNode *element, const char *text)
{
    const char *transform = fx_style_inherit(element, "text-transform");
    if (fx_css_is(transform, "uppercase"))
        return g_utf8_strup(text, -1);
    if (fx_css_is(transform, "lowercase"))
        return g_utf8_strdown(text, -1);
    if (!fx_css_is(transform, "capitalize"))
        return g_strdup(text);
    GString *title = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        bool is_first = at == text || g_ascii_isspace(at[-1]);
        g_string_append_unichar(title, is_first ? g_unichar_totitle(g_utf8_get_char(at))
                                                : g_utf8_get_char(at));
    }
    return g_string_free(title, FALSE);
}
