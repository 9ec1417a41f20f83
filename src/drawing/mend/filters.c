// Drop shadows. Librsvg 2.54 has no feDropShadow, and works through the whole frame for each
// filter.
#include "drawing/mend/mending.h"

#include "base/limits.h"
#include "base/parse.h"
#include "drawing/css/color.h"
#include "drawing/css/declarations.h"
#include "drawing/css/number.h"
#include "drawing/references.h"

#include <math.h>
#include <string.h>

typedef struct {
    double x, y, blur;
    FxColor color;
} Shadow;

static double read_number(const xmlNode *element, const char *name, double usual)
{
    fx_css_numbers(fx_style_get(element, name), &usual, 1);
    return usual;
}

static Shadow read_primitive(const xmlNode *primitive)
{
    const char *color = fx_style_get(primitive, "flood-color");
    Shadow shadow = {.x = read_number(primitive, "dx", 2),
                     .y = read_number(primitive, "dy", 2),
                     .blur = read_number(primitive, "stdDeviation", 2),
                     .color = fx_style_color(primitive, color ? color : "black")};
    double opacity = fx_or(fx_style_length(primitive, "flood-opacity", 1), 1);
    shadow.color.a = (uint8_t)lround(shadow.color.a * CLAMP(opacity, 0, 1));
    return shadow;
}

// Is false unless a shadow is all that the element's filter does.
static bool read_shadow(GHashTable *index, const xmlNode *element, Shadow *shadow)
{
    const char *value = fx_style_get(element, "filter");
    xmlNode *filter = fx_references_follow(index, value);
    if (filter && xmlChildElementCount(filter) == 1 &&
        fx_xml_is(xmlFirstElementChild(filter), "feDropShadow")) {
        *shadow = read_primitive(xmlFirstElementChild(filter));
        return true;
    }
    g_auto(FxCssCall) call = {0};
    if (!value || !fx_css_call(value, &call) || *call.end || !fx_css_is(call.name, "drop-shadow"))
        return false;
    *shadow = (Shadow){.color = fx_style_color(element, "currentcolor")};
    double *lengths[] = {&shadow->x, &shadow->y, &shadow->blur};
    g_auto(GStrv) words = fx_css_split(call.arguments, FX_CSS_SPACES);
    size_t count = 0;
    for (char **word = words; *word; word++)
        if (!fx_css_color(*word, &shadow->color) && count < G_N_ELEMENTS(lengths))
            *lengths[count++] = fx_or(fx_css_length(*word, fx_style_font_size(element), NAN), 0);
    return true;
}

static bool is_painted(const xmlNode *element, const char *paint)
{
    const char *value = fx_style_inherit(element, paint);
    if (!value)
        return g_str_equal(paint, "fill");
    return g_str_has_prefix(value, "url(") || fx_style_color(element, value).a > 0;
}

static bool is_solid(const xmlNode *element)
{
    const char *outline = fx_xml_get(element, "d");
    bool is_closed =
        fx_xml_is(element, "rect circle ellipse polygon") || (outline && strpbrk(outline, "zZ"));
    return is_closed && is_painted(element, "fill");
}

// Returns how many elements there are, or 0 unless all are plain shapes that hide what is beneath.
static int count_opaque(xmlNode *top)
{
    int count = 0;
    FX_EACH_ELEMENT (element, top) {
        int alpha = fx_style_color(element, fx_style_inherit(element, "fill")).a;
        if (!fx_xml_is(element,
                       "g a title rect circle ellipse line polyline polygon path text tspan") ||
            (alpha > 0 && alpha < 255) || fx_style_get(element, "opacity") ||
            fx_style_inherit(element, "fill-opacity") ||
            (element != top && fx_style_get(element, "filter")))
            return 0;
        count++;
    }
    return count;
}

// A faint stroke, such as the hatching in a sketch, casts as faint a shadow.
static void keep_faint_stroke(const xmlNode *element, xmlNode *copy)
{
    int alpha = fx_style_color(element, fx_style_inherit(element, "stroke")).a;
    if (alpha == 0 || alpha == 255)
        return;
    double opacity = fx_or(fx_css_length(fx_style_inherit(element, "stroke-opacity"), 1, 1), 1);
    g_autofree char *product = g_strdup_printf("%g", opacity * alpha / 255);
    fx_xml_set_style(copy, "stroke-opacity", product);
}

static xmlNode *create_silhouette(xmlNode *top)
{
    static const char *const dropped[] = {"filter",  "id",           "class",
                                          "data-id", "data-cell-id", "pointer-events"};
    static const char *const settings[][2] = {
        {"filter", "none"}, {"marker", "none"}, {"color", "inherit"}};
    xmlNode *silhouette = xmlDocCopyNode(top, top->doc, 1), *copy = silhouette;
    fx_xml_set(silhouette, "transform", NULL);
    FX_EACH_ELEMENT (element, top) {
        for (size_t i = 0; i < G_N_ELEMENTS(dropped); i++)
            fx_xml_set(copy, dropped[i], NULL);
        for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
            fx_xml_set_style(copy, settings[i][0], settings[i][1]);
        // A stroke on a fill would make a darker ring.
        fx_xml_set_style(copy, "fill", is_painted(element, "fill") ? "currentColor" : "none");
        fx_xml_set_style(copy, "stroke",
                         !is_solid(element) && is_painted(element, "stroke") ? "currentColor"
                                                                             : "none");
        keep_faint_stroke(element, copy);
        copy = fx_xml_next(copy, silhouette);
    }
    return silhouette;
}

