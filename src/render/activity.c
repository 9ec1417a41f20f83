#include "render/activity.h"

enum { CELL = FX_TILE / 2 };
enum { DRAWS, MOVES }; // the channels of an answer

static FxRect cells_in(FxRect pixels)
{
    return (FxRect){pixels.x / CELL, pixels.y / CELL, (pixels.width + CELL - 1) / CELL,
                    (pixels.height + CELL - 1) / CELL};
}

bool fx_activity_init(FxActivity *activity, const FxRegion *candidates, FxSize frame,
                      GError **error)
{
    *activity = (FxActivity){.candidates = fx_tiles_create(frame),
                             .moving = fx_tiles_create(frame),
                             .cells = cells_in(candidates->bounds)};
    fx_tiles_mark(&activity->candidates, candidates);
    FxSize size = {activity->cells.width, activity->cells.height};
    return fx_surface_init(&activity->surface, size, GL_RGBA8, NULL, error);
}

void fx_activity_clear(FxActivity *activity)
{
    fx_tiles_clear(&activity->candidates);
    fx_tiles_clear(&activity->moving);
    fx_surface_release(&activity->surface);
    g_clear_pointer(&activity->answers, fx_frame_destroy);
}

static bool answer(const FxActivity *activity, int column, int row, int channel)
{
    FxRect cells = activity->cells;
    return fx_frame_at(activity->answers, column - cells.x, row - cells.y)[channel];
}

void fx_activity_survey(FxActivity *activity, GLint corner, FxTiles *changed)
{
    FxRect cells = activity->cells, whole = fx_rect_whole(activity->surface.size);
    fx_target_bind(&(FxTarget){.surface = &activity->surface});
    glUniform2f(corner, (float)(cells.x * CELL), (float)(cells.y * CELL));
    fx_surface_shade_rect(whole);
    fx_frame_destroy(activity->answers);
    activity->answers = fx_surface_read(whole);

    // What has come to rest must be drawn once more.
    fx_tiles_add(changed, &activity->moving);
    fx_tiles_reset(&activity->moving);
    for (int row = cells.y; row < cells.y + cells.height; row++) {
        size_t first = (size_t)(row * CELL / FX_TILE) * changed->grid.width;
        for (int column = cells.x; column < cells.x + cells.width; column++) {
            size_t tile = first + column * CELL / FX_TILE;
            if (answer(activity, column, row, MOVES))
                activity->moving.marked[tile] = activity->candidates.marked[tile];
        }
    }
    fx_tiles_add(changed, &activity->moving);
}

void fx_activity_shade(const FxActivity *activity, const FxRegion *region)
{
    g_autofree FxSquare *squares =
        g_new(FxSquare, (size_t)activity->cells.width * activity->cells.height);
    int count = 0;
    FX_EACH_RECT (rect, region) {
        FxRect cells = cells_in(*rect);
        for (int row = cells.y; row < cells.y + cells.height; row++)
            for (int column = cells.x; column < cells.x + cells.width; column++)
                if (answer(activity, column, row, DRAWS))
                    squares[count++] = (FxSquare){.column = (int16_t)column, .row = (int16_t)row};
    }
    fx_surface_shade_squares(squares, count, CELL);
}
