// A table's cells as numbers and angles. An error says in which file and on which line.
#pragma once

#include "table/number.h"
#include "table/table.h"

// The decimal mark of the column's numbers, for fx_quantity_parse(). It is what the column shows,
// or else the rest of the table, or else what is usual with its delimiter.
char fx_table_decimal_mark(const FxTable *table, int column);

// Returns a new array with the number in each row. They must all have one unit, or none, and `unit`
// is given that.
double *fx_table_numbers(const FxTable *table, int column, FxQuantity *unit, GError **error);

bool fx_table_angle(const FxTable *table, int row, int column, FxAngleKind kind, double *degrees,
                    GError **error);
