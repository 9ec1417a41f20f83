// The images in a drawing. Each is put in the document, so that librsvg has no address to follow.
// One that is SVG becomes a symbol, since librsvg 2.54 would blur it or leave it out.
#include "drawing/mend/mending.h"

#include "drawing/css/number.h"
#include "drawing/document.h"
#include "drawing/mend/raster.h"

#include <math.h>
#include <string.h>

enum { MAX_NESTING = 4 };

// It has an address or a drawing, unless it could not be loaded.
typedef struct {
    FxSize size;
    char *address;
    const xmlNode *drawing;
} Picture;

static void destroy_picture(gpointer data)
{
    g_free(((Picture *)data)->address);
    g_free(data);
}

// Keeps its ids and classes from meeting those of the document that it is put in.
static void make_private(xmlNode *root, int serial)
{
    g_autofree char *prefix = g_strdup_printf("fx-%d-", serial);
    g_autofree char *replacement = g_strconcat("\\0", prefix, NULL);
    g_autoptr(GRegex) reference = g_regex_new("url\\(\\s*[\"']?#", 0, 0, NULL);
    FX_EACH_ELEMENT (element, root) {
        fx_xml_set(element, "class", NULL);
        for (const xmlAttr *attribute = element->properties; attribute;
             attribute = attribute->next) {
            const char *name = (const char *)attribute->name, *value = fx_xml_value(attribute);
            g_autofree char *changed = NULL;
            if (g_str_equal(name, "id"))
                changed = g_strconcat(prefix, value, NULL);
            else if (g_str_equal(name, "href") && value[0] == '#')
                changed = g_strconcat("#", prefix, value + 1, NULL);
            else if (strstr(value, "url("))
                changed = g_regex_replace(reference, value, -1, 0, replacement, 0, NULL);
            if (changed)
                fx_xml_set(element, name, changed);
        }
    }
}

static void load_drawing(FxMending *mending, GBytes *bytes, const char *path, Picture *picture)
{
    FxLoading *loading = mending->loading;
    if (mending->depth >= MAX_NESTING || loading->elements_left < 0 || loading->work_left < 0)
        return;
    g_autoptr(xmlDoc) inner =
        fx_mend(loading, bytes, path, mending->depth + 1, &picture->size, NULL);
    if (!inner)
        return;
    make_private(xmlDocGetRootElement(inner), ++loading->last_id);
    xmlNode *group = fx_mending_create(mending, "g");
    fx_xml_set(group, "style",
               "fill:black;fill-opacity:1;fill-rule:nonzero;stroke:none;stroke-width:1;"
               "stroke-opacity:1;stroke-dasharray:none;stroke-linecap:butt;stroke-linejoin:miter;"
               "marker:none;color:black;text-anchor:start;font:16px 'Times New Roman'");
    xmlAddChild(group, xmlDocCopyNode(xmlDocGetRootElement(inner), group->doc, 1));
    fx_mending_define(mending, group);
    picture->drawing = group;
}

static void load(FxMending *mending, const char *address, Picture *picture)
{
    g_autofree char *path = NULL;
    const char *fault;
    g_autoptr(GBytes) bytes = fx_mending_read(mending, address, &path, &fault);
    if (bytes) {
        fault = "is damaged, is too large or is in no known format";
        size_t size;
        const uint8_t *data = g_bytes_get_data(bytes, &size);
        if (fx_document_recognise(data, size))
            load_drawing(mending, bytes, path, picture);
        if (!picture->drawing && mending->loading->pixels_left >= 0)
            picture->address = fx_raster_address(mending->loading->source, bytes, &picture->size);
        if (picture->address)
            mending->loading->pixels_left -= (int64_t)picture->size.width * picture->size.height;
    }
    g_autofree char *shown = fx_address_for_people(address);
    if (!picture->address && !picture->drawing)
        fx_mending_note(mending, "is drawn without the image '%s', which %s", shown, fault);
}

// Returns NULL if it cannot be loaded.
static const Picture *find_picture(FxMending *mending, const char *address)
{
    if (!address || !*address)
        return NULL;
    if (!mending->pictures)
        mending->pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, destroy_picture);
    Picture *picture = g_hash_table_lookup(mending->pictures, address);
    if (!picture) {
        picture = g_new0(Picture, 1);
        load(mending, address, picture);
        g_hash_table_insert(mending->pictures, g_strdup(address), picture);
    }
    return picture->address || picture->drawing ? picture : NULL;
}

FxPoint fx_mending_picture_size(void *mending, const char *address)
{
    const Picture *picture = find_picture(mending, address);
    return picture ? (FxPoint){.x = picture->size.width, .y = picture->size.height} : (FxPoint){0};
}

static void fill_in_size(xmlNode *image, FxSize natural)
{
    double shape = (double)natural.width / natural.height;
    double width = fx_style_length(image, "width", NAN),
           height = fx_style_length(image, "height", NAN);
    if (!fx_xml_get(image, "width"))
        fx_xml_set_number(image, "width", fx_or(height * shape, natural.width));
    if (!fx_xml_get(image, "height"))
        fx_xml_set_number(image, "height", fx_or(width / shape, natural.height));
}

static void use_drawing(FxMending *mending, xmlNode *image, const Picture *picture)
{
    xmlNode *symbol = fx_mending_create(mending, "symbol");
    fx_xml_set_printf(symbol, "viewBox", "0 0 %d %d", picture->size.width, picture->size.height);
    fx_xml_set(symbol, "preserveAspectRatio", fx_xml_get(image, "preserveAspectRatio"));
    // This gives it the bounds that an image has.
    xmlNode *bounds = fx_xml_add(symbol, "rect");
    fx_xml_set_box(bounds, (FxBox){.width = picture->size.width, .height = picture->size.height});
    fx_xml_set(bounds, "style", "fill:#0000;stroke:none");
    fx_xml_set_printf(fx_xml_add(symbol, "use"), "href", "#%s", fx_xml_get(picture->drawing, "id"));
    fx_mending_define(mending, symbol);
    if (fx_xml_is(image, "image"))
        xmlNodeSetName(image, BAD_CAST "use");
    fx_xml_set_printf(image, "href", "#%s", fx_xml_get(symbol, "id"));
}

static void mend_image(FxMending *mending, xmlNode *image)
{
    const char *address = fx_xml_get(image, "href");
    if (!address || (address[0] == '#' && fx_xml_is(image, "feImage")))
        return;
    const Picture *picture = find_picture(mending, address);
    if (picture && picture->address)
        mending->loading->bytes_left -=
            (int64_t)strlen(picture->address) - (int64_t)strlen(address);
    if (!picture || mending->loading->bytes_left < 0) {
        fx_xml_set(image, "href", NULL);
        return;
    }
    if (fx_xml_is(image, "image"))
        fill_in_size(image, picture->size);
    if (picture->drawing)
        use_drawing(mending, image, picture);
    else
        fx_xml_set(image, "href", picture->address);
}

void fx_mend_pictures(FxMending *mending)
{
    FX_EACH_ELEMENT (element, mending->root)
        if (fx_xml_is(element, "image feImage"))
            mend_image(mending, element);
}
