#include "pipeline/grid.h"

static FxSize cell_size(const FxGrid *grid)
{
    return (FxSize){.width = grid->label.width + 2 * grid->margin,
                    .height = grid->picture.height + grid->label.height + 2 * grid->margin};
}

FxSize fx_grid_size(const FxGrid *grid)
{
    int rows = (grid->count + grid->columns - 1) / grid->columns;
    return (FxSize){.width = grid->columns * cell_size(grid).width,
                    .height = rows * cell_size(grid).height + grid->margin};
}

FxRect fx_grid_picture(const FxGrid *grid, int cell)
{
    FxSize size = cell_size(grid);
    return (FxRect){.x = cell % grid->columns * size.width + (size.width - grid->picture.width) / 2,
                    .y = cell / grid->columns * size.height + grid->margin,
                    .width = grid->picture.width,
                    .height = grid->picture.height};
}

FxRect fx_grid_label(const FxGrid *grid, int cell)
{
    FxRect picture = fx_grid_picture(grid, cell);
    return (FxRect){.x = cell % grid->columns * cell_size(grid).width + grid->margin,
                    .y = picture.y + picture.height + grid->margin / 2,
                    .width = grid->label.width,
                    .height = grid->label.height};
}
