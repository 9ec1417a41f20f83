#include "deck/fill.h"

#include "deck/shape.h"

static const char fill_names[] = "noFill solidFill gradFill blipFill pattFill grpFill";

enum { FIRST_BACKGROUND_STYLE = 1001, THINNEST_LINE = 9525 };

// `number` counts from 1.
static const xmlNode *find_style(const FxPage *page, const char *list, double number)
{
    const xmlNode *styles =
        page->theme ? fx_markup_find(page->theme->root, "themeElements/fmtScheme") : NULL;
    FX_EACH_CHILD (style, fx_markup_child(styles, list))
        if (--number == 0)
            return style;
    return NULL;
}

static FxFill make_fill(const xmlNode *element, const xmlNode *reference, const FxDeckPart *part)
{
    return (FxFill){.element = fx_xml_is(element, "noFill grpFill") ? NULL : element,
                    .reference = reference,
                    .part = part};
}

static FxFill follow_reference(const FxPage *page, const xmlNode *reference)
{
    double index = fx_markup_number(reference, "idx", 0);
    const xmlNode *style =
        index >= FIRST_BACKGROUND_STYLE
            ? find_style(page, "bgFillStyleLst", index - FIRST_BACKGROUND_STYLE + 1)
            : find_style(page, "fillStyleLst", index);
    return make_fill(style, reference, page->theme);
}

FxFill fx_fill_of_background(const FxPage *page)
{
    for (; page; page = page->parent) {
        const xmlNode *background = fx_markup_find(page->part->root, "cSld/bg/*");
        if (fx_xml_is(background, "bgRef"))
            return follow_reference(page, background);
        if (background)
            return make_fill(fx_markup_child(background, fill_names), NULL, page->part);
    }
    return (FxFill){0};
}

static const xmlNode *own_fill(const xmlNode *element)
{
    const xmlNode *fill = fx_markup_child(fx_markup_child(element, "spPr grpSpPr"), fill_names);
    return fx_xml_is(fill, "grpFill") && fx_shape_group(element) ? own_fill(fx_shape_group(element))
                                                                 : fill;
}

FxFill fx_fill_of_shape(FxDeckShape shape)
{
    FX_EACH_ANCESTOR (each, shape) {
        const xmlNode *reference = fx_markup_find(each.element, "style/fillRef");
        if (own_fill(each.element))
            return make_fill(own_fill(each.element), NULL, each.page->part);
        if (reference)
            return follow_reference(each.page, reference);
    }
    return (FxFill){0};
}

static const xmlNode *find_shape_style(FxDeckShape shape, const char *reference, const char *list)
{
    return find_style(shape.page, list,
                      fx_markup_number(fx_shape_inherit(shape, reference), "idx", 0));
}

double fx_shape_line_width(FxDeckShape shape)
{
    const xmlNode *own = fx_shape_inherit(shape, "spPr/ln");
    const xmlNode *style = find_shape_style(shape, "style/lnRef", "lnStyleLst");
    const xmlNode *fill =
        fx_markup_child(fx_markup_child(own, fill_names) ? own : style, fill_names);
    if (!fill || fx_xml_is(fill, "noFill"))
        return 0;
    double width = MAX(THINNEST_LINE, fx_markup_number(own, "w", fx_markup_number(style, "w", 0)));
    static const char heads[] = "triangle stealth diamond oval arrow";
    bool has_head = fx_markup_has(fx_markup_child(own, "headEnd"), "type", heads) ||
                    fx_markup_has(fx_markup_child(own, "tailEnd"), "type", heads);
    return has_head ? 5 * MAX(width, 2 * THINNEST_LINE) : width;
}

double fx_shape_effect_reach(FxDeckShape shape)
{
    const xmlNode *effects = fx_shape_inherit(shape, "spPr/effectLst");
    if (!effects)
        effects = fx_markup_child(find_shape_style(shape, "style/effectRef", "effectStyleLst"),
                                  "effectLst");
    double reach = 0;
    FX_EACH_CHILD (effect, effects)
        reach =
            MAX(reach, fx_markup_number(effect, "dist", 0) + fx_markup_number(effect, "rad", 0) +
                           fx_markup_number(effect, "blurRad", 0));
    return reach;
}
