// D2 and Excalidraw mask each edge, to leave gaps for labels. Librsvg works through the whole frame
// for each masked element, so a mask that only cuts out rectangles becomes a clip.
#include "drawing/mend/mending.h"

#include "drawing/css/color.h"
#include "drawing/css/declarations.h"
#include "drawing/css/number.h"
#include "drawing/references.h"

#include <cairo.h>
#include <math.h>
#include <string.h>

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

// Returns what a mask shows and then what it hides, or NULL if it does more than cut out
// rectangles.
static GArray *read_mask(xmlNode *mask)
{
    g_autoptr(GArray) rects = g_array_new(FALSE, FALSE, sizeof(cairo_rectangle_int_t));
    FX_EACH_CHILD (part, mask) {
        cairo_rectangle_int_t rect;
        if (!read_part(part, rects->len == 0, &rect))
            return NULL;
        g_array_append_val(rects, rect);
    }
    if (rects->len == 0 || fx_xml_get(mask, "maskContentUnits") || fx_style_get(mask, "mask-type"))
        return NULL;
    return g_steal_pointer(&rects);
}

// A box that holds a line and its heads, from the points in its outline. It holds everything for
// any other element, or for an outline in which not every number is a coordinate on the page.
static FxBox find_surroundings(const xmlNode *element)
{
    enum { MARGIN = 64 };
    const char *at = fx_xml_get(element, "d");
    if (!at || at[strspn(at, "MLCSQZ0123456789.,- ")])
        return (FxBox){.x = -G_MAXINT, .y = -G_MAXINT, .width = INFINITY, .height = INFINITY};
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (int axis = 0; *(at += strspn(at, "MLCSQZ, ")); axis = !axis) {
        char *end;
        double coordinate = g_ascii_strtod(at, &end);
        low[axis] = fmin(low[axis], coordinate - MARGIN);
        high[axis] = fmax(high[axis], coordinate + MARGIN);
        at = MAX(end, at + 1);
    }
    return (FxBox){.x = low[0] * STEPS,
                   .y = low[1] * STEPS,
                   .width = (high[0] - low[0]) * STEPS,
                   .height = (high[1] - low[1]) * STEPS};
}

static xmlNode *create_clip(FxMending *mending, const xmlNode *mask, const GArray *rects,
                            FxBox near)
{
    g_autoptr(GArray) holes = g_array_new(FALSE, FALSE, sizeof(cairo_rectangle_int_t));
    for (guint i = 1; i < rects->len; i++) {
        const cairo_rectangle_int_t *hole = &g_array_index(rects, cairo_rectangle_int_t, i);
        if (hole->x < near.x + near.width && hole->x + hole->width > near.x &&
            hole->y < near.y + near.height && hole->y + hole->height > near.y)
            g_array_append_vals(holes, hole, 1);
    }
    mending->loading->work_left -= rects->len / 4 + (int64_t)holes->len * holes->len / 4;
    if (mending->loading->work_left < 0)
        g_array_set_size(holes, 0);
    cairo_region_t *region = cairo_region_create_rectangle((void *)rects->data);
    cairo_region_t *hidden = cairo_region_create_rectangles((void *)holes->data, (int)holes->len);
    cairo_region_subtract(region, hidden);
    cairo_rectangle_int_t bounds;
    if (fx_css_is(fx_xml_get(mask, "maskUnits"), "userSpaceOnUse") && read_rect(mask, &bounds) &&
        bounds.width > 0)
        cairo_region_intersect_rectangle(region, &bounds);
    xmlNode *clip = define_clip(mending, region);
    cairo_region_destroy(hidden);
    cairo_region_destroy(region);
    return clip;
}

typedef struct {
    GArray *rects;       // as read_mask() gives them
    xmlNode *whole_clip; // made when it is first needed
} Mask;

static void destroy_mask(gpointer data)
{
    g_clear_pointer(&((Mask *)data)->rects, g_array_unref);
    g_free(data);
}

void fx_mend_masks(FxMending *mending)
{
    g_autoptr(GHashTable) index = fx_references_index(mending->root->doc);
    g_autoptr(GHashTable) masks = g_hash_table_new_full(NULL, NULL, NULL, destroy_mask);
    FX_EACH_ELEMENT (element, mending->root) {
        xmlNode *source = fx_references_follow(index, fx_style_get(element, "mask"));
        if (!fx_xml_is(source, "mask") || fx_style_get(element, "clip-path") ||
            mending->loading->work_left < 0)
            continue;
        Mask *mask = g_hash_table_lookup(masks, source);
        if (!mask) {
            mask = g_memdup2(&(Mask){.rects = read_mask(source)}, sizeof *mask);
            g_hash_table_insert(masks, source, mask);
        }
        if (!mask->rects)
            continue;
        // A line gets only the holes near it, or a drawing's cost would grow with their square.
        FxBox near = find_surroundings(element);
        bool is_whole = near.width == INFINITY;
        xmlNode *clip = is_whole && mask->whole_clip
                            ? mask->whole_clip
                            : create_clip(mending, source, mask->rects, near);
        if (is_whole)
            mask->whole_clip = clip;
        fx_style_set(element, "mask", NULL);
        fx_xml_set_printf(element, "clip-path", "url(#%s)", fx_xml_get(clip, "id"));
    }
}
