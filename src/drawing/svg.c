#include "drawing/svg.h"

#include "base/limits.h"
#include "drawing/canvas.h"

#include <librsvg/rsvg.h>
#include <math.h>
#include <string.h>

struct FxSvg {
    char *name;
    RsvgHandle *handle;
    RsvgRectangle viewport; // what the document's percentages refer to
    FxSize size;
    RsvgRectangle units; // the viewBox, or else the viewport
    bool has_text;
};

static void refuse_damaged(const char *name, const char *reason, GError **error)
{
    fx_refuse(error, "cannot decode '%s': it is damaged (%.*s)", name, (int)strcspn(reason, "\n"),
              reason);
}

static void measure(FxSvg *svg)
{
    // Only this call also measures a document that has neither a size nor a viewBox, by its ink.
    G_GNUC_BEGIN_IGNORE_DEPRECATIONS
    RsvgDimensionData natural;
    rsvg_handle_get_dimensions(svg->handle, &natural);
    G_GNUC_END_IGNORE_DEPRECATIONS
    svg->viewport = (RsvgRectangle){.width = natural.width, .height = natural.height};
    svg->size = (FxSize){.width = natural.width, .height = natural.height};

    gboolean has_width, has_view_box;
    RsvgLength width;
    RsvgRectangle view_box;
    rsvg_handle_get_intrinsic_dimensions(svg->handle, &has_width, &width, NULL, NULL, &has_view_box,
                                         &view_box);
    svg->units = has_view_box ? view_box : svg->viewport;
    if (has_view_box && (!has_width || width.unit == RSVG_UNIT_PERCENT))
        svg->size = (FxSize){.width = (int)CLAMP(round(view_box.width), 1, 1e6),
                             .height = (int)CLAMP(round(view_box.height), 1, 1e6)};
}

RsvgHandle *fx_svg_open_handle(GBytes *bytes, const char *name, GError **error)
{
    g_autoptr(GError) fault = NULL;
    RsvgHandle *handle =
        rsvg_handle_new_from_data(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &fault);
    if (handle)
        rsvg_handle_set_dpi(handle, 96);
    else
        refuse_damaged(name, fault->message, error);
    return handle;
}

FxSvg *fx_svg_open(GBytes *bytes, const char *name, GError **error)
{
    g_autoptr(FxSvg) svg = g_new0(FxSvg, 1);
    svg->name = g_strdup(name);
    svg->handle = fx_svg_open_handle(bytes, name, error);
    if (!svg->handle)
        return NULL;
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    measure(svg);
    svg->has_text =
        memmem(data, size, "<text", 5) != NULL || memmem(data, size, ":text", 5) != NULL;
    if (svg->viewport.width < 1 || svg->viewport.height < 1) {
        refuse_damaged(name, "it has no width or no height", error);
        return NULL;
    }
    if ((int64_t)svg->size.width * svg->size.height > FX_MAX_IMAGE_PIXELS) {
        fx_refuse(error, "'%s' is %dx%d, past the limit of %d megapixels", name, svg->size.width,
                  svg->size.height, FX_MAX_IMAGE_PIXELS / 1000000);
        return NULL;
    }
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

FxSize fx_svg_size(const FxSvg *svg)
{
    return svg->size;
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
    g_autoptr(GString) style = g_string_new(NULL);
    if (window.width < place.width || window.height < place.height)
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
    refuse_damaged(svg->name, fault->message, error);
    return NULL;
}
