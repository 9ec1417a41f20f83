#include "render/readback.h"

#include "gl/surface.h"

#include <string.h>

void fx_readback_clear(FxReadback *readback)
{
    for (int i = 0; i < FX_FRAMES_IN_FLIGHT; i++) {
        fx_frame_destroy(readback->frames[i]);
        fx_tiles_clear(&readback->stale[i]);
    }
}

static void read_region(const FxRegion *region, FxFrame *frame)
{
    // Each read has a cost of its own, so a region that nearly fills its bounds is read in one.
    bool scattered = 3 * fx_region_area(region) < region->bounds.width * region->bounds.height;
    glPixelStorei(GL_PACK_ROW_LENGTH, frame->size.width);
    for (int i = 0; i < (scattered ? region->count : MIN(region->count, 1)); i++) {
        FxRect part = scattered ? region->rects[i] : region->bounds;
        glReadPixels(part.x, part.y, part.width, part.height, GL_RGBA, GL_UNSIGNED_BYTE,
                     fx_frame_at(frame, part.x, part.y));
    }
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
}

// Row by row, as the pixels lie in memory. `rect` is on whole tiles.
FX_VECTORISED static void mark_differences(const FxFrame *a, const FxFrame *b, FxRect rect,
                                           FxTiles *differing)
{
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        bool *marked = differing->marked + (size_t)(y / FX_TILE) * differing->grid.width;
        const uint32_t *row_a = (const uint32_t *)fx_frame_at(a, 0, y);
        const uint32_t *row_b = (const uint32_t *)fx_frame_at(b, 0, y);
        int x = rect.x, end = rect.x + rect.width;
        for (; x + FX_TILE <= end; x += FX_TILE) {
            if (marked[x / FX_TILE])
                continue;
            uint32_t difference = 0;
#pragma GCC unroll 1
            for (int i = 0; i < FX_TILE; i++)
                difference |= row_a[x + i] ^ row_b[x + i];
            marked[x / FX_TILE] = difference != 0;
        }
        if (x < end && memcmp(row_a + x, row_b + x, sizeof(uint32_t) * (end - x)) != 0)
            marked[x / FX_TILE] = true;
    }
}

static FxRegion find_damage(const FxFrame *frame, const FxFrame *before, const FxRegion *drawn)
{
    g_auto(FxTiles) damaged = fx_tiles_create(frame->size);
    if (!before)
        fx_tiles_mark_all(&damaged);
    for (int i = 0; before && i < drawn->count; i++)
        mark_differences(frame, before, drawn->rects[i], &damaged);
    return fx_tiles_region(&damaged);
}

const FxFrame *fx_readback_take(FxReadback *readback, const FxRegion *drawn, bool starts)
{
    int now = readback->taken++ % FX_FRAMES_IN_FLIGHT;
    if (!readback->frames[now]) {
        readback->frames[now] = fx_frame_create(readback->size);
        readback->stale[now] = fx_tiles_create(readback->size);
        fx_tiles_mark_all(&readback->stale[now]);
    }
    FxFrame *frame = readback->frames[now];
    fx_tiles_mark(&readback->stale[now], drawn);
    g_auto(FxRegion) stale = fx_tiles_region(&readback->stale[now]);
    read_region(&stale, frame);
    fx_tiles_reset(&readback->stale[now]);

    const FxFrame *before = readback->frames[(now + FX_FRAMES_IN_FLIGHT - 1) % FX_FRAMES_IN_FLIGHT];
    fx_region_clear(&frame->damage);
    frame->damage = find_damage(frame, starts ? NULL : before, drawn);
    for (int i = 0; i < FX_FRAMES_IN_FLIGHT; i++)
        if (i != now && readback->frames[i])
            fx_tiles_mark(&readback->stale[i], starts ? drawn : &frame->damage);
    return frame;
}