// Half of the stroke that the silhouette of a filled shape is without.
static double find_rim(const xmlNode *shape)
{
    if (!is_solid(shape) || !is_painted(shape, "stroke"))
        return 0;
    return fx_or(fx_css_length(fx_style_inherit(shape, "stroke-width"), 1, NAN), 1) / 2;
}

// The copies lie on a spiral, as thickly as a Gaussian blur would spread one.
static xmlNode *create_spread(FxMending *mending, xmlNode *element, Shadow shadow, int copies)
{
    xmlNode *silhouette = create_silhouette(element);
    fx_mending_define(mending, silhouette);
    double rim = find_rim(element), golden_angle = G_PI * (3 - sqrt(5));
    FxPoint centre = {.x = shadow.x + (shadow.x ? copysign(rim, shadow.x) : 0),
                      .y = shadow.y + (shadow.y ? copysign(rim, shadow.y) : 0)};
    xmlNode *spread = fx_mending_create(mending, "g");
    for (int i = 0; i < copies; i++) {
        double radius = shadow.blur * sqrt(-2 * log(1 - (i + 0.5) / copies));
        xmlNode *use = fx_xml_add(spread, "use");
        fx_xml_set_printf(use, "href", "#%s", fx_xml_get(silhouette, "id"));
        fx_xml_set_number(use, "x", centre.x + radius * cos(i * golden_angle));
        fx_xml_set_number(use, "y", centre.y + radius * sin(i * golden_angle));
    }
    // Copies that add up to an opaque shadow would each be so dark as to leave it no soft edge.
    double clear = 1 - MIN(shadow.color.a, copies > 1 ? 224 : 255) / 255.0;
    shadow.color.a = (uint8_t)lround(255 * (1 - pow(clear, 1.0 / copies)));
    g_autofree char *color = fx_color_to_text(shadow.color);
    fx_xml_set(spread, "color", color);
    fx_mending_define(mending, spread);
    return spread;
}

// Faint copies of a few shapes take far less time than a filter. Nor does a level line vanish, as
// it does under librsvg's drop-shadow().
static void draw_shadow_with_copies(FxMending *mending, xmlNode *element, Shadow shadow)
{
    enum { MAX_ELEMENTS = 32, MAX_COPIES = 24, LEVELS_IN_A_COPY = 4 };
    int count = count_opaque(element);
    int copies = shadow.blur > 0 ? CLAMP(shadow.color.a / LEVELS_IN_A_COPY, 4, MAX_COPIES) : 1;
    // Under a wide blur, the copies of a line or a letter would be seen one by one.
    if (count == 0 || count > MAX_ELEMENTS ||
        (shadow.blur > 2.5 && !(is_solid(element) && shadow.color.a <= 128)) ||
        fx_xml_is_inside(element, "clipPath text") ||
        mending->loading->elements_left < FX_MAX_DRAWING_ELEMENTS / 2)
        return;
    mending->loading->elements_left -= 2 * (count + 1) * copies;
    xmlNode *use = fx_mending_create(mending, "use");
    fx_xml_set(use, "class", "fx-shadow");
    fx_xml_set_printf(use, "href", "#%s",
                      fx_xml_get(create_spread(mending, element, shadow, copies), "id"));
    fx_xml_set(use, "transform", fx_xml_get(element, "transform"));
    xmlAddPrevSibling(element, use);
    fx_style_set(element, "filter", NULL);
}

static xmlNode *add_step(FxMending *mending, xmlNode *before, const char *name, const char *input,
                         const char *result)
{
    xmlNode *step = xmlAddPrevSibling(before, fx_mending_create(mending, name));
    fx_xml_set(step, "in", input);
    fx_xml_set(step, "result", result);
    return step;
}

static void spell_out(FxMending *mending, xmlNode *primitive)
{
    Shadow shadow = read_primitive(primitive);
    add_step(mending, primitive, "feOffset", fx_xml_get(primitive, "in"), "fx-caster");
    xmlNode *blur = add_step(mending, primitive, "feGaussianBlur", NULL, NULL);
    fx_xml_set_number(blur, "stdDeviation", shadow.blur);
    xmlNode *offset = add_step(mending, primitive, "feOffset", NULL, "fx-shape");
    fx_xml_set_number(offset, "dx", shadow.x);
    fx_xml_set_number(offset, "dy", shadow.y);
    g_autofree char *color = fx_color_to_text(shadow.color);
    fx_xml_set(add_step(mending, primitive, "feFlood", NULL, NULL), "flood-color", color);
    xmlNode *tint = add_step(mending, primitive, "feComposite", NULL, "fx-shadow");
    fx_xml_set(tint, "in2", "fx-shape");
    fx_xml_set(tint, "operator", "in");
    xmlNodeSetName(primitive, BAD_CAST "feComposite");
    fx_xml_set(primitive, "in", "fx-caster");
    fx_xml_set(primitive, "in2", "fx-shadow");
    // Mixing in linear light would only round the caster's colours, and take longer.
    fx_style_set(primitive->parent, "color-interpolation-filters", "sRGB");
}

void fx_mend_filters(FxMending *mending)
{
    g_autoptr(GHashTable) index = fx_references_index(mending->root->doc);
    FX_EACH_ELEMENT (element, mending->root) {
        Shadow shadow;
        const char *filter = fx_style_get(element, "filter");
        g_autofree char *address = fx_css_url(filter);
        if (address && !fx_references_follow(index, filter))
            fx_style_set(element, "filter", NULL); // browsers then draw the element as it is
        else if (filter && read_shadow(index, element, &shadow))
            draw_shadow_with_copies(mending, element, shadow);
    }
    FX_EACH_ELEMENT (element, mending->root)
        if (fx_xml_is(element, "feDropShadow"))
            spell_out(mending, element);
}
