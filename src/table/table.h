// A table as a spreadsheet saves it: commas, semicolons or tabs, with a row of column names that
// may have a title above it. A cell is only ever text.
#pragma once

#include "base/error.h"

// A table is immutable once it is read.
typedef struct FxTable FxTable;

// `expected` (NULL-terminated) are the names that the caller may ask for, by which the header is
// found. A table with none of them, or with no rows, is refused. If lines are passed over as a
// title, `notes` gains a sentence.
FxTable *fx_table_read(const char *path, const char *const *expected, GPtrArray *notes,
                       GError **error);
void fx_table_destroy(FxTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxTable, fx_table_destroy)

int fx_table_row_count(const FxTable *table);
int fx_table_column_count(const FxTable *table);

// Is 0 for a table of one column.
char fx_table_delimiter(const FxTable *table);

enum { FX_NO_COLUMN = -1, FX_HEADER_ROW = -1 };

// Finds the column with the first of `names` (NULL-terminated) that any has, or FX_NO_COLUMN. Names
// match whatever their case, accents, spaces and underscores, and may be followed by a unit.
// It fails if two columns have that name.
bool fx_table_find(const FxTable *table, const char *const *names, int *column, GError **error);

// The only column whose last word is one of `words`, which are folded, or else FX_NO_COLUMN.
int fx_table_find_ending(const FxTable *table, const char *const *words);

// As fx_table_find() for one name, which is refused if no column has it.
bool fx_table_require(const FxTable *table, const char *name, int *column, GError **error);

// Is "" for an empty cell, and for FX_NO_COLUMN. FX_HEADER_ROW gives the column's name.
const char *fx_table_cell(const FxTable *table, int row, int column);

// Returns a new string with the unit that follows the column's name, or NULL.
char *fx_table_unit(const FxTable *table, int column);

// The line of the file on which the row starts, from 1.
int fx_table_line(const FxTable *table, int row);

// Returns a new string, "file:line".
char *fx_table_origin(const FxTable *table, int row);

// Says that an error that is already set is in this row. Is false.
bool fx_table_blame(const FxTable *table, int row, GError **error);

#define fx_table_refuse(table, row, error, ...)                                                    \
    (fx_refuse(error, __VA_ARGS__), fx_table_blame(table, row, error), fx_failed())

// Refuses the row for having nothing in that column. Is false.
bool fx_table_refuse_empty(const FxTable *table, int row, int column, GError **error);

// Refuses the table for having no column that is `wanted`, such as "'lon'". Is false.
bool fx_table_refuse_missing(const FxTable *table, const char *wanted, GError **error);
