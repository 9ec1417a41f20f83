#include "render/tiles.h"

#include <string.h>

static int tiles_in(int pixels)
{
    return (pixels + FX_TILE - 1) / FX_TILE;
}

FxTiles fx_tiles_create(FxSize frame)
{
    FxSize grid = {tiles_in(frame.width), tiles_in(frame.height)};
    return (FxTiles){
        .frame = frame, .grid = grid, .marked = g_new0(bool, (size_t)grid.width *grid.height)};
}

void fx_tiles_clear(FxTiles *tiles)
{
    g_clear_pointer(&tiles->marked, g_free);
}

void fx_tiles_mark(FxTiles *tiles, const FxRegion *region)
{
    for (int i = 0; i < region->count; i++) {
        FxRect rect = region->rects[i];
        int first = rect.x / FX_TILE, columns = tiles_in(rect.x + rect.width) - first;
        for (int row = rect.y / FX_TILE; row < tiles_in(rect.y + rect.height); row++)
            memset(tiles->marked + (size_t)row * tiles->grid.width + first, true, columns);
    }
}

bool fx_tiles_mark_box(FxTiles *tiles, FxBox box, double margin)
{
    FxRect rect = fx_box_pixels(box, margin, tiles->frame);
    if (rect.width > 0)
        fx_tiles_mark(tiles, &FX_REGION_OF(rect));
    return rect.width > 0;
}

void fx_tiles_add(FxTiles *tiles, const FxTiles *more)
{
    uint8_t *restrict to = (uint8_t *)tiles->marked;
    const uint8_t *restrict from = (const uint8_t *)more->marked;
    for (int i = 0, count = tiles->grid.width * tiles->grid.height; i < count; i++)
        to[i] |= from[i];
}

void fx_tiles_mark_all(FxTiles *tiles)
{
    memset(tiles->marked, true, (size_t)tiles->grid.width * tiles->grid.height);
}

void fx_tiles_reset(FxTiles *tiles)
{
    memset(tiles->marked, false, (size_t)tiles->grid.width * tiles->grid.height);
}

FxRegion fx_tiles_region(const FxTiles *tiles)
{
    GArray *rects = g_array_new(FALSE, FALSE, sizeof(FxRect));
    FxRect bounds = {0};
    // For each column, the last rectangle that starts there, counted from 1.
    g_autofree guint *latest = g_new0(guint, tiles->grid.width);
    for (int row = 0; row < tiles->grid.height; row++) {
        const bool *marked = tiles->marked + (size_t)row * tiles->grid.width;
        for (int first = 0, end = 0; first < tiles->grid.width; first = end + 1) {
            for (end = first; end < tiles->grid.width && marked[end];)
                end++;
            if (end == first)
                continue;
            int x = first * FX_TILE, y = row * FX_TILE;
            FxRect run = {x, y, MIN(end * FX_TILE, tiles->frame.width) - x,
                          MIN(FX_TILE, tiles->frame.height - y)};
            bounds = fx_rect_union(bounds, run);
            FxRect *above = latest[first] ? &g_array_index(rects, FxRect, latest[first] - 1) : NULL;
            if (above && above->width == run.width && above->y + above->height == y) {
                above->height += run.height;
            } else {
                g_array_append_val(rects, run);
                latest[first] = rects->len;
            }
        }
    }
    int count = (int)rects->len;
    return (FxRegion){
        .rects = (FxRect *)g_array_free(rects, FALSE), .count = count, .bounds = bounds};
}
