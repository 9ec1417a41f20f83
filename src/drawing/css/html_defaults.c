#include "drawing/css/html_defaults.h"

#include "drawing/css/declarations.h"

#include <stdlib.h>

static const char defaults[] =
    "html, body, div, p, h1, h2, h3, h4, h5, h6, ul, ol, dl, dt, dd, pre, blockquote, hr, center,"
    "section, article, header, footer, main, nav, aside, figure, figcaption, address, details,"
    "summary, form, caption { display: block }"
    "head, style, script, title, meta, link, template, annotation, colgroup, [hidden]"
    "  { display: none }"
    "body { margin: 8px }"
    "p, ul, ol, dl, pre { margin: 1em 0 }"
    "blockquote, figure { margin: 1em 40px }"
    "dd { margin-left: 40px }"
    "h1 { font-size: 2em; margin: 0.67em 0 }"
    "h2 { font-size: 1.5em; margin: 0.83em 0 }"
    "h3 { font-size: 1.17em; margin: 1em 0 }"
    "h4 { margin: 1.33em 0 }"
    "h5 { font-size: 0.83em; margin: 1.67em 0 }"
    "h6 { font-size: 0.67em; margin: 2.33em 0 }"
    "h1, h2, h3, h4, h5, h6, th { font-weight: bold }"
    "b, strong { font-weight: bolder }"
    "i, em, cite, var, dfn, address { font-style: italic }"
    "u, ins { text-decoration: underline }"
    "s, strike, del { text-decoration: line-through }"
    "a[href] { color: #0000ee; text-decoration: underline }"
    "pre, code, tt, kbd, samp { font-family: monospace }"
    "pre { white-space: pre }"
    "nobr { white-space: nowrap }"
    "small, sub, sup { font-size: smaller }"
    "big { font-size: larger }"
    "sub { vertical-align: sub }"
    "sup { vertical-align: super }"
    "mark { background-color: yellow; color: black }"
    "center, th, caption { text-align: center }"
    "hr { margin: 0.5em auto; border: 1px inset; border-bottom-color: #eee; color: gray }"
    "li { display: list-item }"
    "ul, ol { padding-left: 40px }"
    "ul { list-style-type: disc }"
    "ol { list-style-type: decimal }"
    ":is(ul, ol) :is(ul, ol) { margin: 0 }"
    ":is(ul, ol) ul { list-style-type: circle }"
    ":is(ul, ol) :is(ul, ol) ul { list-style-type: square }"
    "table { display: table; border-spacing: 2px; box-sizing: border-box }"
    "thead, tbody, tfoot, tr { border-color: inherit }"
    "td, th { display: table-cell; padding: 1px; vertical-align: middle }";

const FxStylesheet *fx_html_stylesheet(void)
{
    static FxStylesheet *shared;
    if (g_once_init_enter(&shared)) {
        FxStylesheet *sheet = fx_stylesheet_create();
        g_free(fx_stylesheet_add(sheet, defaults));
        g_once_init_leave(&shared, sheet);
    }
    return shared;
}

static const char *find_font_size(const char *text)
{
    static const char *const sizes[] = {"10px", "13px", "16px", "18px", "24px", "32px", "48px"};
    long size = strtol(text, NULL, 10);
    size = CLAMP(size, -7, 7) + (g_ascii_isdigit(*text) ? 0 : 3);
    return sizes[CLAMP(size, 1, 7) - 1];
}

static void add_border(GArray *styles, const char *width)
{
    fx_declarations_add(styles, "border", "solid", false);
    fx_declarations_add(styles, "border-width", width, false);
}

static bool has_border(const xmlNode *table)
{
    const char *width = fx_xml_get(table, "border");
    return width && strtol(width, NULL, 10) > 0;
}

static void add_cell_styles(GArray *styles, const xmlNode *cell)
{
    const xmlNode *table = cell;
    while (table && !fx_xml_is(table, "table"))
        table = table->parent;
    if (fx_xml_get(table, "cellpadding"))
        fx_declarations_add(styles, "padding", fx_xml_get(table, "cellpadding"), false);
    if (has_border(table)) {
        add_border(styles, "1px");
        fx_declarations_add(styles, "border-color", "inherit", false);
    }
}

GArray *fx_html_attribute_styles(const xmlNode *element)
{
    static const char *const properties[][2] = {
        {"face", "font-family"},      {"bgcolor", "background-color"},   {"align", "text-align"},
        {"valign", "vertical-align"}, {"cellspacing", "border-spacing"}, {"dir", "direction"}};
    GArray *styles = fx_declarations_parse(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++) {
        const char *value = fx_xml_get(element, properties[i][0]);
        if (value)
            fx_declarations_add(styles, properties[i][1], value, false);
    }
    const char *size = fx_xml_get(element, "size");
    if (size && fx_xml_is(element, "font"))
        fx_declarations_add(styles, "font-size", find_font_size(size), false);
    if (size && fx_xml_is(element, "hr") && strtol(size, NULL, 10) == 1)
        fx_declarations_add(styles, "border-bottom-width", "0", false);
    if (fx_xml_is(element, "table") && has_border(element))
        add_border(styles, fx_xml_get(element, "border"));
    if (fx_xml_is(element, "td th"))
        add_cell_styles(styles, element);
    return styles;
}
