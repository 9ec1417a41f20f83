#include "deck/backdrop.h"

#include "deck/brush.h"
#include "deck/media.h"
#include "deck/outline.h"
#include "deck/shape.h"
#include "deck/text.h"
#include "deck/timing.h"
#include "drawing/canvas.h"

#include <math.h>
#include <string.h>

// A neighbour that only touches the mark, or that rounding lets in, is not beneath it.
enum { IGNORED_EDGE = 2 };

// Two pictures that are painted together.
typedef struct {
    cairo_t *colors, *certainty;
    cairo_matrix_t from_page;
    FxSize size;
    const FxPage *page; // that is being shown
    FxBox slide;
    bool skips_pictures;
} Painter;

// Gives the two pictures the same transform. Is false if nothing within `reach` of the box shows.
static bool enter(Painter *painter, FxTransform transform, double reach)
{
    cairo_matrix_t matrix = fx_transform_matrix(transform);
    cairo_matrix_multiply(&matrix, &matrix, &painter->from_page);
    FxPoint centre = {.x = transform.width / 2, .y = transform.height / 2};
    double scale = hypot(matrix.xx, matrix.yx);
    FxBox box = {.width = (transform.width + 2 * reach) * scale,
                 .height = (transform.height + 2 * reach) * scale};
    cairo_matrix_transform_point(&matrix, &centre.x, &centre.y);
    box.x = centre.x - box.width / 2;
    box.y = centre.y - box.height / 2;
    FxBox bounds = fx_box_turned_bounds(box, atan2(matrix.yx, matrix.xx) * 180 / G_PI);
    FxBox frame = {.width = painter->size.width, .height = painter->size.height};
    if (!isfinite(bounds.x + bounds.y + bounds.width + bounds.height) ||
        fx_box_gap(bounds, frame) > 0)
        return false;
    cairo_set_matrix(painter->colors, &matrix);
    cairo_set_matrix(painter->certainty, &matrix);
    return true;
}

// What is opaque replaces the certainty of what it covers. What is not can only lower it.
static void use_certainty(cairo_t *cairo, FxCertainty certainty, bool is_opaque)
{
    cairo_set_operator(cairo, is_opaque ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_DARKEN);
    cairo_set_source_rgb(cairo, certainty / 255.0, certainty / 255.0, certainty / 255.0);
}

static void doubt_box(Painter *painter, FxBox box, FxCertainty certainty)
{
    use_certainty(painter->certainty, certainty, false);
    cairo_new_path(painter->certainty);
    cairo_rectangle(painter->certainty, box.x, box.y, box.width, box.height);
    cairo_fill(painter->certainty);
}

// Fills the path that both pictures have.
static void paint_fill(Painter *painter, FxFill fill, FxTransform transform, FxCertainty at_most)
{
    if (!fill.element || transform.width <= 0 || transform.height <= 0)
        return;
    FxBrushParams params = {.page = painter->page,
                            .width = transform.width,
                            .height = transform.height,
                            .skips_pictures = painter->skips_pictures};
    g_auto(FxBrush) brush = fx_brush_create(fill, painter->colors, &params);
    cairo_set_source(painter->colors, brush.pattern);
    cairo_fill_preserve(painter->colors);
    use_certainty(painter->certainty, MIN(brush.certainty, at_most), brush.is_opaque);
    cairo_fill_preserve(painter->certainty);
}

static FxTransform whole_slide(const Painter *painter)
{
    return (FxTransform){.centre = fx_box_centre(painter->slide),
                         .width = painter->slide.width,
                         .height = painter->slide.height};
}

// Fills the path with the background, which lies where it does whatever the path.
static void paint_background(Painter *painter)
{
    if (enter(painter, whole_slide(painter), 0))
        paint_fill(painter, fx_fill_of_background(painter->page), whole_slide(painter), FX_EXACT);
}

static bool is_marked(FxDeckShape shape)
{
    for (guint i = 0; i < shape.page->marks->len; i++) {
        const FxMark *mark = shape.page->marks->pdata[i];
        if (mark->is_command && mark->shape.element == shape.element)
            return true;
    }
    return false;
}

