#include "drawing/html/table.h"

#include "drawing/css/declarations.h"
#include "drawing/css/number.h"
#include "drawing/css/style.h"
#include "drawing/html/layout.h"

#include <math.h>

enum { MAX_COLUMNS = 64 }; // any further cells lie on the last

typedef struct {
    FxHtmlBox *box;
    int row, column, rows, columns;
} Cell;

typedef struct {
    GArray *cells;
    int column_count;
    double spacing;
    double narrowest[MAX_COLUMNS], widest[MAX_COLUMNS];
} Grid;

static void clear_grid(Grid *grid)
{
    g_array_unref(grid->cells);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grid, clear_grid)

static int read_span(const FxHtmlBox *cell, const char *attribute, int most)
{
    double span = 1;
    fx_css_numbers(fx_xml_get(cell->element, attribute), &span, 1);
    return (int)CLAMP(span, 1, most);
}

static double sum(const double *sizes, int count, double spacing)
{
    double total = spacing * (count - 1);
    for (int i = 0; i < count; i++)
        total += sizes[i];
    return total;
}

// Enlarges some rows or columns alike, until together they are `needed`.
static void enlarge(double *sizes, int count, double spacing, double needed)
{
    double lack = fmax(needed - sum(sizes, count, spacing), 0);
    for (int i = 0; i < count; i++)
        sizes[i] += lack / count;
}

static void place_cells(const FxHtmlBox *table, Grid *grid)
{
    int row_count = (int)table->children->len, first_free_row[MAX_COLUMNS] = {0};
    for (int row = 0; row < row_count; row++) {
        int column = 0;
        FX_EACH_BOX (box, (FxHtmlBox *)table->children->pdata[row]) {
            while (column < MAX_COLUMNS && first_free_row[column] > row)
                column++;
            column = MIN(column, MAX_COLUMNS - 1);
            Cell cell = {.box = box,
                         .row = row,
                         .column = column,
                         .rows = read_span(box, "rowspan", row_count - row),
                         .columns = read_span(box, "colspan", MAX_COLUMNS - column)};
            g_array_append_val(grid->cells, cell);
            for (; column < cell.column + cell.columns; column++)
                first_free_row[column] = row + cell.rows;
            grid->column_count = MAX(grid->column_count, column);
        }
    }
}

static Grid create_grid(const FxHtmlBox *table)
{
    Grid grid = {.cells = g_array_new(FALSE, FALSE, sizeof(Cell)),
                 .spacing = fx_or(fx_style_length(table->element, "border-spacing", NAN), 0)};
    place_cells(table, &grid);
    if (fx_css_is(fx_style_get(table->element, "border-collapse"), "collapse") && grid.cells->len)
        grid.spacing = -g_array_index(grid.cells, Cell, 0).box->border[FX_RIGHT];
    for (int spanning = 0; spanning < 2; spanning++) {
        for (guint i = 0; i < grid.cells->len; i++) {
            const Cell *cell = &g_array_index(grid.cells, Cell, i);
            if ((cell->columns > 1) != spanning)
                continue;
            enlarge(grid.narrowest + cell->column, cell->columns, grid.spacing,
                    cell->box->narrowest);
            enlarge(grid.widest + cell->column, cell->columns, grid.spacing, cell->box->widest);
        }
    }
    return grid;
}

double fx_table_measure(const FxHtmlBox *table, bool is_narrowest)
{
    g_auto(Grid) grid = create_grid(table);
    return sum(is_narrowest ? grid.narrowest : grid.widest, grid.column_count, grid.spacing) +
           2 * grid.spacing;
}

static void size_columns(const Grid *grid, double width, double *widths)
{
    width -= grid->spacing * (grid->column_count + 1);
    double narrowest = sum(grid->narrowest, grid->column_count, 0);
    double widest = sum(grid->widest, grid->column_count, 0);
    for (int i = 0; i < grid->column_count; i++) {
        if (width < widest && widest > narrowest)
            widths[i] = fx_mix(grid->narrowest[i], grid->widest[i],
                               fmax(width - narrowest, 0) / (widest - narrowest));
        else
            widths[i] = widest > 0 ? grid->widest[i] * width / widest : 0;
    }
}

static void stretch_cell(FxHtmlBox *cell, double height)
{
    const char *alignment = fx_style_get(cell->element, "vertical-align");
    double drop = height - cell->inset[FX_BOTTOM] - fx_html_reach(cell).y;
    if (!fx_css_is(alignment, "bottom"))
        drop *= fx_css_is(alignment, "middle") ? 0.5 : 0;
    FX_EACH_BOX (child, cell)
        child->frame.y += drop;
    cell->frame.height = height;
}

double fx_table_lay_out(FxHtmlBox *table, FxBox inside, double condense)
{
    g_auto(Grid) grid = create_grid(table);
    int row_count = (int)table->children->len;
    double widths[MAX_COLUMNS] = {0};
    g_autofree double *heights = g_new0(double, row_count + 1);
    size_columns(&grid, inside.width, widths);
    for (guint i = 0; i < grid.cells->len; i++) {
        const Cell *cell = &g_array_index(grid.cells, Cell, i);
        fx_html_lay_out_box(cell->box, sum(widths + cell->column, cell->columns, grid.spacing), NAN,
                            condense);
        cell->box->frame.x = sum(widths, cell->column, grid.spacing) + 2 * grid.spacing;
        enlarge(heights + cell->row, cell->rows, grid.spacing, cell->box->frame.height);
    }
    enlarge(heights, row_count, grid.spacing, inside.height - 2 * grid.spacing);
    for (guint i = 0; i < grid.cells->len; i++) {
        const Cell *cell = &g_array_index(grid.cells, Cell, i);
        stretch_cell(cell->box, sum(heights + cell->row, cell->rows, grid.spacing));
    }
    double y = grid.spacing;
    for (int i = 0; i < row_count; i++) {
        FxHtmlBox *row = table->children->pdata[i];
        row->frame =
            (FxBox){.x = inside.x, .y = inside.y + y, .width = inside.width, .height = heights[i]};
        y += heights[i] + grid.spacing;
    }
    return y;
}
