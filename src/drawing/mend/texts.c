// SVG's own text: fonts, spaces, baselines, fitted lengths and letters that are placed one by one.
#include "drawing/mend/mending.h"

#include "drawing/css/declarations.h"
#include "drawing/css/number.h"

#include <math.h>
#include <string.h>

static void list_pieces(xmlNode *element, GPtrArray *pieces)
{
    for (xmlNode *child = element->children; child; child = child->next) {
        if (child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE)
            g_ptr_array_add(pieces, child);
        else if (fx_xml_is(child, "tspan a") && !fx_css_is(fx_style_get(child, "display"), "none"))
            list_pieces(child, pieces);
    }
}

static bool keeps_spaces(const xmlNode *element)
{
    const char *style = fx_style_inherit(element, "white-space");
    return style ? fx_css_is(style, "pre pre-wrap break-spaces")
                 : xmlNodeGetSpacePreserve(element) == 1;
}

// Librsvg would drop line ends without a trace, and the spaces at the ends of each tspan.
static void collapse_spaces(xmlNode *text, const GPtrArray *pieces)
{
    bool follows_space = true;
    xmlNode *spare = NULL; // the piece that ends with a space, if nothing has come since
    for (guint i = 0; i < pieces->len; i++) {
        xmlNode *piece = pieces->pdata[i];
        bool is_kept = keeps_spaces(piece->parent);
        g_autofree char *shown = fx_type_transform(piece->parent, (const char *)piece->content);
        if (fx_style_font_size(piece->parent) == 0)
            shown[0] = '\0'; // librsvg would fail on it
        char *to = shown;
        for (const char *at = shown; *at; at++) {
            bool is_space = g_ascii_isspace(*at);
            if (is_space && follows_space && !is_kept)
                continue;
            *to++ = is_space ? ' ' : *at;
            follows_space = is_space;
            spare = is_space && !is_kept ? piece : NULL;
        }
        *to = '\0';
        xmlNodeSetContent(piece, BAD_CAST shown);
    }
    if (spare) {
        g_autofree char *trimmed = g_strchomp(fx_xml_text(spare));
        xmlNodeSetContent(spare, BAD_CAST trimmed);
    }
    FX_EACH_ELEMENT (element, text)
        if (element == text || fx_xml_get(element, "space"))
            xmlNodeSetSpacePreserve(element, 1);
}

static void add_transform(xmlNode *text, const char *transform)
{
    const char *before = fx_xml_get(text, "transform");
    fx_xml_set_printf(text, "transform", "%s %s", before ? before : "", transform);
}

// How far below the named baseline the letters stand.
static double find_drop(FxType *type, const xmlNode *element)
{
    const char *baseline = fx_style_get(element, "alignment-baseline");
    if (!baseline || fx_css_is(baseline, "auto baseline"))
        baseline = fx_style_inherit(element, "dominant-baseline");
    if (!baseline || fx_css_is(baseline, "auto alphabetic"))
        return 0;
    const FxFace *face = fx_type_face(type, element);
    if (fx_css_is(baseline, "middle"))
        return face->x_height / 2;
    if (fx_css_is(baseline, "central"))
        return (face->ascent - face->descent) / 2;
    if (fx_css_is(baseline, "hanging mathematical"))
        return face->ascent * (fx_css_is(baseline, "hanging") ? 0.8 : 0.5);
    if (fx_css_is(baseline, "text-before-edge before-edge text-top"))
        return face->ascent;
    return fx_css_is(baseline, "text-after-edge after-edge text-bottom ideographic")
               ? -face->descent
               : 0;
}

static void lower_to_baseline(FxType *type, xmlNode *text, const xmlNode *first_lettered)
{
    double drop = find_drop(type, first_lettered);
    if (drop == 0)
        return;
    g_autofree char *move = g_strdup_printf("translate(0,%g)", drop);
    add_transform(text, move);
    // A later librsvg may know the property, and must not move the text again.
    FX_EACH_ELEMENT (element, text)
        fx_style_set(element, "dominant-baseline", element == text ? "auto" : NULL);
}

static double measure(FxType *type, const GPtrArray *pieces, glong *letters)
{
    g_autoptr(PangoLayout) layout = fx_type_create_layout(type);
    double width = 0;
    for (guint i = 0; i < pieces->len; i++) {
        const xmlNode *piece = pieces->pdata[i];
        pango_layout_set_font_description(layout, fx_type_face(type, piece->parent)->description);
        pango_layout_set_text(layout, (const char *)piece->content, -1);
        int units;
        pango_layout_get_size(layout, &units, NULL);
        width += pango_units_to_double(units);
        *letters += g_utf8_strlen((const char *)piece->content, -1);
    }
    return width;
}

