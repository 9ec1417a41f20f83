#include "picture/text.h"

#include "drawing/canvas.h"
#include "picture/typesetter.h"

#include <math.h>
#include <pango/pangocairo.h>

// Text is laid out in a box whose longer side is this, and scaled when it is drawn.
static const double layout_side = 4096;

// A plate's margins round the lines and the radius of its corners, in ems.
static const double plate_side = 0.62, plate_top = 0.3, plate_radius = 0.38;

// In a zoom, glyphs of more pixels than this are magnified: FreeType cannot make them at any size.
static const double largest_glyph = 1024;

// Words laid out at one size. Lengths are in layout units.
typedef struct {
    PangoLayout *layout;
    double font_size;
    int line_count;
    double inset; // from the left of the box to that of the layout
    FxBox block;  // round the lines and their plate, from the layout's origin
} Setting;

struct FxText {
    FxTypesetter typesetter;
    FxColor color, plate;
    double unit;          // of the caller's lengths, in layout units
    double width, height; // of the box
    Setting setting;
    GPtrArray *font_files;
    bool has_color_font; // such as emoji, which have no outlines
};

void fx_text_prepare_process(void)
{
    g_setenv("PANGO_LANGUAGE", "en", TRUE);
    g_setenv("FC_LANG", "en", TRUE);
}

static Setting set_at(const FxText *text, double font_size)
{
    double side = text->plate.a ? plate_side * font_size : 0;
    double above = text->plate.a ? plate_top * font_size : 0;
    PangoLayout *layout =
        fx_typesetter_lay_out(&text->typesetter, font_size, MAX(text->width - 2 * side, 0));

    // The block takes in any marks that stand above or below the lines.
    PangoRectangle ink, lines;
    pango_layout_get_extents(layout, &ink, &lines);
    double width = pango_units_to_double(MAX(ink.width, lines.width));
    double top = pango_units_to_double(MIN(ink.y, lines.y));
    double bottom = pango_units_to_double(MAX(ink.y + ink.height, lines.y + lines.height));
    double left = pango_units_to_double(lines.x);
    return (Setting){.layout = layout,
                     .font_size = font_size,
                     .line_count = pango_layout_get_line_count(layout),
                     .inset = side,
                     .block = {.x = left - side,
                               .y = top - above,
                               .width = width + 2 * side,
                               .height = bottom - top + 2 * above}};
}

static bool fits(const FxText *text, const Setting *setting)
{
    return setting->block.width <= text->width && setting->block.height <= text->height;
}

// `most` is 0 for no limit.
static Setting set_largest(const FxText *text, double most)
{
    double fitting = 0, too_large = text->height / MIN(text->typesetter.line_height, 1);
    if (most > 0 && most < too_large) {
        Setting setting = set_at(text, most);
        if (fits(text, &setting))
            return setting;
        g_object_unref(setting.layout);
    }
    for (int step = 0; step < 10; step++) {
        Setting setting = set_at(text, (fitting + too_large) / 2);
        g_object_unref(setting.layout);
        *(fits(text, &setting) ? &fitting : &too_large) = setting.font_size;
    }
    return set_at(text, most > 0 ? MIN(fitting, most) : fitting);
}

// Sets the words in a box of `width` by `height` layout units, or at `font_size` whatever they need
// if `height` is 0.
static FxText *create(const FxTextParams *params, double unit, double width, double height,
                      GError **error)
{
    FxText *text = g_new(FxText, 1);
    *text = (FxText){.color = params->color,
                     .plate = params->plate,
                     .unit = unit,
                     .width = width,
                     .height = height,
                     .font_files = g_ptr_array_new_with_free_func(g_free)};
    fx_typesetting_lock();
    bool usable = fx_typesetter_init(&text->typesetter, params, error);
    if (usable) {
        double font_size = params->font_size * unit;
        text->setting = height > 0 ? set_largest(text, font_size) : set_at(text, font_size);
        usable = fx_layout_check_fonts(text->setting.layout, text->font_files,
                                       &text->has_color_font, error);
    }
    fx_typesetting_unlock();
    if (!usable)
        g_clear_pointer(&text, fx_text_destroy);
    return text;
}

FxText *fx_text_create(const FxTextParams *params, GError **error)
{
    double aspect = params->width / params->height;
    return create(params, layout_side / MAX(params->width, params->height),
                  layout_side * MIN(aspect, 1), layout_side / MAX(aspect, 1), error);
}

