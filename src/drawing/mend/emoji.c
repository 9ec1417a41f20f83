// Librsvg 2.54 draws text as outlines, which makes a blot of each colour emoji. So the emoji gives
// way to a space as wide, and a picture of it is put there.
#include "drawing/mend/mending.h"

#include "drawing/css/declarations.h"
#include "drawing/css/number.h"
#include "drawing/mend/raster.h"

#include <hb-ot.h>
#include <math.h>
#include <pango/pangocairo.h>

enum { PICTURE_EM = 112, PICTURE_SIDE = 160, PICTURE_BASELINE = 120, PICTURE_LEFT = 8 };

typedef struct {
    xmlNode *piece;
    int start, end; // bytes of the piece
    FxPoint at;     // the start of its baseline
    double width;
} Emoji;

// Follows a text element as SVG sets it from left to right.
typedef struct {
    FxType *type;
    PangoLayout *layout;
    GArray *found;
    FxPoint at;
    // A chunk is what one x and one text-anchor place.
    double chunk_x, chunk_anchor;
    guint chunk_first;
} Pen;

static bool may_have_emoji(const char *text)
{
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        if ((letter >= 0x203c && letter <= 0x2bff) || letter == 0xfe0f ||
            (letter >= 0x1f000 && letter < 0x20000))
            return true;
    }
    return false;
}

static bool is_in_color(PangoFont *font)
{
    hb_face_t *face = font ? hb_font_get_face(pango_font_get_hb_font(font)) : NULL;
    return face && (hb_ot_color_has_png(face) || hb_ot_color_has_layers(face));
}

static void set_piece(Pen *pen, xmlNode *piece)
{
    const FxFace *face = fx_type_face(pen->type, piece->parent);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, fx_type_letter_spacing(piece->parent));
    pango_layout_set_attributes(pen->layout, attributes);
    pango_layout_set_font_description(pen->layout, face->description);
    pango_layout_set_text(pen->layout, (const char *)piece->content, -1);
    g_autoptr(PangoLayoutIter) cluster = pango_layout_get_iter(pen->layout);
    guint first = pen->found->len;
    do {
        int start = pango_layout_iter_get_index(cluster);
        Emoji *last =
            pen->found->len > first ? &g_array_index(pen->found, Emoji, pen->found->len - 1) : NULL;
        if (last && start > last->start)
            last->end = MIN(last->end, start);
        const PangoLayoutRun *run = pango_layout_iter_get_run_readonly(cluster);
        if (!run || !is_in_color(run->item->analysis.font) || run->item->analysis.level > 0)
            continue;
        PangoRectangle box;
        pango_layout_iter_get_cluster_extents(cluster, NULL, &box);
        Emoji emoji = {.piece = piece,
                       .start = start,
                       .end = run->item->offset + run->item->length,
                       .at = {.x = pen->at.x + pango_units_to_double(box.x), .y = pen->at.y},
                       .width = pango_units_to_double(box.width)};
        g_array_append_val(pen->found, emoji);
    } while (pango_layout_iter_next_cluster(cluster));
    int width;
    pango_layout_get_size(pen->layout, &width, NULL);
    pen->at.x += pango_units_to_double(width);
}

static void end_chunk(Pen *pen)
{
    for (; pen->chunk_first < pen->found->len; pen->chunk_first++)
        g_array_index(pen->found, Emoji, pen->chunk_first).at.x -=
            (pen->at.x - pen->chunk_x) * pen->chunk_anchor;
}

static void set_element(Pen *pen, xmlNode *element, FxBox page)
{
    double x = fx_style_length(element, "x", page.width);
    if (!isnan(x) || fx_xml_is(element, "text")) {
        end_chunk(pen);
        const char *anchor = fx_style_inherit(element, "text-anchor");
        pen->chunk_anchor = fx_css_is(anchor, "middle") ? 0.5 : fx_css_is(anchor, "end");
        pen->chunk_x = pen->at.x = fx_or(x, 0);
    }
    pen->at.x += fx_or(fx_style_length(element, "dx", page.width), 0);
    pen->at.y = fx_or(fx_style_length(element, "y", page.height), pen->at.y) +
                fx_or(fx_style_length(element, "dy", page.height), 0);
    for (xmlNode *child = element->children; child; child = child->next) {
        if (child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE)
            set_piece(pen, child);
        else if (fx_xml_is(child, "tspan a") && !fx_css_is(fx_style_get(child, "display"), "none"))
            set_element(pen, child, page);
    }
}

