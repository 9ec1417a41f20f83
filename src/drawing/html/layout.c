#include "drawing/html/layout.h"

#include "drawing/css/declarations.h"
#include "drawing/css/number.h"
#include "drawing/css/style.h"
#include "drawing/html/table.h"

#include <math.h>
#include <string.h>

static double across(const double *sides)
{
    return sides[FX_LEFT] + sides[FX_RIGHT];
}

static double down(const double *sides)
{
    return sides[FX_TOP] + sides[FX_BOTTOM];
}

// Lines share their block's element, but none of its own properties.
static const char *own(const FxHtmlBox *box, const char *property)
{
    return box->kind == FX_HTML_LINES ? NULL : fx_style_get(box->element, property);
}

// The size of the frame that a property such as max-width asks for, or NAN.
static double asked_size(const FxHtmlBox *box, const char *property, double room)
{
    double size = fx_css_length(own(box, property), fx_style_font_size(box->element), room);
    double inset = strstr(property, "width") ? across(box->inset) : down(box->inset);
    return fx_css_is(own(box, "box-sizing"), "border-box") ? size : size + inset;
}

static double bound_width(const FxHtmlBox *box, double width, double room)
{
    return fmax(fmin(width, asked_size(box, "max-width", room)),
                asked_size(box, "min-width", room));
}

static bool is_column(const FxHtmlBox *box)
{
    return fx_css_is(own(box, "flex-direction"), "column column-reverse");
}

static bool is_tabular(const FxHtmlBox *box)
{
    return box->kind == FX_HTML_TABLE || fx_css_is(own(box, "display"), "table table-cell");
}

static double find_gap(const FxHtmlBox *flex)
{
    return fx_or(fx_style_length(flex->element, "gap", NAN), 0);
}

static FxSlot *slot_at(const FxHtmlBox *box, guint index)
{
    return &g_array_index(box->lines->slots, FxSlot, index);
}

static double measure_lines(const FxHtmlBox *box, bool is_narrowest, double condense)
{
    for (guint i = 0; i < box->children->len; i++) {
        const FxHtmlBox *child = box->children->pdata[i];
        slot_at(box, i)->width =
            (is_narrowest ? child->narrowest : child->widest) + across(child->margin);
    }
    return fx_lines_measure(box->lines, is_narrowest ? 0 : INFINITY, condense);
}

static double measure_contents(const FxHtmlBox *box, bool is_narrowest, double condense)
{
    if (box->kind == FX_HTML_LINES)
        return measure_lines(box, is_narrowest, condense);
    if (box->kind == FX_HTML_TABLE)
        return fx_table_measure(box, is_narrowest);
    if (box->kind == FX_HTML_PICTURE) {
        double height = asked_size(box, "height", NAN) - down(box->inset);
        return box->natural.y > 0 ? fx_or(height / box->natural.y, 1) * box->natural.x : 0;
    }
    bool is_row = box->kind == FX_HTML_FLEX && !is_column(box);
    double width = is_row && box->children->len ? -find_gap(box) : 0;
    FX_EACH_BOX (child, box) {
        double needed = (is_narrowest ? child->narrowest : child->widest) + across(child->margin);
        width = is_row ? width + find_gap(box) + needed : fmax(width, needed);
    }
    return width;
}

static void measure(FxHtmlBox *box, double condense)
{
    FX_EACH_BOX (child, box)
        measure(child, condense);
    double least = measure_contents(box, true, condense) + across(box->inset);
    double most = measure_contents(box, false, condense) + across(box->inset);
    double asked = asked_size(box, "width", NAN);
    box->narrowest = bound_width(box, fx_or(asked, least), NAN);
    box->widest = bound_width(box, fx_or(asked, most), NAN);
    if (is_tabular(box)) {
        box->narrowest = fmax(box->narrowest, least);
        box->widest = fmax(box->widest, least);
    }
}

// A box that `fills` takes all of the room, and another only as much as it can use.
static double choose_width(const FxHtmlBox *box, double room, bool fills)
{
    double free = room - across(box->margin);
    double usual = fills ? free : fmin(fmax(box->narrowest, free), box->widest);
    double width = bound_width(box, fx_or(asked_size(box, "width", room), usual), room);
    return fmax(width, is_tabular(box) ? box->narrowest : across(box->inset));
}

static bool is_plain_block(const FxHtmlBox *box)
{
    return fx_css_is(own(box, "display"), "block list-item flex grid flow-root") &&
           !fx_css_is(own(box, "width"), "max-content fit-content") &&
           !fx_css_is(own(box, "position"), "absolute fixed") && box->kind != FX_HTML_PICTURE;
}

