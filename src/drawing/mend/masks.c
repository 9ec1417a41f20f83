// D2 and Excalidraw mask each edge, to leave gaps for labels. Librsvg works through the whole frame
// for each masked element, so a mask that only cuts out rectangles becomes a clip.
#include "drawing/mend/mending.h"

#include "drawing/css/color.h"
#include "drawing/css/declarations.h"
#include "drawing/css/number.h"
#include "drawing/references.h"

#include <cairo.h>
#include <math.h>

enum { STEPS = 16 }; // in a pixel, since regions are made of whole numbers

static bool read_rect(const xmlNode *element, cairo_rectangle_int_t *rect)
{
    static const char *const names[] = {"x", "y", "width", "height"};
    int *sides[] = {&rect->x, &rect->y, &rect->width, &rect->height};
    for (int i = 0; i < 4; i++) {
        double length =
            fx_style_get(element, names[i]) ? fx_style_length(element, names[i], NAN) : 0;
        if (!(fabs(length) < 1e6) || (i >= 2 && length < 0))
            return false;
        *sides[i] = (int)lround(length * STEPS);
    }
    return true;
}

// Whether it is a plain rectangle that is white, or else black and all but opaque.
static bool read_part(const xmlNode *element, bool is_white, cairo_rectangle_int_t *rect)
{
    static const char *const others[] = {"rx",     "ry",           "transform",
                                         "stroke", "fill-opacity", "filter"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (fx_style_get(element, others[i]))
            return false;
    FxColor color = fx_style_color(element, fx_style_get(element, "fill"));
    bool is_plain = is_white ? color.a == 255 && fx_color_luminance(color) > 0.999
                             : color.a >= 190 && fx_color_luminance(color) == 0;
    return is_plain && fx_xml_is(element, "rect") &&
           fx_or(fx_style_length(element, "opacity", 1), 1) >= 1 && read_rect(element, rect);
}

static xmlNode *define_clip(FxMending *mending, const cairo_region_t *region)
{
    g_autoptr(GString) outline = g_string_new(NULL);
    for (int i = 0; i < cairo_region_num_rectangles(region); i++) {
        cairo_rectangle_int_t rect;
        cairo_region_get_rectangle(region, i, &rect);
        g_string_append_printf(outline, "M%d %dh%dv%dh%dz", rect.x, rect.y, rect.width, rect.height,
                               -rect.width);
    }
    xmlNode *clip = fx_mending_create(mending, "clipPath");
    xmlNode *path = fx_xml_add(clip, "path");
    fx_xml_set(path, "d", outline->str);
    fx_xml_set_printf(path, "transform", "scale(%g)", 1.0 / STEPS);
    fx_mending_define(mending, clip);
    return clip;
}

// Returns NULL if the mask does more than cut out rectangles.
static xmlNode *create_clip(FxMending *mending, xmlNode *mask)
{
    enum { MAX_HOLES = 2000 };
    xmlNode *first = xmlFirstElementChild(mask);
    cairo_rectangle_int_t whole, hole;
    if (!first || fx_xml_get(mask, "maskContentUnits") || fx_style_get(mask, "mask-type") ||
        xmlChildElementCount(mask) > MAX_HOLES || !read_part(first, true, &whole))
        return NULL;
    g_autoptr(GArray) holes = g_array_new(FALSE, FALSE, sizeof hole);
    for (xmlNode *part = xmlNextElementSibling(first); part; part = xmlNextElementSibling(part)) {
        if (!read_part(part, false, &hole))
            return NULL;
        g_array_append_val(holes, hole);
    }
    cairo_region_t *region = cairo_region_create_rectangle(&whole);
    cairo_region_t *hidden = cairo_region_create_rectangles((void *)holes->data, (int)holes->len);
    cairo_region_subtract(region, hidden);
    if (fx_css_is(fx_xml_get(mask, "maskUnits"), "userSpaceOnUse") && read_rect(mask, &whole) &&
        whole.width > 0)
        cairo_region_intersect_rectangle(region, &whole);
    xmlNode *clip = define_clip(mending, region);
    cairo_region_destroy(hidden);
    cairo_region_destroy(region);
    return clip;
}

void fx_mend_masks(FxMending *mending)
{
    g_autoptr(GHashTable) index = fx_references_index(mending->root->doc);
    g_autoptr(GHashTable) clips = g_hash_table_new(NULL, NULL);
    FX_EACH_ELEMENT (element, mending->root) {
        xmlNode *mask = fx_references_follow(index, fx_style_get(element, "mask"));
        if (!fx_xml_is(mask, "mask") || fx_style_get(element, "clip-path"))
            continue;
        if (!g_hash_table_contains(clips, mask))
            g_hash_table_insert(clips, mask, create_clip(mending, mask));
        const xmlNode *clip = g_hash_table_lookup(clips, mask);
        if (clip) {
            fx_style_set(element, "mask", NULL);
            fx_xml_set_printf(element, "clip-path", "url(#%s)", fx_xml_get(clip, "id"));
        }
    }
}