// In a font of size 1, with its baseline starting at the origin.
static xmlNode *define_picture(FxMending *mending, const char *letters)
{
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, PICTURE_SIDE, PICTURE_SIDE);
    cairo_t *cairo = cairo_create(surface);
    g_autoptr(PangoLayout) layout = fx_type_create_layout(mending->type);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("emoji");
    pango_font_description_set_absolute_size(font, PICTURE_EM * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, letters, -1);
    cairo_move_to(cairo, PICTURE_LEFT, PICTURE_BASELINE);
    pango_cairo_show_layout_line(cairo, pango_layout_get_line_readonly(layout, 0));
    cairo_destroy(cairo);
    g_autofree char *address = fx_raster_surface_address(surface);
    cairo_surface_destroy(surface);

    xmlNode *image = fx_mending_create(mending, "image");
    fx_xml_set_box(image, (FxBox){.x = -PICTURE_LEFT / (double)PICTURE_EM,
                                  .y = -PICTURE_BASELINE / (double)PICTURE_EM,
                                  .width = PICTURE_SIDE / (double)PICTURE_EM,
                                  .height = PICTURE_SIDE / (double)PICTURE_EM});
    fx_xml_set(image, "href", address);
    fx_mending_define(mending, image);
    return image;
}

// Returns a tspan with one space, in type of the size that makes it `width` wide.
static xmlNode *create_gap(FxMending *mending, const xmlNode *parent, double width)
{
    const FxFace *face = fx_type_face(mending->type, parent);
    g_autoptr(PangoLayout) layout = fx_type_create_layout(mending->type);
    pango_layout_set_font_description(layout, face->description);
    pango_layout_set_text(layout, " ", -1);
    int space;
    pango_layout_get_size(layout, &space, NULL);
    xmlNode *gap = fx_mending_create(mending, "tspan");
    xmlNodeAddContent(gap, BAD_CAST " ");
    double spaces = width * PANGO_SCALE / MAX(space, 1); // below 0 if letters are spaced backwards
    fx_xml_set_number(gap, "font-size", face->size * CLAMP(spaces, 0.1, 16));
    fx_xml_set(gap, "text-decoration", "none");
    return gap;
}

// The piece is left with what comes before the emoji.
static void replace(FxMending *mending, xmlNode *text, const Emoji *emoji, GHashTable *pictures)
{
    g_autofree char *whole = fx_xml_text(emoji->piece);
    g_autofree char *letters = g_strndup(whole + emoji->start, emoji->end - emoji->start);
    // The gap comes first, since librsvg gives an element's dx and dy only to its first child.
    xmlNode *gap = create_gap(mending, emoji->piece->parent, emoji->width);
    xmlAddNextSibling(emoji->piece, gap);
    // The text keeps its words, where they are not drawn.
    xmlNode *kept = xmlAddNextSibling(gap, fx_mending_create(mending, "metadata"));
    xmlNodeAddContent(kept, BAD_CAST letters);
    xmlAddNextSibling(kept, xmlNewDocText(text->doc, BAD_CAST whole + emoji->end));
    whole[emoji->start] = '\0';
    xmlNodeSetContent(emoji->piece, BAD_CAST whole);

    if (!g_hash_table_contains(pictures, letters))
        g_hash_table_insert(pictures, g_strdup(letters), define_picture(mending, letters));
    xmlNode *use = xmlAddNextSibling(text, fx_mending_create(mending, "use"));
    const char *transform = fx_xml_get(text, "transform");
    fx_xml_set(use, "class", "fx-emoji");
    fx_xml_set_printf(use, "href", "#%s", fx_xml_get(g_hash_table_lookup(pictures, letters), "id"));
    fx_xml_set_printf(use, "transform", "%s translate(%g,%g) scale(%g)", transform ? transform : "",
                      emoji->at.x, emoji->at.y, fx_style_font_size(kept));
    fx_xml_set(use, "display", fx_style_get(text, "display"));
    fx_xml_set(use, "opacity", fx_style_get(text, "opacity"));
}

void fx_mend_emoji(FxMending *mending)
{
    g_autoptr(GHashTable) pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FX_EACH_ELEMENT (element, mending->root) {
        g_autofree char *words = fx_xml_is(element, "text") ? fx_xml_text(element) : NULL;
        if (!words || !may_have_emoji(words) || fx_xml_is_inside(element, "text"))
            continue;
        g_autoptr(PangoLayout) layout = fx_type_create_layout(mending->type);
        g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Emoji));
        Pen pen = {.type = mending->type, .layout = layout, .found = found};
        set_element(&pen, element, fx_mending_page(mending));
        end_chunk(&pen);
        mending->loading->elements_left -= 2 * (int64_t)found->len;
        for (guint i = found->len; i-- > 0 && mending->loading->elements_left >= 0;)
            replace(mending, element, &g_array_index(found, Emoji, i), pictures);
    }
}
