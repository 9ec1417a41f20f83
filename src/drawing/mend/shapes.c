// Geometry. Librsvg leaves out a whole element for one attribute that it cannot read,
// where a browser leaves out only the attribute.
#include "drawing/mend/mending.h"

#include "drawing/css/declarations.h"
#include "drawing/css/number.h"
#include "drawing/references.h"

#include <math.h>
#include <string.h>

#define LENGTHS "x y width height rx ry r cx cy x1 y1 x2 y2 dx dy"

static bool is_readable(const char *name, const char *value)
{
    if (g_str_equal(name, "transform"))
        return strchr(value, '(') && !strstr(value, "NaN") && !strstr(value, "undefined") &&
               !strstr(value, "null");
    return !fx_xml_list_has(LENGTHS, name) || !isnan(fx_css_length(value, 1, 1));
}

static void drop_unreadable(xmlNode *element)
{
    bool takes_lists = fx_xml_is(element, "text tspan");
    for (xmlAttr *attribute = element->properties, *next; attribute; attribute = next) {
        next = attribute->next;
        double first;
        const char *value = fx_xml_value(attribute);
        if (!is_readable((const char *)attribute->name, value) &&
            !(takes_lists && fx_css_numbers(value, &first, 1)))
            xmlRemoveProp(attribute);
    }
}

static void take_geometry_from_style(xmlNode *shape)
{
    static const char *const names[] = {"x", "y", "width", "height", "rx", "ry", "r", "cx", "cy"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *value = fx_style_get(shape, names[i]);
        if (value && value != fx_xml_get(shape, names[i]) && is_readable(names[i], value))
            fx_xml_set(shape, names[i], value);
    }
}

// Is false for a shape whose bounds only drawing it would tell.
static bool find_bounds(const xmlNode *shape, FxBox *box)
{
    double radius = fx_style_length(shape, "r", NAN);
    double across = fx_or(radius, fx_style_length(shape, "rx", NAN)),
           down = fx_or(radius, fx_style_length(shape, "ry", NAN));
    if (fx_xml_is(shape, "circle ellipse"))
        *box = (FxBox){.x = fx_or(fx_style_length(shape, "cx", NAN), 0) - across,
                       .y = fx_or(fx_style_length(shape, "cy", NAN), 0) - down,
                       .width = 2 * across,
                       .height = 2 * down};
    else
        *box = (FxBox){.x = fx_or(fx_style_length(shape, "x", NAN), 0),
                       .y = fx_or(fx_style_length(shape, "y", NAN), 0),
                       .width = fx_style_length(shape, "width", NAN),
                       .height = fx_style_length(shape, "height", NAN)};
    return !isnan(box->width + box->height);
}

static FxPoint read_origin(const char *value, FxBox box)
{
    g_auto(GStrv) words = fx_css_split(value, FX_CSS_SPACES);
    FxPoint origin = {.x = box.width / 2, .y = box.height / 2};
    for (int i = 0; i < 2 && words[i]; i++) {
        if (fx_css_is(words[i], "left right"))
            origin.x = fx_css_is(words[i], "right") * box.width;
        else if (fx_css_is(words[i], "top bottom"))
            origin.y = fx_css_is(words[i], "bottom") * box.height;
        else if (i == 0)
            origin.x = fx_or(fx_css_length(words[i], 16, box.width), origin.x);
        else
            origin.y = fx_or(fx_css_length(words[i], 16, box.height), origin.y);
    }
    return (FxPoint){.x = box.x + origin.x, .y = box.y + origin.y};
}

static void apply_transform_origin(FxMending *mending, xmlNode *element)
{
    const char *transform = fx_style_get(element, "transform");
    const char *value = transform ? fx_style_get(element, "transform-origin") : NULL;
    if (!value ||
        !(strstr(transform, "rotate") || strstr(transform, "scale") || strstr(transform, "matrix")))
        return;
    FxBox page = fx_mending_page(mending), box = {.width = page.width, .height = page.height};
    if (fx_css_is(fx_style_get(element, "transform-box"), "fill-box") &&
        !find_bounds(element, &box)) {
        fx_mending_note(mending,
                        "turns or scales a part about its own bounds, which is out of place");
        return;
    }
    FxPoint origin = read_origin(value, box);
    const char *unit = transform == fx_xml_get(element, "transform") ? "" : "px";
    g_autofree char *moved =
        g_strdup_printf("translate(%g%s,%g%s) %s translate(%g%s,%g%s)", origin.x, unit, origin.y,
                        unit, transform, -origin.x, unit, -origin.y, unit);
    fx_style_set(element, "transform", moved);
    fx_style_set(element, "transform-origin", NULL);
}

// Librsvg 2.54 takes the percentages in a symbol without a viewBox to be of the page, and not of
// the use. Excalidraw sizes each image so.
static void give_viewport(FxMending *mending, xmlNode *use, GHashTable *index)
{
    const xmlNode *symbol = fx_references_follow(index, fx_xml_get(use, "href"));
    double width = fx_style_length(use, "width", NAN), height = fx_style_length(use, "height", NAN);
    if (!fx_xml_is(symbol, "symbol") || fx_xml_get(symbol, "viewBox") || !(width > 0 && height > 0))
        return;
    xmlNode *viewport = fx_mending_create(mending, "symbol");
    fx_xml_set_printf(viewport, "viewBox", "0 0 %g %g", width, height);
    fx_xml_set(viewport, "overflow", fx_style_get(symbol, "overflow"));
    fx_xml_set(fx_xml_add(viewport, "use"), "href", fx_xml_get(use, "href"));
    fx_mending_define(mending, viewport);
    fx_xml_set_printf(use, "href", "#%s", fx_xml_get(viewport, "id"));
}

void fx_mend_shapes(FxMending *mending)
{
    g_autoptr(GHashTable) index = fx_references_index(mending->root->doc);
    FX_EACH_ELEMENT (element, mending->root) {
        if (fx_style_is_html(element) || fx_xml_is(element, "metadata"))
            continue;
        drop_unreadable(element);
        if (fx_xml_is(element, "rect circle ellipse image foreignObject") &&
            fx_xml_get(element, "style"))
            take_geometry_from_style(element);
        apply_transform_origin(mending, element);
        if (fx_xml_is(element, "use"))
            give_viewport(mending, element, index);
    }
}
