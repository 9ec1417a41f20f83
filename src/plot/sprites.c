#include "plot/sprites.h"

#include "drawing/canvas.h"

#include <math.h>
#include <string.h>

// Each pixel of `to` gets the sum of those of `from` within `radius` along one axis.
static void blur(const float *from, float *to, int length, int step, int lines, int line_step,
                 int radius)
{
    for (int line = 0; line < lines; line++) {
        for (int i = 0; i < length; i++) {
            float sum = 0;
            for (int k = MAX(i - radius, 0); k <= MIN(i + radius, length - 1); k++)
                sum += from[line * line_step + k * step] * (float)(radius + 1 - abs(k - i));
            to[line * line_step + i * step] = sum / (float)((radius + 1) * (radius + 1));
        }
    }
}

// Lays the backdrop's colour softly under the letters, so that no dot or route runs into them.
static void add_halo(FxFrame *frame, FxColor color, double radius)
{
    int width = frame->size.width, height = frame->size.height,
        reach = (int)CLAMP(round(radius), 1, 32);
    size_t count = (size_t)width * height;
    g_autofree float *ink = g_new0(float, count), *spread = g_new0(float, count);
    for (size_t i = 0; i < count; i++)
        ink[i] = (float)frame->pixels[4 * i + 3] / 255;
    blur(ink, spread, width, 1, height, width, reach);
    blur(spread, ink, height, width, width, 1, reach);
    const uint8_t channels[] = {color.r, color.g, color.b, 255};
    for (size_t i = 0; i < count; i++) {
        uint8_t *pixel = &frame->pixels[4 * i];
        double under = 0.92 * fx_ease(9 * ink[i]) * (255 - pixel[3]) / 255;
        for (int channel = 0; channel < 4; channel++)
            pixel[channel] += (uint8_t)(under * channels[channel]);
    }
}

static FxFrame *draw_label(const FxLabel *label, const FxLettering *lettering, const FxPlot *plot,
                           double scale)
{
    FxSize size = {(int)ceil(label->box.width * scale), (int)ceil(label->box.height * scale)};
    double em = fx_text_font_size(label->words.text) * scale;
    FxFrame *frame = fx_frame_create(size);
    if (lettering->has_plates) {
        cairo_t *cairo = fx_canvas_open(frame);
        fx_canvas_trace_plate(cairo, (FxBox){0, 0, size.width, size.height}, 0.3 * em);
        fx_canvas_use_color(cairo, plot->backdrop, 0.8);
        cairo_fill(cairo);
        fx_canvas_close(cairo, frame);
    }
    FxPoint corner = {(size.width - label->words.width * scale) / 2,
                      (size.height - label->words.height * scale) / 2};
    fx_words_draw(&label->words, frame, corner, scale);
    if (!lettering->has_plates)
        add_halo(frame, plot->backdrop, 0.2 * em);
    return frame;
}

// In rows, in the order in which they come.
static FxSize pack(const GPtrArray *frames, FxRect *rects)
{
    double area = 0;
    FxSize all = {0};
    for (guint i = 0; i < frames->len; i++) {
        FxSize size = ((const FxFrame *)frames->pdata[i])->size;
        area += (size.width + 1.0) * (size.height + 1);
        all.width = MAX(all.width, size.width + 2);
    }
    all.width = MAX(all.width, (int)(1.3 * sqrt(area)));
    for (int i = 0, x = 1, y = 1; i < (int)frames->len; i++) {
        FxSize size = ((const FxFrame *)frames->pdata[i])->size;
        if (x + size.width >= all.width) {
            x = 1;
            y = all.height;
        }
        rects[i] = (FxRect){x, y, size.width, size.height};
        x += size.width + 1;
        all.height = MAX(all.height, y + size.height + 1);
    }
    return all;
}

FxSprites fx_sprites_create(const FxLettering *lettering, const FxPlot *plot, double scale)
{
    g_autoptr(GPtrArray) frames = g_ptr_array_new_with_free_func((GDestroyNotify)fx_frame_destroy);
    for (guint i = 0; i < lettering->labels->len; i++)
        g_ptr_array_add(frames, draw_label(&g_array_index(lettering->labels, FxLabel, i), lettering,
                                           plot, scale));
    if (lettering->legend.entries->len > 0)
        g_ptr_array_add(frames, fx_legend_draw(&lettering->legend, plot, scale));
    if (frames->len == 0)
        return (FxSprites){0};
    FxSprites sprites = {.rects = g_new(FxRect, frames->len)};
    sprites.pixels = fx_frame_create(pack(frames, sprites.rects));
    for (guint i = 0; i < frames->len; i++) {
        FxRect rect = sprites.rects[i];
        for (int y = 0; y < rect.height; y++)
            memcpy(fx_frame_at(sprites.pixels, rect.x, rect.y + y),
                   fx_frame_at(frames->pdata[i], 0, y), (size_t)4 * rect.width);
    }
    return sprites;
}

void fx_sprites_clear(FxSprites *sprites)
{
    fx_frame_destroy(sprites->pixels);
    g_free(sprites->rects);
    *sprites = (FxSprites){0};
}
