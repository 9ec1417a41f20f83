#include "table/table.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/names.h"
#include "table/records.h"

#include <string.h>

enum { MOST_TITLE_ROWS = 32, LONGEST_NAME = 256 };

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

static int column_count(const FxTable *table)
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

// Where the unit starts in a column's name, such as "Range (km)" or "range_km"; else its end.
static const char *find_unit(const char *name)
{
    const char *end = name + strlen(name), *word = end;
    if (strpbrk(name, "(["))
        return strpbrk(name, "([");
    while (word > name && !strchr(" _-", word[-1]))
        word--;
    if (word > name && fx_word_in(word, "deg degrees dd km m mi miles nm nmi ft"))
        return word;
    return g_str_has_suffix(name, "°") ? end - strlen("°") : end;
}

// A column's name as it is compared.
static char *fold_heading(const char *name, bool keeps_unit)
{
    size_t length = keeps_unit ? strlen(name) : (size_t)(find_unit(name) - name);
    g_autofree char *start = g_strndup(name, MIN(length, LONGEST_NAME));
    return fx_name_fold(g_strdelimit(start, "_-.:", ' '));
}

static int count_expected(const GPtrArray *cells, GHashTable *expected)
{
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < cells->len; i++) {
        g_autofree char *name = fold_heading(cells->pdata[i], false);
        if (*name && g_hash_table_contains(expected, name))
            g_hash_table_add(found, g_steal_pointer(&name));
    }
    return (int)g_hash_table_size(found);
}

// A guess at where the header is, and at what divides its cells.
typedef struct {
    FxRecords start;
    int names, cells; // how many of the expected ones it has, and how many in all
    int title_rows;
} Header;

static void try_delimiter(const char *text, char delimiter, GHashTable *expected, Header *best)
{
    FxRecords records = {.at = text, .delimiter = delimiter, .line = 1};
    for (int row = 0; row <= MOST_TITLE_ROWS; row++) {
        Header header = {.start = records, .title_rows = row};
        g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
        int line;
        if (!fx_records_next(&records, cells, &line, NULL)) {
            // A title need not keep to the rules for quotes.
            records = header.start;
            records.at += strcspn(records.at, "\n");
            continue;
        }
        header.names = count_expected(cells, expected);
        header.cells = (int)cells->len;
        bool is_as_good = header.names == best->names && (header.names > 0 || row == 0);
        if (header.names > best->names || (is_as_good && header.cells > best->cells &&
                                           (row <= best->title_rows || best->cells == 1)))
            *best = header;
    }
}

// In a table of one column, a comma is part of the cell: "Paris, France".
static Header find_header(const char *text, const char *const *names)
{
    g_autoptr(GHashTable) expected = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; *names; names++)
        g_hash_table_add(expected, fold_heading(*names, false));
    Header best = {.start = {.at = text, .line = 1}};
    static const char delimiters[] = {0, '\t', ';', ','};
    for (size_t i = 0; i < sizeof delimiters; i++)
        try_delimiter(text, delimiters[i], expected, &best);
    return best;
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
        if (count > column_count(table))
            return fx_table_refuse(table, row, error,
                                   "this row has %d cells, and the header %d; put quotes round a "
                                   "cell that holds a '%c'",
                                   count, column_count(table), table->delimiter);
    }
}

FxTable *fx_table_read(const char *path, const char *const *expected, GPtrArray *notes,
                       GError **error)
{
    g_autofree char *text = read_text(path, error);
    if (!text)
        return NULL;
    Header header = find_header(text, expected);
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
                         path, row_at(table, FX_HEADER_ROW)->line);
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

const char *fx_table_cell(const FxTable *table, int row, int column)
{
    const GPtrArray *cells = row_at(table, row)->cells;
    return column >= 0 && column < (int)cells->len ? cells->pdata[column] : "";
}

static bool find_named(const FxTable *table, const char *name, bool keeps_unit, int *column,
                       GError **error)
{
    g_autofree char *wanted = fold_heading(name, true);
    for (int i = 0; *wanted && i < column_count(table); i++) {
        g_autofree char *heading = fold_heading(fx_table_cell(table, FX_HEADER_ROW, i), keeps_unit);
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

bool fx_table_require(const FxTable *table, const char *name, int *column, GError **error)
{
    if (!fx_table_find(table, (const char *[]){name, NULL}, column, error))
        return false;
    g_autofree char *wanted = g_strdup_printf("'%s'", name);
    return *column != FX_NO_COLUMN || fx_table_refuse_missing(table, wanted, error);
}

char *fx_table_unit(const FxTable *table, int column)
{
    const char *unit = find_unit(fx_table_cell(table, FX_HEADER_ROW, column));
    unit += strspn(unit, "([");
    return *unit ? g_strstrip(g_strndup(unit, strcspn(unit, ")]"))) : NULL;
}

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
    for (int other = 0; looks_further && other < column_count(table); other++)
        shown |= find_marks(table, other);
    if (shown == SHOWS_POINT || shown == SHOWS_COMMA)
        return shown == SHOWS_POINT ? '.' : ',';
    if (shown == 0 && table->delimiter != ';')
        return '.';
    return shown == 0 && !mixes_commas_with_wholes(table, column) ? ',' : 0;
}

static bool check_filled(const FxTable *table, int row, int column, GError **error)
{
    if (!*fx_table_cell(table, row, column))
        return fx_table_refuse(table, row, error, "the cell under '%s' is empty",
                               fx_table_cell(table, FX_HEADER_ROW, column));
    return true;
}

static bool read_number(const FxTable *table, int row, int column, char decimal_mark,
                        FxQuantity *unit, double *number, GError **error)
{
    const char *cell = fx_table_cell(table, row, column);
    FxQuantity quantity;
    if (!check_filled(table, row, column, error))
        return false;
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
    if (!check_filled(table, row, column, error))
        return false;
    if (!fx_angle_parse(fx_table_cell(table, row, column), kind, degrees, error))
        return fx_table_blame(table, row, error);
    return true;
}

char *fx_table_origin(const FxTable *table, int row)
{
    return g_strdup_printf("%s:%d", table->path, row_at(table, row)->line);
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
    for (int i = 0; i < MIN(column_count(table), MOST_LISTED); i++) {
        g_autofree char *name =
            g_utf8_substring(fx_table_cell(table, FX_HEADER_ROW, i), 0,
                             MIN(40, g_utf8_strlen(fx_table_cell(table, FX_HEADER_ROW, i), -1)));
        if (*name)
            g_string_append_printf(names, "%s'%s'", names->len ? ", " : "", name);
    }
    return fx_table_refuse(table, FX_HEADER_ROW, error,
                           "there is no column %s; the header has %s%s", wanted, names->str,
                           column_count(table) > MOST_LISTED ? " and more" : "");
}
