#include "table/table.h"

#include "base/file.h"
#include "base/limits.h"
#include "table/header.h"

#include <string.h>

typedef struct {
    GPtrArray *cells;
    int line;
} Row;

struct FxTable {
    char *path;
    char delimiter;
    GArray *rows; // the header, and then the others
};

static void clear_row(gpointer row)
{
    g_ptr_array_unref(((Row *)row)->cells);
}

static const Row *row_at(const FxTable *table, int row)
{
    return &g_array_index(table->rows, Row, row + 1);
}

int fx_table_column_count(const FxTable *table)
{
    return (int)row_at(table, FX_HEADER_ROW)->cells->len;
}

static bool refuse_encoding(const char *path, const char *bytes, const char *fault, GError **error)
{
    if (g_str_has_prefix(bytes, "PK\3\4") || g_str_has_prefix(bytes, "\xD0\xCF\x11\xE0"))
        return fx_refuse(error, "%s:1: this is a workbook; save its sheet as CSV in UTF-8", path);
    int line = 1;
    for (const char *at = bytes; at < fault; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    bool is_wide =
        !*fault || g_str_has_prefix(bytes, "\xFF\xFE") || g_str_has_prefix(bytes, "\xFE\xFF");
    return fx_refuse(error, "%s:%d: this is not UTF-8 text%s; save it as CSV in UTF-8", path, line,
                     is_wide ? ", and may be UTF-16" : "");
}

// Returns the file's text, with LF line ends.
static char *read_text(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = fx_file_read(path, FX_MAX_DATA_BYTES, error);
    if (!bytes)
        return NULL;
    g_autoptr(GString) text =
        g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    const char *fault;
    if (!g_utf8_validate_len(text->str, text->len, &fault)) {
        refuse_encoding(path, text->str, fault, error);
        return NULL;
    }
    fx_text_unify_line_ends(text->str);
    return g_string_free(g_steal_pointer(&text), FALSE);
}

static bool read_rows(FxTable *table, FxRecords records, GError **error)
{
    for (;;) {
        g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
        int line;
        if (!fx_records_next(&records, cells, &line, error)) {
            g_prefix_error(error, "%s:%d: ", table->path, line);
            return false;
        }
        if (cells->len == 0)
            return true;
        int row = (int)table->rows->len - 1, count = (int)cells->len;
        g_array_append_vals(table->rows, &(Row){.cells = g_steal_pointer(&cells), .line = line}, 1);
        if (row == FX_MAX_ROWS)
            return fx_table_refuse(table, row, error, "past the limit of %d rows", FX_MAX_ROWS);
        if (count > fx_table_column_count(table))
            return fx_table_refuse(table, row, error,
                                   "this row has %d cells, and the header %d; put quotes round a "
                                   "cell that holds a '%c'",
                                   count, fx_table_column_count(table), table->delimiter);
    }
}

FxTable *fx_table_read(const char *path, const char *const *expected, GPtrArray *notes,
                       GError **error)
{
    g_autofree char *text = read_text(path, error);
    if (!text)
        return NULL;
    FxHeader header = fx_header_find(text, expected);
    g_autoptr(FxTable) table = g_new(FxTable, 1);
    *table = (FxTable){.path = g_strdup(path),
                       .delimiter = header.start.delimiter,
                       .rows = g_array_new(FALSE, FALSE, sizeof(Row))};
    g_array_set_clear_func(table->rows, clear_row);
    g_autoptr(GError) fault = NULL;
    read_rows(table, header.start, &fault);
    if (table->rows->len > 0 && header.names == 0 && *expected) {
        g_autofree char *wanted = g_strdup_printf("'%s'", *expected);
        fx_table_refuse_missing(table, wanted, error);
    } else if (fault) {
        g_propagate_error(error, g_steal_pointer(&fault));
    } else if (table->rows->len < 2) {
        fx_refuse(error, "%s:1: the table has no rows", path);
    } else {
        if (header.title_rows > 0)
            fx_notes_add(notes,
                         "%s: the header is on line %d; what is above it is taken for a title",
                         path, fx_table_line(table, FX_HEADER_ROW));
        return g_steal_pointer(&table);
    }
    return NULL;
}

void fx_table_destroy(FxTable *table)
{
    if (!table)
        return;
    g_array_unref(table->rows);
    g_free(table->path);
    g_free(table);
}

int fx_table_row_count(const FxTable *table)
{
    return (int)table->rows->len - 1;
}

char fx_table_delimiter(const FxTable *table)
{
    return table->delimiter;
}

const char *fx_table_cell(const FxTable *table, int row, int column)
{
    const GPtrArray *cells = row_at(table, row)->cells;
    return column >= 0 && column < (int)cells->len ? cells->pdata[column] : "";
}

static bool find_named(const FxTable *table, const char *name, bool keeps_unit, int *column,
                       GError **error)
{
    g_autofree char *wanted = fx_heading_fold(name, true);
    for (int i = 0; *wanted && i < fx_table_column_count(table); i++) {
        g_autofree char *heading =
            fx_heading_fold(fx_table_cell(table, FX_HEADER_ROW, i), keeps_unit);
        if (!g_str_equal(heading, wanted))
            continue;
        if (*column != FX_NO_COLUMN)
            return fx_table_refuse(table, FX_HEADER_ROW, error, "columns %d and %d are both '%s'",
                                   *column + 1, i + 1, name);
        *column = i;
    }
    return true;
}

bool fx_table_find(const FxTable *table, const char *const *names, int *column, GError **error)
{
    *column = FX_NO_COLUMN;
    for (; *names && *column == FX_NO_COLUMN; names++) {
        if (!find_named(table, *names, true, column, error))
            return false;
        if (*column == FX_NO_COLUMN && !find_named(table, *names, false, column, error))
            return false;
    }
    return true;
}

int fx_table_find_ending(const FxTable *table, const char *const *words)
{
    int found = FX_NO_COLUMN, count = 0;
    for (int i = 0; i < fx_table_column_count(table); i++) {
        g_autofree char *last = fx_heading_last_word(fx_table_cell(table, FX_HEADER_ROW, i));
        if (g_strv_contains(words, last)) {
            found = i;
            count++;
        }
    }
    return count == 1 ? found : FX_NO_COLUMN;
}

bool fx_table_require(const FxTable *table, const char *name, int *column, GError **error)
{
    if (!fx_table_find(table, (const char *[]){name, NULL}, column, error))
        return false;
    g_autofree char *wanted = g_strdup_printf("'%s'", name);
    return *column != FX_NO_COLUMN || fx_table_refuse_missing(table, wanted, error);
}

char *fx_table_unit(const FxTable *table, int column)
{
    return fx_heading_unit(fx_table_cell(table, FX_HEADER_ROW, column));
}

bool fx_table_refuse_empty(const FxTable *table, int row, int column, GError **error)
{
    return fx_table_refuse(table, row, error, "the cell under '%s' is empty",
                           fx_table_cell(table, FX_HEADER_ROW, column));
}

int fx_table_line(const FxTable *table, int row)
{
    return row_at(table, row)->line;
}

char *fx_table_origin(const FxTable *table, int row)
{
    return g_strdup_printf("%s:%d", table->path, fx_table_line(table, row));
}

bool fx_table_blame(const FxTable *table, int row, GError **error)
{
    g_autofree char *origin = fx_table_origin(table, row);
    return fx_blame(error, origin);
}

bool fx_table_refuse_missing(const FxTable *table, const char *wanted, GError **error)
{
    enum { MOST_LISTED = 20 };
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < MIN(fx_table_column_count(table), MOST_LISTED); i++) {
        g_autofree char *name =
            g_utf8_substring(fx_table_cell(table, FX_HEADER_ROW, i), 0,
                             MIN(40, g_utf8_strlen(fx_table_cell(table, FX_HEADER_ROW, i), -1)));
        if (*name)
            g_string_append_printf(names, "%s'%s'", names->len ? ", " : "", name);
    }
    return fx_table_refuse(table, FX_HEADER_ROW, error,
                           "there is no column %s; the header has %s%s", wanted, names->str,
                           fx_table_column_count(table) > MOST_LISTED ? " and more" : "");
}
