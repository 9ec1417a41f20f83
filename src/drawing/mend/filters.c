// Drop shadows. Librsvg 2.54 has no feDropShadow, and works through the whole frame for each
// filter.
#include "drawing/mend/mending.h"

#include "base/parse.h"
#include "drawing/css/color.h"
#include "drawing/css/declarations.h"
#include "drawing/css/number.h"
#include "drawing/references.h"

#include <math.h>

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

static bool is_solid_shape(const xmlNode *element)
{
    const char *fill = fx_style_inherit(element, "fill");
    return fx_xml_is(element, "rect circle ellipse polygon path") &&
           (!fill || fx_style_color(element, fill).a == 255) && !fx_style_get(element, "opacity") &&
           !fx_style_inherit(element, "fill-opacity") && !fx_xml_is_inside(element, "clipPath");
}

// A sharp shadow is only a copy of its shape.
static void add_copy_as_shadow(FxMending *mending, xmlNode *shape, Shadow shadow)
{
    static const char *const geometry[] = {"d",  "points", "x",  "y",  "width",     "height", "rx",
                                           "ry", "r",      "cx", "cy", "fill-rule", "display"};
    xmlNode *copy = fx_mending_create(mending, (const char *)shape->name);
    for (size_t i = 0; i < G_N_ELEMENTS(geometry); i++)
        fx_xml_set(copy, geometry[i], fx_style_get(shape, geometry[i]));
    fx_mending_define(mending, copy);

    xmlNode *use = fx_mending_create(mending, "use");
    g_autofree char *color = fx_color_to_text(shadow.color);
    fx_xml_set(use, "class", "fx-shadow");
    fx_xml_set_printf(use, "href", "#%s", fx_xml_get(copy, "id"));
    fx_xml_set(use, "transform", fx_xml_get(shape, "transform"));
    fx_xml_set_printf(use, "style", "fill:%s;stroke:none;marker:none", color);
    // It is moved out by as much as the stroke would have widened it.
    const char *stroke = fx_style_inherit(shape, "stroke");
    double width = fx_or(fx_css_length(fx_style_inherit(shape, "stroke-width"), 1, NAN), 1);
    double rim = stroke && !fx_css_is(stroke, "none") ? width / 2 : 0;
    fx_xml_set_number(use, "x", shadow.x + (shadow.x ? copysign(rim, shadow.x) : 0));
    fx_xml_set_number(use, "y", shadow.y + (shadow.y ? copysign(rim, shadow.y) : 0));
    xmlAddPrevSibling(shape, use);
    fx_style_set(shape, "filter", NULL);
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
        else if (filter && read_shadow(index, element, &shadow) && shadow.blur == 0 &&
                 is_solid_shape(element))
            add_copy_as_shadow(mending, element, shadow);
    }
    FX_EACH_ELEMENT (element, mending->root)
        if (fx_xml_is(element, "feDropShadow"))
            spell_out(mending, element);
}
