// Splits delimited text into records, as RFC 4180 says and as spreadsheets write it.
#pragma once

#include "base/error.h"

typedef struct {
    const char *at; // what is left of the text, whose lines end with LF
    char delimiter; // or 0, if each line is one cell
    int line;       // that `at` is on, from 1
} FxRecords;

// Reads the next record that has anything in it, and says on which line it starts. `cells` gains a
// new string for each cell up to the last that is not empty, without the white space round it, and
// gains none at the end of the text. An error says nothing of where it is, and `*line` does.
bool fx_records_next(FxRecords *records, GPtrArray *cells, int *line, GError **error);