static bool moves(FxDeckShape shape)
{
    bool is_video = fx_markup_find(shape.element, "*/nvPr/videoFile");
    while (shape.element && !is_video && !fx_timing_animates(shape))
        shape.element = fx_shape_group(shape.element);
    return shape.element != NULL;
}

static void paint_body(Painter *painter, FxDeckShape shape, FxTransform transform)
{
    fx_outline_trace(painter->colors, shape, transform.width, transform.height);
    bool is_traced = fx_outline_trace(painter->certainty, shape, transform.width, transform.height);
    FxCertainty at_most = is_traced && !moves(shape) ? FX_EXACT : FX_UNKNOWN;
    FxFill picture = {.element = fx_markup_child(shape.element, "blipFill"),
                      .part = shape.page->part};
    if (fx_markup_has(shape.element, "useBgFill", "1 true")) {
        paint_background(painter);
        enter(painter, transform, 0);
    } else {
        paint_fill(painter, fx_fill_of_shape(shape), transform, at_most);
    }
    paint_fill(painter, picture, transform, at_most);

    use_certainty(painter->certainty, FX_UNKNOWN, false);
    cairo_set_line_width(painter->certainty, fx_shape_line_width(shape));
    cairo_stroke_preserve(painter->certainty);
    if (!is_traced && fx_shape_line_width(shape) > 0)
        cairo_fill(painter->certainty);
}

static void paint_shape(Painter *painter, FxDeckShape shape)
{
    for (const xmlNode *each = shape.element; each; each = fx_shape_group(each))
        if (fx_markup_has(fx_shape_identity(each), "hidden", "1 true"))
            return;
    FxTransform transform = fx_transform_to_page(fx_shape_transform(shape), shape.element);
    FxBox box = {.width = transform.width, .height = transform.height};
    if (is_marked(shape) || fx_xml_is(shape.element, "graphicFrame contentPart")) {
        if (enter(painter, transform, 0))
            doubt_box(painter, box, FX_UNKNOWN);
        return;
    }
    g_autofree char *words = fx_text_of_shape(shape.element);
    // An empty placeholder is shown only while editing.
    if (!*words && fx_shape_placeholder(shape.element) && fx_xml_is(shape.element, "sp") &&
        !fx_markup_find(shape.element, "spPr/blipFill"))
        return;

    double reach = fx_shape_effect_reach(shape);
    bool has_body = fx_fill_of_shape(shape).element || fx_xml_is(shape.element, "pic");
    if (enter(painter, transform, reach + fx_shape_line_width(shape))) {
        if (reach > 0 && has_body)
            doubt_box(painter, fx_box_grow(box, reach), FX_GUESSED);
        paint_body(painter, shape, transform);
    }
    transform.degrees += transform.flips_down ? 180 : 0; // words turn over, and are never mirrored
    transform.flips_across = transform.flips_down = false;
    if (*words && enter(painter, transform, painter->slide.width)) {
        doubt_box(painter, box, FX_GUESSED);
        doubt_box(painter, fx_text_extent(shape, box.width, box.height), FX_UNKNOWN);
    }
}

static void paint_shapes(Painter *painter, const FxPage *page, const xmlNode *until)
{
    if (page->parent && fx_page_shows(page, page->parent))
        paint_shapes(painter, page->parent, NULL);
    FX_EACH_SHAPE_IN (element, page->shapes) {
        if (element == until)
            return;
        bool is_prompt = page->kind != FX_PAGE_SLIDE && fx_shape_placeholder(element);
        if (!is_prompt && !fx_xml_is(element, "grpSp"))
            paint_shape(painter, (FxDeckShape){.page = page, .element = element});
    }
}

