#include "table/header.h"

#include "base/file.h"
#include "base/names.h"

#include <string.h>

enum { MOST_TITLE_ROWS = 32, LONGEST_NAME = 256 };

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

char *fx_heading_fold(const char *name, bool keeps_unit)
{
    size_t length = keeps_unit ? strlen(name) : (size_t)(find_unit(name) - name);
    g_autofree char *start = g_strndup(name, MIN(length, LONGEST_NAME));
    return fx_name_fold(g_strdelimit(start, "_-.:", ' '));
}

char *fx_heading_last_word(const char *name)
{
    g_autofree char *words = g_strndup(name, MIN(find_unit(name) - name, LONGEST_NAME));
    const char *word = words + strlen(g_strchomp(g_strdelimit(words, "_-.:", ' ')));
    while (word > words && word[-1] != ' ' &&
           !(g_ascii_isupper(*word) && g_ascii_islower(word[-1])))
        word--;
    return fx_name_fold(word);
}

char *fx_heading_unit(const char *name)
{
    const char *unit = find_unit(name);
    unit += strspn(unit, "([");
    return *unit ? g_strstrip(g_strndup(unit, strcspn(unit, ")]"))) : NULL;
}

typedef struct {
    GHashTable *expected; // folded
    bool by_last_word;
} Search;

static int count_expected(const GPtrArray *cells, Search search)
{
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < cells->len; i++) {
        g_autofree char *name = search.by_last_word ? fx_heading_last_word(cells->pdata[i])
                                                    : fx_heading_fold(cells->pdata[i], false);
        if (*name && g_hash_table_contains(search.expected, name))
            g_hash_table_add(found, g_steal_pointer(&name));
    }
    return (int)g_hash_table_size(found);
}

static void try_delimiter(const char *text, char delimiter, Search search, FxHeader *best)
{
    FxRecords records = {.at = text, .delimiter = delimiter, .line = 1};
    for (int row = 0; row <= MOST_TITLE_ROWS; row++) {
        FxHeader header = {.start = records, .title_rows = row};
        g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
        int line;
        if (!fx_records_next(&records, cells, &line, NULL)) {
            // A title need not keep to the rules for quotes.
            records = header.start;
            records.at += strcspn(records.at, "\n");
            continue;
        }
        header.names = count_expected(cells, search);
        header.cells = (int)cells->len;
        bool is_as_good = header.names == best->names && (header.names > 0 || row == 0);
        if (header.names > best->names || (is_as_good && header.cells > best->cells &&
                                           (row <= best->title_rows || best->cells == 1)))
            *best = header;
    }
}

// In a table of one column, a comma is part of the cell: "Paris, France".
static FxHeader try_delimiters(const char *text, Search search)
{
    FxHeader best = {.start = {.at = text, .line = 1}};
    static const char delimiters[] = {0, '\t', ';', ','};
    for (size_t i = 0; i < sizeof delimiters; i++)
        try_delimiter(text, delimiters[i], search, &best);
    return best;
}

FxHeader fx_header_find(const char *text, const char *const *names)
{
    g_autoptr(GHashTable) expected = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; *names; names++)
        g_hash_table_add(expected, fx_heading_fold(*names, false));
    FxHeader header = try_delimiters(text, (Search){.expected = expected});
    if (header.names == 0)
        header = try_delimiters(text, (Search){.expected = expected, .by_last_word = true});
    return header;
}
