#include "drawing/canvas.h"

#include <string.h>

cairo_t *fx_canvas_open(FxFrame *frame)
{
    FxSize size = frame->size;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        frame->pixels, CAIRO_FORMAT_ARGB32, size.width, size.height, size.width * 4);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    return cairo;
}

FX_VECTORISED static void argb_to_rgba(uint8_t *pixels, size_t bytes)
{
    for (size_t i = 0; i < bytes; i += 4) {
        uint32_t argb;
        memcpy(&argb, pixels + i, 4);
        uint32_t rgba =
            GUINT32_TO_LE((argb & 0xff00ff00) | (argb >> 16 & 0xff) | (argb & 0xff) << 16);
        memcpy(pixels + i, &rgba, 4);
    }
}

void fx_canvas_close(cairo_t *cairo, FxFrame *frame)
{
    cairo_destroy(cairo);
    argb_to_rgba(frame->pixels, fx_frame_bytes(frame));
}

void fx_canvas_use_color(cairo_t *cairo, FxColor color, double opacity)
{
    cairo_set_source_rgba(cairo, color.r / 255.0, color.g / 255.0, color.b / 255.0,
                          opacity * color.a / 255.0);
}

void fx_canvas_trace_plate(cairo_t *cairo, FxBox plate, double radius)
{
    double left = plate.x + radius, right = plate.x + plate.width - radius;
    double top = plate.y + radius, bottom = plate.y + plate.height - radius;
    cairo_arc(cairo, right, bottom, radius, 0, G_PI_2);
    cairo_arc(cairo, left, bottom, radius, G_PI_2, G_PI);
    cairo_arc(cairo, left, top, radius, G_PI, 3 * G_PI_2);
    cairo_arc(cairo, right, top, radius, 3 * G_PI_2, 2 * G_PI);
    cairo_close_path(cairo);
}
