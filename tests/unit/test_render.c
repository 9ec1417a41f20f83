#include "unit.h"

#include "render/tiles.h"

static void a_region_covers_each_marked_pixel_once(void)
{
    for (int i = 0; i < 100; i++) {
        FxSize size = {1 + random_up_to(150), 1 + random_up_to(150)};
        g_auto(FxTiles) tiles = fx_tiles_create(size);
        for (int k = 0; k < tiles.grid.width * tiles.grid.height; k++)
            tiles.marked[k] = random_up_to(99) < i;

        FxRegion region = fx_tiles_region(&tiles);
        g_autofree int *covered = g_new0(int, size.width *size.height);
        for (const FxRect *rect = region.rects; rect && rect < region.rects + region.count;
             rect++) {
            FxRect both = fx_rect_union(region.bounds, *rect);
            g_assert_cmpmem(&both, sizeof both, &region.bounds, sizeof both);
            for (int at = 0; at < rect->width * rect->height; at++)
                covered[(rect->y + at / rect->width) * size.width + rect->x + at % rect->width]++;
        }
        for (int at = 0; at < size.width * size.height; at++) {
            int tile = at / size.width / FX_TILE * tiles.grid.width + at % size.width / FX_TILE;
            g_assert_cmpint(covered[at], ==, tiles.marked[tile]);
        }
        fx_region_clear(&region);
    }
}

void add_render_tests(void)
{
    g_test_add_func("/tiles/region", a_region_covers_each_marked_pixel_once);
}