static void take_baselines(FxHtmlBox *box, const FxHtmlBox *child)
{
    box->first_baseline = fx_or(box->first_baseline, child->frame.y + child->first_baseline);
    box->last_baseline = fx_or(child->frame.y + child->last_baseline, box->last_baseline);
}

static double lay_out_lines(FxHtmlBox *box, FxBox inside, double condense)
{
    for (guint i = 0; i < box->children->len; i++) {
        FxHtmlBox *child = box->children->pdata[i];
        fx_html_lay_out_box(child, choose_width(child, inside.width, false), inside.height,
                            condense);
        double height = child->frame.height + down(child->margin);
        *slot_at(box, i) =
            (FxSlot){.width = child->frame.width + across(child->margin),
                     .height = height,
                     .baseline = fx_or(child->margin[FX_TOP] + child->last_baseline, height)};
    }
    fx_lines_set(box->lines, inside.width, condense);
    for (guint i = 0; i < box->children->len; i++) {
        FxHtmlBox *child = box->children->pdata[i];
        child->frame.x = slot_at(box, i)->x + child->margin[FX_LEFT];
        child->frame.y = slot_at(box, i)->y + child->margin[FX_TOP];
    }
    box->first_baseline = box->lines->first_baseline;
    box->last_baseline = box->lines->last_baseline;
    return box->lines->height;
}

static double collapse(double margin, double other)
{
    return fmax(fmax(margin, other), 0) + fmin(fmin(margin, other), 0);
}

static bool lets_margins_out(const FxHtmlBox *box, int side)
{
    return fx_css_is(own(box, "display"), "block list-item") && box->inset[side] == 0 &&
           fx_style_is_html(box->element) && !fx_css_is(own(box, "overflow"), "hidden auto") &&
           !fx_css_is(fx_style_get(box->element->parent, "display"), "flex inline-flex");
}

// How much of the spare width goes to the left of a block.
static double find_indent(const FxHtmlBox *child)
{
    if (fx_css_is(own(child, "margin-left"), "auto"))
        return fx_css_is(own(child, "margin-right"), "auto") ? 0.5 : 1;
    // A label's size was measured in its own font. One set narrower stays in the middle of it.
    if (is_tabular(child) && child->kind != FX_HTML_TABLE &&
        !fx_style_is_html(child->element->parent))
        return fx_lines_alignment(child->element);
    return 0;
}

static double lay_out_blocks(FxHtmlBox *box, FxBox inside, double condense)
{
    double y = 0, margin = 0;
    FX_EACH_BOX (child, box) {
        bool fills = child->kind == FX_HTML_LINES || is_plain_block(child);
        fx_html_lay_out_box(child, choose_width(child, inside.width, fills), inside.height,
                            condense);
        double spare = fmax(inside.width - child->frame.width - across(child->margin), 0);
        child->frame.x = inside.x + child->margin[FX_LEFT] + spare * find_indent(child);
        if (fx_css_is(own(child, "position"), "absolute fixed")) {
            child->frame.x += fx_or(fx_style_length(child->element, "left", inside.width), 0);
            child->frame.y =
                fx_or(fx_style_length(child->element, "top", inside.height), inside.y + y);
            continue;
        }
        margin = collapse(margin, child->escaped_margin[FX_TOP]);
        if (child == box->children->pdata[0] && lets_margins_out(box, FX_TOP))
            box->escaped_margin[FX_TOP] = collapse(box->margin[FX_TOP], margin);
        else
            y += margin;
        child->frame.y = inside.y + y;
        y += child->frame.height;
        margin = child->escaped_margin[FX_BOTTOM];
        take_baselines(box, child);
    }
    if (!lets_margins_out(box, FX_BOTTOM))
        return y + margin;
    box->escaped_margin[FX_BOTTOM] = collapse(box->margin[FX_BOTTOM], margin);
    return y;
}

// How much of the spare room goes before the items of a flex box.
static double find_lead(const FxHtmlBox *flex, const char *property)
{
    const char *value = own(flex, property);
    if (value && (strstr(value, "center") || strstr(value, "around") || strstr(value, "evenly")))
        return 0.5;
    return value && (strstr(value, "end") || strstr(value, "right"));
}

