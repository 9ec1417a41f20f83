#include "drawing/svg.h"

#include "drawing/canvas.h"
#include "drawing/document.h"

#include <math.h>
#include <string.h>

struct FxSvg {
    char *name;
    RsvgHandle *handle;
    RsvgRectangle viewport;
    RsvgRectangle units; // the viewBox
    bool has_text, is_magnified;
};

RsvgHandle *fx_svg_open_handle(GBytes *bytes, const char *name, GError **error)
{
    g_autoptr(GError) fault = NULL;
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(bytes);
    // The document is within this program's own limits, which allow longer attributes.
    RsvgHandle *handle =
        rsvg_handle_new_from_stream_sync(stream, NULL, RSVG_HANDLE_FLAG_UNLIMITED, NULL, &fault);
    if (handle)
        rsvg_handle_set_dpi(handle, 96);
    else
        fx_document_refuse_damaged(name, fault->message, error);
    return handle;
}

FxSvg *fx_svg_open(GBytes *bytes, const char *name, FxSize size, GError **error)
{
    g_autoptr(FxSvg) svg = g_new(FxSvg, 1);
    *svg = (FxSvg){.name = g_strdup(name),
                   .handle = fx_svg_open_handle(bytes, name, error),
                   .viewport = {.width = size.width, .height = size.height}};
    if (!svg->handle)
        return NULL;
    svg->units = svg->viewport;
    rsvg_handle_get_intrinsic_dimensions(svg->handle, NULL, NULL, NULL, NULL, NULL, &svg->units);
    size_t length;
    const char *text = g_bytes_get_data(bytes, &length);
    svg->has_text = memmem(text, length, "<text", 5) || memmem(text, length, ":text", 5);
    return g_steal_pointer(&svg);
}

void fx_svg_destroy(FxSvg *svg)
{
    if (!svg)
        return;
    g_clear_object(&svg->handle);
    g_free(svg->name);
    g_free(svg);
}

// The part of `place` that is in the frame, or near enough for its blurs and shadows to reach it.
static FxBox find_window(FxBox place, FxSize frame)
{
    double margin = MAX(256, MAX(frame.width, frame.height) / 4);
    double left = MAX(place.x, -margin), top = MAX(place.y, -margin);
    return (FxBox){.x = left,
                   .y = top,
                   .width = MIN(place.x + place.width, frame.width + margin) - left,
                   .height = MIN(place.y + place.height, frame.height + margin) - top};
}

// For each group that has an opacity, a mask or a filter, librsvg makes a surface as large as the
// viewport. So the viewport is laid on the window alone, and a style magnifies the root within it.
static bool magnify_root(FxSvg *svg, FxBox place, FxBox window, GError **error)
{
    bool was_magnified = svg->is_magnified;
    svg->is_magnified = window.width < place.width || window.height < place.height;
    if (!svg->is_magnified && !was_magnified)
        return true;
    g_autoptr(GString) style = g_string_new(NULL);
    g_string_printf(style, ":root { transform: matrix(%.9f, 0, 0, %.9f, %.9f, %.9f) }",
                    place.width / window.width, place.height / window.height,
                    (place.x - window.x) / window.width * svg->viewport.width,
                    (place.y - window.y) / window.height * svg->viewport.height);
    return rsvg_handle_set_stylesheet(svg->handle, (const guint8 *)style->str, style->len, error);
}

// Pango measures a font at its size times the square of the scale that it is shown, and FreeType
// fails past 65535 pixels. Returns how much of the scale to hide from it, in the surface's own.
static double find_hidden_scale(const FxSvg *svg, FxBox place)
{
    double largest_font = MIN(svg->units.width, svg->units.height) / 2;
    double scale = MAX(place.width / svg->units.width, place.height / svg->units.height);
    return svg->has_text ? ceil(scale / sqrt(60000 / largest_font)) : 1;
}

FxFrame *fx_svg_draw(FxSvg *svg, FxSize size, FxBox place, FxBox clip, GError **error)
{
    g_autoptr(FxFrame) frame = fx_frame_create(size);
    FxBox window = find_window(place, size);
    if (window.width <= 0 || window.height <= 0)
        return g_steal_pointer(&frame);
    if (window.width >= place.width - 1 && window.height >= place.height - 1)
        window = place;

    double hidden = MAX(find_hidden_scale(svg, place), 1);
    cairo_t *cairo = fx_canvas_open(frame);
    cairo_surface_set_device_scale(cairo_get_target(cairo), hidden, hidden);
    cairo_scale(cairo, 1 / hidden, 1 / hidden);
    cairo_rectangle(cairo, clip.x, clip.y, clip.width, clip.height);
    cairo_clip(cairo);
    cairo_translate(cairo, window.x, window.y);
    cairo_scale(cairo, window.width / svg->viewport.width, window.height / svg->viewport.height);
    g_autoptr(GError) fault = NULL;
    if (magnify_root(svg, place, window, &fault))
        rsvg_handle_render_document(svg->handle, cairo, &svg->viewport, &fault);
    fx_canvas_close(cairo, frame);
    if (!fault)
        return g_steal_pointer(&frame);
    fx_refuse(error, "cannot draw '%s': %s", svg->name, fault->message);
    return NULL;
}
