// The colours of a table's rows, from a column that holds colours or categories.
#pragma once

#include "plot/plot.h"
#include "table/table.h"

// Returns a new array with a colour for each row. An empty cell gets `params->color`, unless the
// others are categories. Those are added to `categories` (FxCategory), unless that is NULL.
FxColor *fx_palette_read(const FxTable *table, int column, const FxPlotParams *params,
                         GArray *categories, GError **error);
