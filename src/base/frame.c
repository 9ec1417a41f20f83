#include "base/frame.h"

#include <math.h>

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
    fx_region_clear(&frame->damage);
    g_free(frame->pixels);
    g_free(frame);
}

FxRegion fx_region_create(FxRect rect)
{
    if (rect.width == 0)
        return (FxRegion){0};
    return (FxRegion){.rects = g_memdup2(&rect, sizeof rect), .count = 1, .bounds = rect};
}

FxRegion fx_region_intersect(const FxRegion *a, const FxRegion *b)
{
    GArray *rects = g_array_new(FALSE, FALSE, sizeof(FxRect));
    FxRegion both = {0};
    for (int i = 0; i < a->count; i++) {
        for (int k = 0; k < b->count; k++) {
            FxRect shared = fx_rect_intersect(a->rects[i], b->rects[k]);
            if (shared.width == 0)
                continue;
            both.count = (int)g_array_append_val(rects, shared)->len;
            both.bounds = fx_rect_union(both.bounds, shared);
        }
    }
    both.rects = (FxRect *)g_array_free(rects, FALSE);
    return both;
}

void fx_region_clear(FxRegion *region)
{
    g_free(region->rects);
    *region = (FxRegion){0};
}

FxRect fx_rect_intersect(FxRect a, FxRect b)
{
    int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    int width = MIN(a.x + a.width, b.x + b.width) - x;
    int height = MIN(a.y + a.height, b.y + b.height) - y;
    return width > 0 && height > 0 ? (FxRect){x, y, width, height} : (FxRect){0};
}

FxBox fx_box_mix(FxBox from, FxBox to, double mix)
{
    return (FxBox){fx_mix(from.x, to.x, mix), fx_mix(from.y, to.y, mix),
                   fx_mix(from.width, to.width, mix), fx_mix(from.height, to.height, mix)};
}

FxBox fx_box_snap(FxBox box)
{
    double x = round(box.x), y = round(box.y);
    return (FxBox){x, y, MAX(1, round(box.x + box.width) - x),
                   MAX(1, round(box.y + box.height) - y)};
}

FxPoint fx_point_turn(FxPoint point, FxPoint centre, double degrees)
{
    double c = cos(degrees * G_PI / 180), s = sin(degrees * G_PI / 180);
    double x = point.x - centre.x, y = point.y - centre.y;
    return (FxPoint){centre.x + c * x - s * y, centre.y + s * x + c * y};
}

FxBox fx_box_turned_bounds(FxBox box, double degrees)
{
    double c = fabs(cos(degrees * G_PI / 180)), s = fabs(sin(degrees * G_PI / 180));
    double width = c * box.width + s * box.height, height = s * box.width + c * box.height;
    return (FxBox){box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width,
                   height};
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

FX_VECTORISED bool fx_frame_is_opaque(const FxFrame *frame, FxRect rect)
{
    const uint32_t alpha = GUINT32_TO_LE(0xFFU << 24);
    uint32_t all = alpha;
    for (int y = rect.y; y < rect.y + rect.height && all == alpha; y++) {
        const uint32_t *row = (const uint32_t *)fx_frame_at(frame, rect.x, y);
        for (int x = 0; x < rect.width; x++)
            all &= row[x];
    }
    return all == alpha;
}

FxBox fx_box_union(FxBox a, FxBox b)
{
    double left = MIN(a.x, b.x), top = MIN(a.y, b.y);
    return (FxBox){left, top, MAX(a.x + a.width, b.x + b.width) - left,
                   MAX(a.y + a.height, b.y + b.height) - top};
}

FxBox fx_rect_stretch(FxRect rect, FxSize box, FxBox over)
{
    double across = over.width / box.width, down = over.height / box.height;
    return (FxBox){.x = over.x + rect.x * across,
                   .y = over.y + rect.y * down,
                   .width = rect.width * across,
                   .height = rect.height * down};
}

double fx_box_gap(FxBox a, FxBox b)
{
    double across = MAX(a.x - b.x - b.width, b.x - a.x - a.width);
    double down = MAX(a.y - b.y - b.height, b.y - a.y - a.height);
    return across > 0 && down > 0 ? hypot(across, down) : MAX(MAX(across, down), 0);
}

FxRect fx_box_pixels(FxBox box, double margin, FxSize limits)
{
    int left = (int)CLAMP(floor(box.x - margin), 0, limits.width);
    int top = (int)CLAMP(floor(box.y - margin), 0, limits.height);
    int right = (int)CLAMP(ceil(box.x + box.width + margin), 0, limits.width);
    int bottom = (int)CLAMP(ceil(box.y + box.height + margin), 0, limits.height);
    return left < right && top < bottom ? (FxRect){left, top, right - left, bottom - top}
                                        : (FxRect){0};
}
