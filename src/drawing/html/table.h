// The rows and columns of an HTML table, whose cells have been measured.
#pragma once

#include "drawing/html/box.h"

// The least or the most width that the columns can use.
double fx_table_measure(const FxHtmlBox *table, bool is_narrowest);

// Lays the rows out in `inside`, whose height may be NAN, and returns their height.
double fx_table_lay_out(FxHtmlBox *table, FxBox inside, double condense);