// Letters that must be closer are made narrower instead, so that they do not run together. Each
// different scale costs a new font, so scales go in steps and spacing makes up the rest.
static void fit_length(FxType *type, xmlNode *text, const GPtrArray *pieces)
{
    enum { STEPS = 16 };
    double wanted = fx_style_length(text, "textLength", NAN);
    glong letters = 0;
    double natural = wanted > 0 ? measure(type, pieces, &letters) : 0;
    if (natural <= 0 || fabs(wanted - natural) < 0.25)
        return;
    double scale = fmax(round(wanted / natural * STEPS), 1) / STEPS;
    if (!fx_css_is(fx_xml_get(text, "lengthAdjust"), "spacingAndGlyphs"))
        scale = fmin(scale, 1);
    double x = fx_or(fx_style_length(text, "x", NAN), 0);
    g_autofree char *stretch = g_strdup_printf("matrix(%g,0,0,1,%g,0)", scale, x - x * scale);
    if (scale != 1)
        add_transform(text, stretch);
    g_autofree char *spacing =
        g_strdup_printf("%.4f", (wanted / scale - natural) / (letters - 1.0));
    if (letters > 1)
        fx_style_set(text, "letter-spacing", spacing);
    fx_xml_set(text, "textLength", NULL);
}

static const char *const positions[] = {"x", "y", "dx", "dy"};

static bool has_position_lists(const xmlNode *element)
{
    double numbers[2];
    for (size_t i = 0; i < G_N_ELEMENTS(positions); i++)
        if (fx_css_numbers(fx_xml_get(element, positions[i]), numbers, 2) == 2)
            return true;
    return false;
}

// Gives each letter a tspan, if the element holds nothing but letters.
static void place_letters(FxMending *mending, xmlNode *element)
{
    g_autofree char *words = xmlFirstElementChild(element) ? g_strdup("") : fx_xml_text(element);
    mending->loading->elements_left -= g_utf8_strlen(words, -1);
    if (mending->loading->elements_left < 0)
        return;
    if (*words)
        xmlNodeSetContent(element, NULL);
    for (const char *at = words; *at; at = g_utf8_next_char(at))
        xmlNodeAddContentLen(fx_xml_add(element, "tspan"), BAD_CAST at, g_utf8_next_char(at) - at);
    for (size_t i = 0; i < G_N_ELEMENTS(positions); i++) {
        const char *list = fx_xml_get(element, positions[i]);
        g_auto(GStrv) values = fx_css_split(list ? list : "", FX_CSS_SPACES ",");
        fx_xml_set(element, positions[i], values[0]);
        xmlNode *letter = *words && values[0] ? element->children->next : NULL;
        for (int k = 1; letter && values[k]; k++, letter = letter->next)
            fx_xml_set(letter, positions[i], values[k]);
    }
}

static void mend_text(FxMending *mending, xmlNode *text)
{
    g_autoptr(GPtrArray) pieces = g_ptr_array_new();
    list_pieces(text, pieces);
    collapse_spaces(text, pieces);
    for (guint i = 0; i < pieces->len; i++) {
        const xmlNode *piece = pieces->pdata[i];
        if (!xmlIsBlankNode(piece)) {
            lower_to_baseline(mending->type, text, piece->parent);
            break;
        }
    }
    fit_length(mending->type, text, pieces);
    FX_EACH_ELEMENT (element, text)
        if (fx_xml_is(element, "text tspan") && has_position_lists(element))
            place_letters(mending, element);
}

// Librsvg has other sizes for the names and for no size at all, and takes one that is negative.
static void mend_font_size(xmlNode *element, bool is_root)
{
    const char *value = fx_style_get(element, "font-size");
    double size = fx_style_font_size(element);
    if (!is_root && (!value || fx_css_is(value, "inherit") ||
                     fx_style_length(element, "font-size", NAN) == size))
        return;
    g_autofree char *pixels = g_strdup_printf("%gpx", size);
    fx_style_set(element, "font-size", pixels);
}

void fx_mend_texts(FxMending *mending)
{
    FX_EACH_ELEMENT (element, mending->root) {
        if (fx_style_is_html(element))
            continue;
        if (fx_xml_is(element, "text"))
            mend_text(mending, element);
        mend_font_size(element, element == mending->root);
        const char *families = fx_style_get(element, "font-family");
        if (families && !fx_css_is(families, "inherit"))
            fx_style_set(element, "font-family", fx_type_families(mending->type, families));
    }
}
