// The row of a table that names its columns, and how those names are compared.
#pragma once

#include "table/records.h"

// Returns a new string, without the name's case, accents, spaces and underscores.
char *fx_heading_fold(const char *name, bool keeps_unit);

// The same for its last word before any unit: "latitude" for "Site latitude (°)" or "siteLatitude".
char *fx_heading_last_word(const char *name);

// Returns a new string with the unit in a name such as "Range (km)" or "range_km", or NULL.
char *fx_heading_unit(const char *name);

// Where the header is, and what divides its cells.
typedef struct {
    FxRecords start;
    int names, cells; // how many of the expected ones it has, and how many in all
    int title_rows;
} FxHeader;

// Finds the row and the delimiter that give most of the expected `names` (NULL-terminated). If no
// row has any, the last words of its cells count. The result points into `text`.
FxHeader fx_header_find(const char *text, const char *const *names);
