#include "base/frame.h"

FxFrame *fx_frame_create(FxSize size)
{
    FxFrame *frame = g_new0(FxFrame, 1);
    frame->size = size;
    frame->pixels = g_malloc0(fx_frame_bytes(frame));
    return frame;
}

void fx_frame_destroy(FxFrame *frame)
{
    if (!frame)
        return;
    g_free(frame->pixels);
    g_free(frame);
}

int fx_region_area(const FxRegion *region)
{
    int area = 0;
    for (int i = 0; i < region->count; i++)
        area += region->rects[i].width * region->rects[i].height;
    return area;
}

FxRect fx_rect_union(FxRect a, FxRect b)
{
    if (a.width == 0 || b.width == 0)
        return a.width ? a : b;
    int x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (FxRect){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                    MAX(a.y + a.height, b.y + b.height) - y};
}

FxSize fx_size_scale(FxSize size, double scale)
{
    int width = (int)(size.width * scale + 1e-6), height = (int)(size.height * scale + 1e-6);
    return (FxSize){MAX(width & ~1, 1), MAX(height & ~1, 1)};
}

FxColor fx_frame_mean_color(const FxFrame *frame)
{
    uint64_t r = 0, g = 0, b = 0, total = 0;
    for (size_t i = 0; i < fx_frame_bytes(frame); i += 4) {
        const uint8_t *pixel = frame->pixels + i;
        uint64_t alpha = pixel[3];
        r += pixel[0] * alpha;
        g += pixel[1] * alpha;
        b += pixel[2] * alpha;
        total += alpha;
    }
    return total ? (FxColor){r / total, g / total, b / total, 255} : (FxColor){0};
}
