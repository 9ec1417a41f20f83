#include "render/kept.h"

#include <math.h>
#include <stdlib.h>

enum { SPARSE = 3 }; // a region is packed if its bounds are this many times its area

static int tallest_first(const void *a, const void *b)
{
    return (*(FxRect *const *)b)->height - (*(FxRect *const *)a)->height;
}

// In shelves, each as high as its first rectangle.
static FxSize pack(FxRect *places, int count, int area)
{
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    FxSize size = {.width = (int)ceil(sqrt(area) / FX_TILE) * FX_TILE};
    for (int i = 0; i < count; i++) {
        g_ptr_array_add(order, &places[i]);
        size.width = MAX(size.width, places[i].width);
    }
    g_ptr_array_sort(order, tallest_first);
    for (int i = 0, x = size.width, y = 0; i < count; i++) {
        FxRect *place = order->pdata[i];
        if (x + place->width > size.width) {
            x = 0;
            y = size.height;
            size.height += place->height;
        }
        place->x = x;
        place->y = y;
        x += place->width;
    }
    return size;
}

FxKeptLayout fx_kept_layout_create(const FxRegion *region)
{
    FxRect bounds = region->bounds;
    int area = fx_region_area(region);
    FxKeptLayout layout = {.size = {bounds.width, bounds.height},
                           .places = g_memdup2(region->rects, sizeof(FxRect) * region->count),
                           .packed = SPARSE * area < bounds.width * bounds.height};
    if (layout.packed)
        layout.size = pack(layout.places, region->count, area);
    for (int i = 0; i < region->count && !layout.packed; i++) {
        layout.places[i].x -= bounds.x;
        layout.places[i].y -= bounds.y;
    }
    return layout;
}

void fx_kept_layout_clear(FxKeptLayout *layout)
{
    g_free(layout->places);
    *layout = (FxKeptLayout){0};
}
