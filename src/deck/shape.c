#include "deck/shape.h"

#include <math.h>

static const char shape_names[] = "sp pic cxnSp grpSp graphicFrame contentPart";

xmlNode *fx_shape_next(const xmlNode *element, const xmlNode *tree)
{
    do {
        bool is_first_choice =
            fx_xml_is(element, "Choice") && !xmlPreviousElementSibling((xmlNode *)element);
        bool holds_shapes = is_first_choice || fx_xml_is(element, "spTree grpSp AlternateContent");
        element = holds_shapes ? fx_xml_next(element, tree) : fx_xml_next_outside(element, tree);
    } while (element && !fx_xml_is(element, shape_names));
    return (xmlNode *)element;
}

xmlNode *fx_shape_group(const xmlNode *element)
{
    xmlNode *outer = element->parent;
    while (fx_xml_is(outer, "Choice AlternateContent"))
        outer = outer->parent;
    return fx_xml_is(outer, "grpSp") ? outer : NULL;
}

xmlNode *fx_shape_identity(const xmlNode *element)
{
    return fx_markup_find(element, "*/cNvPr");
}

xmlNode *fx_shape_placeholder(const xmlNode *element)
{
    return fx_markup_find(element, "*/nvPr/ph");
}

// A master has one placeholder for titles, one for each footer, and one for all the rest.
static const char *family_of(const xmlNode *placeholder)
{
    if (fx_markup_has(placeholder, "type", "title ctrTitle"))
        return "title";
    bool is_footer = fx_markup_has(placeholder, "type", "dt ftr hdr sldNum");
    return is_footer ? fx_xml_get(placeholder, "type") : "body";
}

FxDeckShape fx_shape_parent(FxDeckShape shape)
{
    const xmlNode *own = fx_shape_placeholder(shape.element);
    FxDeckShape best = {.page = shape.page->parent};
    int best_score = 0;
    for (const FxPage *page = best.page; own && page && !best.element; page = page->parent) {
        FX_EACH_SHAPE_IN (element, page->shapes) {
            const xmlNode *other = fx_shape_placeholder(element);
            bool same_index = page->kind == FX_PAGE_LAYOUT &&
                              fx_markup_number(own, "idx", 0) == fx_markup_number(other, "idx", 0);
            bool same_family = g_str_equal(family_of(own), family_of(other));
            int score = same_family + 2 * (same_index && (same_family || fx_xml_get(own, "idx")));
            if (other && score > best_score) {
                best = (FxDeckShape){.page = page, .element = element};
                best_score = score;
            }
        }
    }
    return best;
}

xmlNode *fx_shape_inherit(FxDeckShape shape, const char *path)
{
    FX_EACH_ANCESTOR (each, shape)
        if (fx_markup_find(each.element, path))
            return fx_markup_find(each.element, path);
    return NULL;
}

static FxBox read_box(const xmlNode *xfrm, const char *offset, const char *extent)
{
    const xmlNode *corner = fx_markup_child(xfrm, offset), *size = fx_markup_child(xfrm, extent);
    return (FxBox){.x = fx_markup_number(corner, "x", 0),
                   .y = fx_markup_number(corner, "y", 0),
                   .width = MAX(0, fx_markup_number(size, "cx", 0)),
                   .height = MAX(0, fx_markup_number(size, "cy", 0))};
}

static FxTransform read_transform(const xmlNode *xfrm)
{
    FxBox box = read_box(xfrm, "off", "ext");
    return (FxTransform){.centre = fx_box_centre(box),
                         .width = box.width,
                         .height = box.height,
                         .degrees = fx_markup_degrees(xfrm, "rot"),
                         .flips_across = fx_markup_has(xfrm, "flipH", "1 true"),
                         .flips_down = fx_markup_has(xfrm, "flipV", "1 true")};
}

FxTransform fx_shape_transform(FxDeckShape shape)
{
    const xmlNode *of_frame = fx_markup_child(shape.element, "xfrm");
    const xmlNode *extent = fx_shape_inherit(shape, "spPr/xfrm/ext");
    return read_transform(of_frame || !extent ? of_frame : extent->parent);
}

cairo_matrix_t fx_transform_matrix(FxTransform transform)
{
    cairo_matrix_t matrix;
    cairo_matrix_init_translate(&matrix, transform.centre.x, transform.centre.y);
    cairo_matrix_rotate(&matrix, transform.degrees * G_PI / 180);
    cairo_matrix_scale(&matrix, transform.flips_across ? -1 : 1, transform.flips_down ? -1 : 1);
    cairo_matrix_translate(&matrix, -transform.width / 2, -transform.height / 2);
    return matrix;
}

// A group never skews a member: one that is turned takes the scales of the nearest quarter turn.
static FxTransform leave_group(FxTransform member, const xmlNode *xfrm)
{
    FxTransform group = read_transform(xfrm);
    FxBox inner = read_box(xfrm, "chOff", "chExt");
    double across = inner.width > 0 ? group.width / inner.width : 1;
    double down = inner.height > 0 ? group.height / inner.height : 1;
    bool is_sideways = fmod(fmod(member.degrees + 45, 180) + 180, 180) >= 90;
    bool is_mirrored = group.flips_across != group.flips_down;
    FxTransform outside = {.centre = {.x = (member.centre.x - inner.x) * across,
                                      .y = (member.centre.y - inner.y) * down},
                           .width = member.width * (is_sideways ? down : across),
                           .height = member.height * (is_sideways ? across : down),
                           .degrees = group.degrees + (is_mirrored ? -1 : 1) * member.degrees,
                           .flips_across = member.flips_across != group.flips_across,
                           .flips_down = member.flips_down != group.flips_down};
    cairo_matrix_t matrix = fx_transform_matrix(group);
    cairo_matrix_transform_point(&matrix, &outside.centre.x, &outside.centre.y);
    return outside;
}

FxTransform fx_transform_to_page(FxTransform transform, const xmlNode *element)
{
    while ((element = fx_shape_group(element)))
        transform = leave_group(transform, fx_markup_find(element, "grpSpPr/xfrm"));
    return transform;
}
