// The root's size and background.
#include "drawing/mend/mending.h"

#include "base/limits.h"
#include "base/parse.h"
#include "drawing/css/number.h"
#include "drawing/document.h"
#include "drawing/svg.h"

#include <math.h>
#include <string.h>

static bool read_view_box(const xmlNode *root, FxBox *box)
{
    double numbers[4];
    if (fx_css_numbers(fx_xml_get(root, "viewBox"), numbers, 4) < 4 || numbers[2] <= 0 ||
        numbers[3] <= 0)
        return false;
    *box = (FxBox){.x = numbers[0], .y = numbers[1], .width = numbers[2], .height = numbers[3]};
    return true;
}

// Is NAN unless it is fixed.
static double read_side(const xmlNode *root, const char *name)
{
    return fx_or(fx_style_length(root, name, NAN),
                 fx_css_length(fx_xml_get(root, name), fx_style_font_size(root), NAN));
}

FxBox fx_mending_page(const FxMending *mending)
{
    FxBox page = {.width = fx_or(read_side(mending->root, "width"), 300),
                  .height = fx_or(read_side(mending->root, "height"), 150)};
    read_view_box(mending->root, &page);
    return page;
}

// A side that the document does not fix is as far as its ink goes, with the same margin as before.
static bool measure_by_ink(FxMending *mending, FxPoint *size, GError **error)
{
    g_autoptr(GBytes) bytes = fx_xml_write(mending->root->doc);
    RsvgHandle *handle = fx_svg_open_handle(bytes, mending->loading->source->name, error);
    if (!handle)
        return false;
    FxBox page = fx_mending_page(mending);
    RsvgRectangle viewport = {.width = page.width, .height = page.height}, ink = {0};
    fx_font_set_begin(mending->loading->fonts);
    rsvg_handle_get_geometry_for_layer(handle, NULL, &viewport, &ink, NULL, NULL);
    fx_font_set_end(mending->loading->fonts);
    g_object_unref(handle);
    size->x = fx_or(size->x, ink.x + ink.width + fmax(ink.x, 0));
    size->y = fx_or(size->y, ink.y + ink.height + fmax(ink.y, 0));
    return true;
}

static bool measure(FxMending *mending, FxSize *size, GError **error)
{
    const char *name = mending->loading->source->name;
    FxPoint exact = {.x = read_side(mending->root, "width"),
                     .y = read_side(mending->root, "height")};
    FxBox box;
    if (read_view_box(mending->root, &box)) {
        exact.x = fx_or(exact.x, fx_or(exact.y * box.width / box.height, fmax(box.width, 1)));
        exact.y = fx_or(exact.y, fmax(exact.x * box.height / box.width, 1));
    } else {
        fx_xml_set(mending->root, "viewBox", NULL);
        if (isnan(exact.x + exact.y) && !measure_by_ink(mending, &exact, error))
            return false;
    }
    exact = (FxPoint){.x = round(exact.x), .y = round(exact.y)};
    if (!(exact.x >= 1 && exact.y >= 1))
        return fx_document_refuse_damaged(name, "it has no width or no height", error);
    if (fmax(exact.x, exact.y) > FX_MAX_DRAWING_SIDE)
        return fx_refuse(error, "'%s' is %.10gx%.10g, past the limit of %d pixels a side", name,
                         exact.x, exact.y, FX_MAX_DRAWING_SIDE);
    *size = (FxSize){.width = (int)exact.x, .height = (int)exact.y};
    return true;
}

static void add_background(FxMending *mending, FxSize size)
{
    xmlNode *root = mending->root;
    const char *image = fx_style_get(root, "background-image");
    if (image && strchr(image, '('))
        fx_mending_note(mending, "has a background image or gradient in CSS, which is left out");
    FxColor color = fx_style_color(root, fx_style_get(root, "background-color"));
    if (color.a == 0)
        return;
    // It also covers the margins that a viewBox of another shape leaves, on either side.
    FxBox page = fx_mending_page(mending);
    double unit = fmax(page.width / size.width, page.height / size.height);
    double across = size.width * unit - page.width, down = size.height * unit - page.height;
    xmlNode *rect = fx_mending_create(mending, "rect");
    fx_xml_set(rect, "class", "fx-background");
    fx_xml_set_box(rect, (FxBox){.x = page.x - across,
                                 .y = page.y - down,
                                 .width = page.width + 2 * across,
                                 .height = page.height + 2 * down});
    g_autofree char *fill = fx_color_to_text(color);
    fx_xml_set_printf(rect, "style", "fill:%s;fill-opacity:1;stroke:none", fill);
    if (root->children)
        xmlAddPrevSibling(root->children, rect);
    else
        xmlAddChild(root, rect);
}

bool fx_mend_root(FxMending *mending, FxSize *size, GError **error)
{
    xmlNode *root = mending->root;
    if (!measure(mending, size, error))
        return false;
    if (!fx_xml_get(root, "viewBox"))
        fx_xml_set_printf(root, "viewBox", "0 0 %d %d", size->width, size->height);
    static const char *const placing[] = {"x", "y", "width", "height"};
    for (size_t i = 0; i < G_N_ELEMENTS(placing); i++)
        fx_style_set(root, placing[i], NULL);
    fx_xml_set_number(root, "width", size->width);
    fx_xml_set_number(root, "height", size->height);
    add_background(mending, *size);
    return true;
}