static cairo_t *open_white(FxFrame *frame)
{
    memset(frame->pixels, 255, fx_frame_bytes(frame));
    cairo_t *cairo = fx_canvas_open(frame);
    cairo_set_fill_rule(cairo, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_rectangle(cairo, 0, 0, frame->size.width, frame->size.height);
    return cairo;
}

// Returns a frame whose alpha is each pixel's certainty.
static FxFrame *paint(Painter painter, const FxMark *mark)
{
    FxFrame *colors = fx_frame_create(painter.size);
    g_autoptr(FxFrame) certainty = fx_frame_create(painter.size);
    painter.colors = open_white(colors);
    painter.certainty = open_white(certainty);
    FxTransform seat = fx_transform_to_page(fx_media_transform(mark->shape), mark->shape.element);
    cairo_matrix_t to_pixels;
    cairo_matrix_init_scale(&to_pixels, painter.size.width / seat.width,
                            painter.size.height / seat.height);
    painter.from_page = fx_transform_matrix(seat);
    cairo_matrix_invert(&painter.from_page);
    cairo_matrix_multiply(&painter.from_page, &painter.from_page, &to_pixels);

    paint_background(&painter);
    paint_shapes(&painter, mark->shape.page, mark->shape.element);
    bool has_failed = cairo_status(painter.colors) || cairo_status(painter.certainty);
    fx_canvas_close(painter.colors, colors);
    fx_canvas_close(painter.certainty, certainty);
    for (size_t i = 0; i < fx_frame_bytes(colors); i += 4) {
        uint8_t level = has_failed ? FX_UNKNOWN : certainty->pixels[i];
        colors->pixels[i + 3] = level == FX_EXACT     ? FX_EXACT
                                : level >= FX_GUESSED ? FX_GUESSED
                                                      : FX_UNKNOWN;
    }
    return colors;
}

// Whatever differs between the pages that show the mark is unknown.
static void merge(FxFrame *underlay, const FxFrame *other)
{
    for (size_t i = 0; i < fx_frame_bytes(underlay); i += 4)
        if (memcmp(underlay->pixels + i, other->pixels + i, 4) != 0)
            underlay->pixels[i + 3] = FX_UNKNOWN;
}

// Takes the underlay.
static FxBackdrop summarise(FxFrame *underlay)
{
    FxSize size = underlay->size;
    int edge = MIN(IGNORED_EDGE, (MIN(size.width, size.height) - 1) / 2);
    const uint8_t *first = fx_frame_at(underlay, edge, edge);
    FxBackdrop backdrop = {.certainty = FX_EXACT, .underlay = underlay};
    uint64_t sums[3] = {0}, count = 0, unknown = 0;
    bool is_flat = true;
    for (int y = edge; y < size.height - edge; y++) {
        for (int x = edge; x < size.width - edge; x++, count++) {
            const uint8_t *pixel = fx_frame_at(underlay, x, y);
            for (int c = 0; c < 3; c++)
                sums[c] += pixel[c];
            unknown += pixel[3] == FX_UNKNOWN;
            is_flat &= memcmp(pixel, first, 3) == 0;
            backdrop.certainty = MIN(backdrop.certainty, pixel[3]);
        }
    }
    count = MAX(count, 1);
    backdrop.unknown_share = (double)unknown / (double)count;
    backdrop.color =
        (FxColor){.r = sums[0] / count, .g = sums[1] / count, .b = sums[2] / count, .a = 255};
    if (is_flat && backdrop.certainty == FX_EXACT)
        g_clear_pointer(&backdrop.underlay, fx_frame_destroy);
    return backdrop;
}

FxBackdrop fx_backdrop_paint(const FxDeck *deck, const FxMark *mark, FxSize size,
                             bool skips_pictures)
{
    Painter painter = {.size = size, .slide = deck->slide, .skips_pictures = skips_pictures};
    FxFrame *underlay = NULL;
    for (guint i = 0; i < deck->pages->len; i++) {
        painter.page = deck->pages->pdata[i];
        if (!painter.page->is_shown || !fx_page_shows(painter.page, mark->shape.page))
            continue;
        g_autoptr(FxFrame) seen = paint(painter, mark);
        if (underlay)
            merge(underlay, seen);
        else
            underlay = g_steal_pointer(&seen);
    }
    painter.page = mark->shape.page;
    return summarise(underlay ? underlay : paint(painter, mark));
}

void fx_backdrop_clear(FxBackdrop *backdrop)
{
    g_clear_pointer(&backdrop->underlay, fx_frame_destroy);
}