// Returns how much room the items take along the box, and sets how much they take across it.
static double size_flex_items(FxHtmlBox *flex, FxBox inside, double condense, double *breadth)
{
    double narrowest = measure_contents(flex, true, condense);
    double widest = measure_contents(flex, false, condense);
    double share = widest > narrowest ? (inside.width - narrowest) / (widest - narrowest) : 1;
    double length = -find_gap(flex);
    FX_EACH_BOX (child, flex) {
        double width =
            choose_width(child, inside.width, is_column(flex) && !own(flex, "align-items"));
        if (!is_column(flex) && flex->children->len > 1)
            width = fx_mix(child->narrowest, child->widest, CLAMP(share, 0, 1));
        fx_html_lay_out_box(child, width, inside.height, condense);
        double outer_width = width + across(child->margin);
        double outer_height = child->frame.height + down(child->margin);
        length += find_gap(flex) + (is_column(flex) ? outer_height : outer_width);
        *breadth = fmax(*breadth, is_column(flex) ? outer_width : outer_height);
    }
    return length;
}

static double lay_out_flex(FxHtmlBox *flex, FxBox inside, double condense)
{
    double breadth = 0, length = size_flex_items(flex, inside, condense, &breadth);
    bool is_down = is_column(flex);
    double height = fx_or(inside.height, is_down ? length : breadth);
    double spare = (is_down ? height : inside.width) - length, gap = find_gap(flex);
    double along = spare * find_lead(flex, "justify-content"),
           lead = find_lead(flex, "align-items");
    if (fx_css_is(own(flex, "justify-content"), "space-between") && flex->children->len > 1)
        gap += fmax(spare, 0) / (flex->children->len - 1);
    FX_EACH_BOX (child, flex) {
        double outer_width = child->frame.width + across(child->margin);
        double outer_height = child->frame.height + down(child->margin);
        child->frame.x = inside.x + child->margin[FX_LEFT] +
                         (is_down ? (inside.width - outer_width) * lead : along);
        child->frame.y =
            inside.y + child->margin[FX_TOP] + (is_down ? along : (height - outer_height) * lead);
        along += gap + (is_down ? outer_height : outer_width);
        take_baselines(flex, child);
    }
    return height;
}

// Returns the height of the contents. That of `inside` is NAN unless the box was given one.
static double lay_out_contents(FxHtmlBox *box, FxBox inside, double condense)
{
    box->first_baseline = box->last_baseline = NAN;
    memcpy(box->escaped_margin, box->margin, sizeof box->margin);
    switch (box->kind) {
    case FX_HTML_LINES:
        return lay_out_lines(box, inside, condense);
    case FX_HTML_FLEX:
        return lay_out_flex(box, inside, condense);
    case FX_HTML_TABLE:
        return fx_table_lay_out(box, inside, condense);
    case FX_HTML_PICTURE:
        return box->natural.x > 0 ? inside.width * box->natural.y / box->natural.x : 0;
    default:
        if (box->lines)
            fx_lines_set(box->lines, 0, condense);
        return lay_out_blocks(box, inside, condense);
    }
}

void fx_html_lay_out_box(FxHtmlBox *box, double width, double room_height, double condense)
{
    double asked =
        box->kind == FX_HTML_LINES ? room_height : asked_size(box, "height", room_height);
    FxBox inside = {.x = box->inset[FX_LEFT],
                    .y = box->inset[FX_TOP],
                    .width = width - across(box->inset),
                    .height = asked - down(box->inset)};
    double needed = lay_out_contents(box, inside, condense) + down(box->inset);
    double height = box->kind == FX_HTML_LINES ? needed : fx_or(asked, needed);
    height = fmax(fmin(height, asked_size(box, "max-height", room_height)),
                  asked_size(box, "min-height", room_height));
    if (is_tabular(box))
        height = fmax(height, needed);
    box->frame = (FxBox){.width = width, .height = height};
}

FxPoint fx_html_reach(const FxHtmlBox *box)
{
    FxPoint reach = {0};
    if (box->kind == FX_HTML_LINES)
        reach = (FxPoint){.x = box->lines->width, .y = box->lines->height};
    FX_EACH_BOX (child, box) {
        FxPoint inner = fx_html_reach(child);
        reach.x = fmax(reach.x, child->frame.x + inner.x);
        reach.y = fmax(reach.y, child->frame.y + inner.y);
    }
    return reach;
}

FxPoint fx_html_lay_out(FxHtmlBox *root, double width, double height, double condense)
{
    FX_EACH_BOX (child, root)
        measure(child, condense);
    root->frame = (FxBox){.width = width, .height = height};
    lay_out_contents(root, root->frame, condense);
    return fx_html_reach(root);
}
