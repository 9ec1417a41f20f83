#include "table/records.h"

#include "base/limits.h"

#include <string.h>

static bool is_blank(const char *at)
{
    gunichar letter = g_utf8_get_char(at);
    return g_unichar_isspace(letter) || letter == 0xfeff;
}

static bool ends_cell(const FxRecords *records)
{
    return !*records->at || *records->at == '\n' || *records->at == records->delimiter;
}

static void skip_blanks(FxRecords *records)
{
    while (!ends_cell(records) && is_blank(records->at))
        records->at = g_utf8_next_char(records->at);
}

static bool read_quoted(FxRecords *records, GString *cell, GError **error)
{
    for (records->at++; records->at[0] != '"' || records->at[1] == '"'; records->at++) {
        if (!*records->at)
            return fx_refuse(error, "a quote is opened here and never closed");
        records->line += *records->at == '\n';
        records->at += *records->at == '"';
        g_string_append_c(cell, *records->at);
    }
    records->at++;
    skip_blanks(records);
    if (!ends_cell(records))
        return fx_refuse(error, "a cell goes on after its closing quote; double any quote in it");
    return true;
}

static bool read_cell(FxRecords *records, GString *cell, GError **error)
{
    g_string_truncate(cell, 0);
    skip_blanks(records);
    if (*records->at == '"' && !read_quoted(records, cell, error))
        return false;
    for (; !ends_cell(records); records->at++)
        g_string_append_c(cell, *records->at);

    const char *first = cell->str, *end = cell->str + cell->len;
    while (first < end && is_blank(first))
        first = g_utf8_next_char(first);
    while (first < end && is_blank(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    g_string_truncate(cell, end - cell->str);
    g_string_erase(cell, 0, first - cell->str);
    return true;
}

static bool read_record(FxRecords *records, GPtrArray *cells, GString *cell, GError **error)
{
    for (guint column = 0;; column++) {
        if (!read_cell(records, cell, error))
            return false;
        if (cell->len > 0 && column >= FX_MAX_COLUMNS)
            return fx_refuse(error, "past the limit of %d columns", FX_MAX_COLUMNS);
        while (cell->len > 0 && cells->len <= column)
            g_ptr_array_add(cells, g_strdup(cells->len == column ? cell->str : ""));
        if (!*records->at)
            return true;
        if (*records->at++ == '\n') {
            records->line++;
            return true;
        }
    }
}

bool fx_records_next(FxRecords *records, GPtrArray *cells, int *line, GError **error)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    while (*records->at && cells->len == 0) {
        *line = records->line;
        if (!read_record(records, cells, cell, error))
            return false;
    }
    return true;
}