void fx_text_destroy(FxText *text)
{
    if (!text)
        return;
    fx_typesetting_lock();
    g_clear_object(&text->setting.layout);
    fx_typesetter_clear(&text->typesetter);
    fx_typesetting_unlock();
    g_ptr_array_unref(text->font_files);
    g_free(text);
}

bool fx_text_measure(const FxTextParams *params, double most_width, double *width, double *height,
                     GError **error)
{
    // Pango's lengths are integers, which hold the longest text at this size.
    const double font_size = 100, widest = 1e6;
    double unit = font_size / params->font_size;
    g_autoptr(FxText) text = create(params, unit, MIN(most_width * unit, widest), 0, error);
    if (!text)
        return false;
    // Laid out in another box, the words round differently, and must still fit.
    const double slack = 1.002;
    *width = text->setting.block.width / unit * slack;
    *height = text->setting.block.height / unit * slack;
    if (text->setting.block.width <= text->width)
        *width = MIN(*width, most_width);
    return true;
}

double fx_text_font_size(const FxText *text)
{
    return text->setting.font_size / text->unit;
}

int fx_text_line_count(const FxText *text)
{
    return text->setting.line_count;
}

// Round the lines and their plate, in layout units from the corner of the box.
static FxBox place_block(const FxText *text)
{
    FxBox block = text->setting.block;
    block.x = CLAMP(block.x + text->setting.inset, 0, text->width - block.width);
    block.y = (text->height - block.height) / 2;
    return block;
}

FxBox fx_text_bounds(const FxText *text, FxBox box)
{
    FxBox block = place_block(text);
    double across = box.width / text->width, down = box.height / text->height;
    return (FxBox){.x = box.x + block.x * across,
                   .y = box.y + block.y * down,
                   .width = block.width * across,
                   .height = block.height * down};
}

const char *fx_text_family(const FxText *text)
{
    return text->typesetter.family;
}

const GPtrArray *fx_text_font_files(const FxText *text)
{
    return text->font_files;
}

// Glyphs are made `magnification` times too small, and then magnified.
static void draw_words(cairo_t *cairo, const FxText *text, double x, double y, double magnification)
{
    cairo_matrix_t magnified, reduced, reduce;
    cairo_get_matrix(cairo, &magnified);
    cairo_matrix_init_scale(&reduce, 1 / magnification, 1 / magnification);
    cairo_matrix_multiply(&reduced, &magnified, &reduce);
    cairo_set_matrix(cairo, &reduced);
    fx_canvas_use_color(cairo, text->color, 1);
    cairo_move_to(cairo, x, y);

    if (text->has_color_font && magnification == 1) {
        pango_cairo_show_layout(cairo, text->setting.layout);
        return;
    }
    if (text->has_color_font) {
        cairo_push_group(cairo);
        pango_cairo_show_layout(cairo, text->setting.layout);
        cairo_pattern_t *small = cairo_pop_group(cairo);
        cairo_set_matrix(cairo, &magnified);
        cairo_set_source(cairo, small);
        cairo_paint(cairo);
        cairo_pattern_destroy(small);
        return;
    }
    // As outlines, glyphs are not snapped to whole pixels, so small text stays evenly spaced.
    pango_cairo_layout_path(cairo, text->setting.layout);
    if (magnification > 1) {
        cairo_path_t *outlines = cairo_copy_path(cairo);
        cairo_new_path(cairo);
        cairo_set_matrix(cairo, &magnified);
        cairo_append_path(cairo, outlines);
        cairo_path_destroy(outlines);
    }
    cairo_fill(cairo);
}

FxFrame *fx_text_draw(const FxText *text, FxSize size, double x, double y, double width,
                      double height)
{
    FxFrame *frame = fx_frame_create(size);
    cairo_t *cairo = fx_canvas_open(frame);
    cairo_translate(cairo, x, y);
    cairo_scale(cairo, width / text->width, height / text->height);

    const Setting *setting = &text->setting;
    FxBox block = place_block(text);
    if (text->plate.a && *text->typesetter.paragraphs.text) {
        fx_canvas_use_color(cairo, text->plate, 1);
        fx_canvas_trace_plate(cairo, block, plate_radius * setting->font_size);
        cairo_fill(cairo);
    }

    bool overhangs = width > size.width || height > size.height;
    double em = setting->font_size * MAX(width / text->width, height / text->height);
    fx_typesetting_lock();
    draw_words(cairo, text, setting->inset, block.y - setting->block.y,
               overhangs ? MAX(em / largest_glyph, 1) : 1);
    fx_typesetting_unlock();
    fx_canvas_close(cairo, frame);
    return frame;
}

const char *fx_text_library_version(void)
{
    return pango_version_string();
}
