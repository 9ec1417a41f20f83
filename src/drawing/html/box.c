#include "drawing/html/box.h"

#include "drawing/css/declarations.h"
#include "drawing/css/number.h"
#include "drawing/css/style.h"

#include <math.h>
#include <string.h>

typedef struct {
    FxType *type;
    FxPictureSizeFn size;
    void *data;
} Builder;

static FxHtmlBox *build(const Builder *builder, xmlNode *element);

static FxHtmlBox *create(FxHtmlKind kind, xmlNode *element)
{
    FxHtmlBox *box = g_new(FxHtmlBox, 1);
    *box = (FxHtmlBox){
        .kind = kind,
        .element = element,
        .children = g_ptr_array_new_null_terminated(0, (GDestroyNotify)fx_html_box_destroy, TRUE)};
    return box;
}

void fx_html_box_destroy(FxHtmlBox *box)
{
    if (!box)
        return;
    g_ptr_array_unref(box->children);
    fx_lines_destroy(box->lines);
    g_free(box);
}

static double find_border(const xmlNode *element, int side)
{
    const char *style = fx_style_get(element, fx_side_property("border", side, "-style").text);
    if (!style || fx_css_is(style, "none hidden initial"))
        return 0;
    FxSideProperty width = fx_side_property("border", side, "-width");
    double named = fx_css_is(fx_style_get(element, width.text), "thin") ? 1 : 3;
    return fmax(fx_or(fx_style_length(element, width.text, NAN), named), 0);
}

static void read_sides(FxHtmlBox *box)
{
    for (int side = 0; side < FX_SIDES; side++) {
        box->margin[side] =
            fx_or(fx_style_length(box->element, fx_side_property("margin", side, "").text, NAN), 0);
        box->border[side] = find_border(box->element, side);
        box->inset[side] =
            box->border[side] +
            fx_or(fx_style_length(box->element, fx_side_property("padding", side, "").text, NAN),
                  0);
    }
}

// The lines at the end of `parent`, which are begun if it ends with something else.
static FxHtmlBox *open_lines(const Builder *builder, FxHtmlBox *parent)
{
    GPtrArray *children = parent->children;
    FxHtmlBox *last = children->len ? children->pdata[children->len - 1] : NULL;
    if (last && last->kind == FX_HTML_LINES)
        return last;
    last = create(FX_HTML_LINES, parent->element);
    last->lines = fx_lines_create(builder->type, parent->element);
    g_ptr_array_add(children, last);
    return last;
}

static void drop_empty_lines(FxHtmlBox *parent)
{
    GPtrArray *children = parent->children;
    const FxHtmlBox *last = children->len ? children->pdata[children->len - 1] : NULL;
    if (last && last->kind == FX_HTML_LINES && last->lines->text->len == 0)
        g_ptr_array_remove_index(children, children->len - 1);
}

static void add_contents(const Builder *builder, FxHtmlBox *parent, const xmlNode *element);

static void add_element(const Builder *builder, FxHtmlBox *parent, xmlNode *element)
{
    const char *display = fx_style_get(element, "display");
    bool is_block =
        parent->kind == FX_HTML_FLEX ||
        fx_css_is(display, "block flow-root flex grid list-item table table-row table-cell");
    if (fx_css_is(display, "none"))
        return;
    if (fx_xml_is(element, "br")) {
        fx_lines_add_break(open_lines(builder, parent)->lines, element);
    } else if (is_block) {
        drop_empty_lines(parent);
        g_ptr_array_add(parent->children, build(builder, element));
    } else if (fx_xml_is(element, "img svg") ||
               fx_css_is(display, "inline-block inline-flex inline-table inline-grid")) {
        FxHtmlBox *lines = open_lines(builder, parent);
        fx_lines_add_slot(lines->lines, element);
        g_ptr_array_add(lines->children, build(builder, element));
    } else {
        add_contents(builder, parent, element);
    }
}

static void add_contents(const Builder *builder, FxHtmlBox *parent, const xmlNode *element)
{
    for (xmlNode *child = element->children; child; child = child->next) {
        if (child->type == XML_ELEMENT_NODE)
            add_element(builder, parent, child);
        else if (child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE)
            fx_lines_add_text(open_lines(builder, parent)->lines, element, (char *)child->content);
    }
}

// Where borders collapse, a row's are drawn by those of its cells that have none there.
static void lend_borders(const FxHtmlBox *row)
{
    FX_EACH_BOX (cell, row) {
        for (int side = 0; side < FX_SIDES; side++) {
            bool is_inner = (side == FX_LEFT && xmlPreviousElementSibling(cell->element)) ||
                            (side == FX_RIGHT && xmlNextElementSibling(cell->element));
            double width = find_border(row->element, side);
            if (is_inner || width == 0 || cell->border[side] > 0)
                continue;
            cell->border[side] = width;
            cell->inset[side] += width;
            fx_style_set(cell->element, fx_side_property("border", side, "-color").text, "inherit");
        }
    }
}

