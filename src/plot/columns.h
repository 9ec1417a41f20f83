// What the tables of all plots have: names, colours and amounts.
#pragma once

#include "plot/plot.h"
#include "table/cells.h"

typedef struct {
    FxTable *table;
    int name, label, city; // columns; the first is one of the others if there is no better
    FxColor *colors;       // for each row
    double *amounts;       // likewise; -1 if sizes show nothing
} FxColumns;

// Reads the table that `params` names, and gives the plot what its legend needs. `others` is a
// NULL-terminated list of the names of each other column that the caller may ask for.
bool fx_columns_read(FxColumns *columns, FxPlot *plot, const FxPlotParams *params,
                     const char *const *const *others, GError **error);
void fx_columns_clear(FxColumns *columns);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxColumns, fx_columns_clear)

// Refuses a cell that is too long for a label.
bool fx_columns_check_name(const FxColumns *columns, int row, int column, GError **error);

// Adds a mark with the row's name, colour and amount, and returns it until the next is added.
FxMark *fx_columns_add_mark(const FxColumns *columns, int row, FxPlot *plot, GError **error);
