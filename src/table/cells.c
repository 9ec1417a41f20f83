#include "table/cells.h"

#include <string.h>

enum { SHOWS_POINT = 1, SHOWS_COMMA = 2 };

// Which decimal marks the column's numbers show beyond doubt.
static int find_marks(const FxTable *table, int column)
{
    int shown = 0;
    for (int row = 0; row < fx_table_row_count(table); row++) {
        const char *cell = fx_table_cell(table, row, column);
        FxQuantity unused;
        char mark = strpbrk(cell, ".,") ? fx_number_decimal_mark(cell) : 0;
        if (mark && fx_quantity_parse(cell, mark, &unused, NULL))
            shown |= mark == '.' ? SHOWS_POINT : SHOWS_COMMA;
    }
    return shown;
}

// Beside whole numbers, "1,200" is unlikely to have three decimals, whatever is usual.
static bool mixes_commas_with_wholes(const FxTable *table, int column)
{
    bool has_comma = false, has_whole = false;
    for (int row = 0; row < fx_table_row_count(table); row++) {
        has_comma |= strchr(fx_table_cell(table, row, column), ',') != NULL;
        has_whole |= !strpbrk(fx_table_cell(table, row, column), ".,");
    }
    return has_comma && has_whole;
}

char fx_table_decimal_mark(const FxTable *table, int column)
{
    int shown = find_marks(table, column);
    bool looks_further = shown == 0;
    for (int other = 0; looks_further && other < fx_table_column_count(table); other++)
        shown |= find_marks(table, other);
    if (shown == SHOWS_POINT || shown == SHOWS_COMMA)
        return shown == SHOWS_POINT ? '.' : ',';
    if (shown == 0 && fx_table_delimiter(table) != ';')
        return '.';
    return shown == 0 && !mixes_commas_with_wholes(table, column) ? ',' : 0;
}

static bool read_number(const FxTable *table, int row, int column, char decimal_mark,
                        FxQuantity *unit, double *number, GError **error)
{
    const char *cell = fx_table_cell(table, row, column);
    FxQuantity quantity;
    if (!*fx_table_cell(table, row, column))
        return fx_table_refuse_empty(table, row, column, error);
    if (!fx_quantity_parse(cell, decimal_mark, &quantity, error)) {
        g_prefix_error(error, "%s: ", fx_table_cell(table, FX_HEADER_ROW, column));
        return fx_table_blame(table, row, error);
    }
    *number = quantity.value;
    if (row == 0)
        *unit = quantity;
    bool is_alike = g_str_equal(unit->before, quantity.before) &&
                    g_ascii_strcasecmp(unit->after, quantity.after) == 0;
    if (!is_alike)
        return fx_table_refuse(table, row, error,
                               "'%s' is not in the unit of '%s', in the first row", cell,
                               fx_table_cell(table, 0, column));
    return true;
}

double *fx_table_numbers(const FxTable *table, int column, FxQuantity *unit, GError **error)
{
    g_autofree double *numbers = g_new(double, fx_table_row_count(table));
    char decimal_mark = fx_table_decimal_mark(table, column);
    for (int row = 0; row < fx_table_row_count(table); row++)
        if (!read_number(table, row, column, decimal_mark, unit, &numbers[row], error))
            return NULL;
    return g_steal_pointer(&numbers);
}

bool fx_table_angle(const FxTable *table, int row, int column, FxAngleKind kind, double *degrees,
                    GError **error)
{
    if (!*fx_table_cell(table, row, column))
        return fx_table_refuse_empty(table, row, column, error);
    if (!fx_angle_parse(fx_table_cell(table, row, column), kind, degrees, error))
        return fx_table_blame(table, row, error);
    return true;
}