static void add_rows(const Builder *builder, FxHtmlBox *table, const xmlNode *group)
{
    FX_EACH_CHILD (child, group) {
        if (!fx_xml_is(child, "tr")) {
            add_rows(builder, table, child);
            continue;
        }
        FxHtmlBox *row = create(FX_HTML_BLOCK, child);
        FX_EACH_CHILD (cell, child)
            g_ptr_array_add(row->children, build(builder, cell));
        if (fx_css_is(fx_style_get(table->element, "border-collapse"), "collapse"))
            lend_borders(row);
        g_ptr_array_add(table->children, row);
    }
}

static char *write_roman(int number)
{
    static const char *const tens[] = {"", "x", "xx", "xxx"};
    static const char *const units[] = {"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"};
    return g_strconcat(tens[number / 10], units[number % 10], ". ", NULL);
}

static char *write_bullet(const xmlNode *item, const char *style)
{
    if (!style || fx_css_is(style, "disc circle square")) {
        if (fx_css_is(style, "circle"))
            return g_strdup("\u25e6\u2002");
        return g_strdup(fx_css_is(style, "square") ? "\u25aa\u2002" : "\u2022\u2002");
    }
    double start = 1;
    fx_css_numbers(fx_xml_get(item->parent, "start"), &start, 1);
    int number = (int)CLAMP(start, 0, 1e6);
    for (const xmlNode *earlier = item->prev; earlier; earlier = earlier->prev)
        number += fx_xml_is(earlier, "li");
    if (strstr(style, "alpha") && number >= 1 && number <= 26)
        return g_strdup_printf("%c. ", (strstr(style, "upper") ? 'A' : 'a') + number - 1);
    if (strstr(style, "roman") && number >= 1 && number < 40)
        return write_roman(number);
    return g_strdup_printf("%d. ", number);
}

static void add_bullet(const Builder *builder, FxHtmlBox *item)
{
    const char *style = fx_style_inherit(item->element, "list-style-type");
    if (fx_css_is(style, "none"))
        return;
    g_autofree char *bullet = write_bullet(item->element, style);
    item->lines = fx_lines_create(builder->type, item->element);
    fx_lines_add_text(item->lines, item->element, bullet);
}

static FxPoint measure_picture(const Builder *builder, const xmlNode *element)
{
    if (fx_xml_is(element, "img"))
        return builder->size(builder->data, fx_xml_get(element, "src"));
    double view_box[4] = {0, 0, 300, 150};
    fx_css_numbers(fx_xml_get(element, "viewBox"), view_box, 4);
    return (FxPoint){.x = view_box[2], .y = view_box[3]};
}

static FxHtmlBox *build(const Builder *builder, xmlNode *element)
{
    FxHtmlBox *box = create(FX_HTML_BLOCK, element);
    if (!fx_xml_is(element, "foreignObject"))
        read_sides(box);
    const char *display = fx_style_get(element, "display");
    if (fx_xml_is(element, "img svg")) {
        box->kind = FX_HTML_PICTURE;
        box->natural = measure_picture(builder, element);
    } else if (fx_xml_is(element, "table")) {
        box->kind = FX_HTML_TABLE;
        add_rows(builder, box, element);
    } else {
        if (fx_css_is(display, "flex inline-flex"))
            box->kind = FX_HTML_FLEX;
        add_contents(builder, box, element);
        drop_empty_lines(box);
        if (fx_css_is(display, "list-item"))
            add_bullet(builder, box);
    }
    return box;
}

FxHtmlBox *fx_html_box_create(xmlNode *foreign_object, FxType *type, FxPictureSizeFn size,
                              void *data)
{
    return build(&(Builder){.type = type, .size = size, .data = data}, foreign_object);
}

static void add_words(GString *words, const FxHtmlBox *box)
{
    if (box->kind != FX_HTML_LINES) {
        FX_EACH_BOX (child, box) {
            add_words(words, child);
            g_string_append_c(words, '\n');
        }
        return;
    }
    g_auto(GStrv) parts = g_strsplit(box->lines->text->str, FX_SLOT_CHARACTER, -1);
    for (guint i = 0; parts[i]; i++) {
        g_string_append(words, parts[i]);
        if (i < box->children->len)
            add_words(words, box->children->pdata[i]);
    }
}

char *fx_html_box_words(const FxHtmlBox *box)
{
    g_autoptr(GString) all = g_string_new(NULL);
    add_words(all, box);
    GString *words = g_string_new(NULL);
    char gap = '\0';
    for (const char *at = all->str; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isspace(letter)) {
            gap = letter == '\n' || gap == '\n' ? '\n' : ' ';
            continue;
        }
        if (gap && words->len > 0)
            g_string_append_c(words, gap);
        g_string_append_unichar(words, letter);
        gap = '\0';
    }
    return g_string_free(words, FALSE);
}
