#include "drawing/html/paint.h"

#include "base/parse.h"
#include "drawing/css/declarations.h"
#include "drawing/css/number.h"
#include "drawing/css/style.h"
#include "drawing/html/layout.h"

#include <math.h>
#include <string.h>

static FxColor find_color(const xmlNode *element, const char *value)
{
    FxColor color = fx_style_color(element, value);
    if (fx_css_is(fx_style_inherit(element, "visibility"), "hidden collapse"))
        color.a = 0;
    for (; fx_style_is_html(element); element = element->parent) {
        double opacity = fx_or(fx_style_length(element, "opacity", 1), 1);
        color.a = (uint8_t)lround(color.a * CLAMP(opacity, 0, 1));
    }
    return color;
}

static void set_color(xmlNode *shape, const char *attribute, FxColor color)
{
    g_autofree char *text = fx_color_to_text(color);
    fx_xml_set(shape, attribute, text);
}

// Returns NULL, and adds nothing, if it would not be seen.
static xmlNode *add_rect(xmlNode *group, FxBox box, const char *attribute, FxColor color)
{
    if (color.a == 0 || !(box.width > 0 && box.height > 0))
        return NULL;
    xmlNode *rect = fx_xml_add(group, "rect");
    fx_xml_set_box(rect, box);
    set_color(rect, attribute, color);
    return rect;
}

static void round_corners(xmlNode *rect, const xmlNode *element, FxBox box)
{
    double side = fmin(box.width, box.height);
    double radius = fx_style_length(element, "border-radius", side);
    if (rect && radius > 0)
        fx_xml_set_number(rect, "rx", fmin(radius, side / 2));
}

static void paint_background(xmlNode *group, const xmlNode *element, FxBox box)
{
    const char *value = fx_style_get(element, "background-color");
    if (value)
        round_corners(add_rect(group, box, "fill", find_color(element, value)), element, box);
}

static FxColor find_border_color(const xmlNode *element, int side)
{
    FxSideProperty property = fx_side_property("border", side, "-color");
    const char *value = fx_style_get(element, property.text);
    for (const xmlNode *holder = element; fx_css_is(value, "inherit");) {
        holder = holder->parent;
        value = fx_style_get(holder, property.text);
    }
    return find_color(element, value ? value : "currentcolor");
}

static void paint_borders(xmlNode *group, const FxHtmlBox *box, FxBox frame)
{
    const double *widths = box->border;
    double width = widths[FX_TOP];
    if (width > 0 && width == widths[FX_LEFT] &&
        fx_style_length(box->element, "border-radius", 1) > 0) {
        FxBox middle = {.x = frame.x + width / 2,
                        .y = frame.y + width / 2,
                        .width = frame.width - width,
                        .height = frame.height - width};
        xmlNode *rect = add_rect(group, middle, "stroke", find_border_color(box->element, FX_TOP));
        if (rect)
            fx_xml_set_printf(rect, "style", "fill:none;stroke-width:%g", width);
        round_corners(rect, box->element, middle);
        return;
    }
    for (int side = 0; side < FX_SIDES; side++) {
        FxBox strip = frame;
        *(side == FX_TOP || side == FX_BOTTOM ? &strip.height : &strip.width) = widths[side];
        strip.x += side == FX_RIGHT ? frame.width - widths[side] : 0;
        strip.y += side == FX_BOTTOM ? frame.height - widths[side] : 0;
        if (widths[side] > 0)
            add_rect(group, strip, "fill", find_border_color(box->element, side));
    }
}

// Those of the elements between the block and the run, outermost first.
static void paint_highlights(xmlNode *group, const FxLines *lines, const xmlNode *element,
                             FxBox box)
{
    if (element == lines->block)
        return;
    paint_highlights(group, lines, element->parent, box);
    paint_background(group, element, box);
}

static const char *find_decoration(const xmlNode *element)
{
    bool is_underlined = false, is_struck = false;
    for (; fx_style_is_html(element); element = element->parent) {
        const char *value = fx_style_get(element, "text-decoration");
        is_underlined |= value && strstr(value, "underline");
        is_struck |= value && strstr(value, "line-through");
    }
    if (is_underlined)
        return is_struck ? "underline line-through" : "underline";
    return is_struck ? "line-through" : NULL;
}

static void paint_run(xmlNode *group, const FxTextRun *run, FxPoint origin, double condense)
{
    const FxFace *face = run->face;
    FxColor color = find_color(run->element, "currentcolor");
    if (color.a == 0 || !run->text[strspn(run->text, " ")])
        return;
    xmlNode *text = fx_xml_add(group, "text");
    xmlNodeAddContent(text, BAD_CAST run->text);
    fx_xml_set_number(text, "x", (origin.x + run->x) / condense);
    fx_xml_set_number(text, "y", origin.y + run->baseline);
    if (condense != 1)
        fx_xml_set_printf(text, "transform", "scale(%g,1)", condense);
    set_color(text, "fill", color);
    fx_xml_set(text, "font-family", face->families);
    fx_xml_set_number(text, "font-size", face->size);
    fx_xml_set_number(text, "font-weight", face->weight);
    fx_xml_set(text, "font-style", face->is_italic ? "italic" : "normal");
    fx_xml_set(text, "text-decoration", find_decoration(run->element));
    fx_xml_set(text, "letter-spacing", fx_style_inherit(run->element, "letter-spacing"));
}

static void paint_lines(xmlNode *group, const FxLines *lines, FxPoint origin, double condense)
{
    for (guint i = 0; i < lines->runs->len; i++) {
        const FxTextRun *run = &g_array_index(lines->runs, FxTextRun, i);
        FxBox box = {.x = origin.x + run->x,
                     .y = origin.y + run->baseline - run->face->ascent,
                     .width = run->width,
                     .height = run->face->ascent + run->face->descent};
        paint_highlights(group, lines, run->element, box);
    }
    for (guint i = 0; i < lines->runs->len; i++)
        paint_run(group, &g_array_index(lines->runs, FxTextRun, i), origin, condense);
}

static void paint_bullet(xmlNode *group, const FxHtmlBox *item, FxPoint origin, double condense)
{
    const FxLines *bullet = item->lines;
    origin.x -= bullet->width + fx_style_font_size(item->element) / 4;
    origin.y += fx_or(item->first_baseline - bullet->first_baseline, 0);
    paint_lines(group, bullet, origin, condense);
}

static void paint_picture(xmlNode *group, const FxHtmlBox *box, FxBox frame)
{
    FxBox inside = {.x = frame.x + box->inset[FX_LEFT],
                    .y = frame.y + box->inset[FX_TOP],
                    .width = frame.width - box->inset[FX_LEFT] - box->inset[FX_RIGHT],
                    .height = frame.height - box->inset[FX_TOP] - box->inset[FX_BOTTOM]};
    xmlNode *picture = box->element;
    if (fx_xml_is(picture, "img")) {
        picture = fx_xml_add(group, "image");
        fx_xml_set(picture, "href", fx_xml_get(box->element, "src"));
        if (!fx_style_get(box->element, "object-fit"))
            fx_xml_set(picture, "preserveAspectRatio", "none");
    } else {
        fx_style_set(picture, "color", fx_style_inherit(picture, "color"));
        fx_style_set(picture, "width", NULL);
        fx_style_set(picture, "height", NULL);
        picture = xmlAddChild(group, xmlDocCopyNode(picture, picture->doc, 1));
    }
    fx_xml_set_box(picture, inside);
}

// Returns what to paint the box's contents in.
static xmlNode *clip(xmlNode *group, const FxHtmlBox *box, FxBox frame)
{
    if (!fx_css_is(fx_style_get(box->element, "overflow"), "hidden clip auto scroll"))
        return group;
    FxPoint reach = fx_html_reach(box);
    if (reach.x < frame.width + 1 && reach.y < frame.height + 1)
        return group;
    xmlNode *window = fx_xml_add(group, "svg");
    fx_xml_set_box(window, frame);
    fx_xml_set_printf(window, "viewBox", "%g %g %g %g", frame.x, frame.y, frame.width,
                      frame.height);
    return window;
}

static void paint_box(xmlNode *group, const FxHtmlBox *box, FxPoint origin, double condense)
{
    origin = (FxPoint){.x = origin.x + box->frame.x, .y = origin.y + box->frame.y};
    FxBox frame = {
        .x = origin.x, .y = origin.y, .width = box->frame.width, .height = box->frame.height};
    if (box->kind == FX_HTML_LINES) {
        paint_lines(group, box->lines, origin, condense);
    } else {
        paint_background(group, box->element, frame);
        paint_borders(group, box, frame);
        if (box->lines)
            paint_bullet(group, box, origin, condense);
        if (box->kind == FX_HTML_PICTURE)
            paint_picture(group, box, frame);
        group = clip(group, box, frame);
    }
    fx_html_paint(box, group, origin, condense);
}

void fx_html_paint(const FxHtmlBox *root, xmlNode *group, FxPoint origin, double condense)
{
    FX_EACH_BOX (child, root)
        paint_box(group, child, origin, condense);
}
