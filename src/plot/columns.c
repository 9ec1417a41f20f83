#include "plot/columns.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/names.h"
#include "plot/palette.h"

// Each is the names that one column may have, best first.
static const char *const name_columns[] = {
    "name",     "label",   "site",      "office",  "city",     "place",
    "location", "town",    "city name", "contact", "callsign", "title",
    "airport",  "station", "store",     "company", "customer", NULL};
static const char *const city_columns[] = {"city", "town", "city name", NULL};
static const char *const label_columns[] = {"label", NULL};
static const char *const color_columns[] = {"color", "colour", NULL};

static FxTable *read_table(const FxPlotParams *params, const char *const *const *others,
                           GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)name_columns);
    g_strv_builder_addv(builder, (const char **)color_columns);
    g_strv_builder_add_many(builder, params->size_by, params->color_by, NULL);
    for (; *others; others++)
        g_strv_builder_addv(builder, (const char **)*others);
    g_auto(GStrv) expected = g_strv_builder_end(builder);
    return fx_table_read(params->data, (const char *const *)expected, params->notes, error);
}

static bool read_colors(FxColumns *columns, FxPlot *plot, const FxPlotParams *params,
                        GError **error)
{
    int column;
    bool is_found = *params->color_by
                        ? fx_table_require(columns->table, params->color_by, &column, error)
                        : fx_table_find(columns->table, color_columns, &column, error);
    if (!is_found)
        return false;
    columns->colors = fx_palette_read(columns->table, column, params, plot->categories, error);
    if (plot->categories->len > 0)
        plot->color_title = fx_name_tidy(params->color_by);
    return columns->colors != NULL;
}

static bool read_amounts(FxColumns *columns, FxPlot *plot, const char *name, GError **error)
{
    const FxTable *table = columns->table;
    if (!*name) {
        columns->amounts = g_new(double, fx_table_row_count(table));
        for (int row = 0; row < fx_table_row_count(table); row++)
            columns->amounts[row] = -1;
        return true;
    }
    int column;
    if (!fx_table_require(table, name, &column, error))
        return false;
    columns->amounts = fx_table_numbers(table, column, &plot->amount_unit, error);
    for (int row = 0; columns->amounts && row < fx_table_row_count(table); row++) {
        if (columns->amounts[row] < 0)
            return fx_table_refuse(table, row, error,
                                   "%s: a size cannot show %s, which is below zero", name,
                                   fx_table_cell(table, row, column));
        plot->greatest_amount = MAX(plot->greatest_amount, columns->amounts[row]);
    }
    plot->amount_title = fx_name_tidy(name);
    return columns->amounts != NULL;
}

static bool find_names(FxColumns *columns, GError **error)
{
    const FxTable *table = columns->table;
    if (!fx_table_find(table, name_columns, &columns->name, error))
        return false;
    if (columns->name == FX_NO_COLUMN)
        columns->name = fx_table_find_ending(table, (const char *[]){"name", NULL});
    return fx_table_find(table, label_columns, &columns->label, error) &&
           fx_table_find(table, city_columns, &columns->city, error);
}

bool fx_columns_read(FxColumns *columns, FxPlot *plot, const FxPlotParams *params,
                     const char *const *const *others, GError **error)
{
    columns->table = read_table(params, others, error);
    return columns->table && find_names(columns, error) &&
           read_colors(columns, plot, params, error) &&
           read_amounts(columns, plot, params->size_by, error);
}

void fx_columns_clear(FxColumns *columns)
{
    fx_table_destroy(columns->table);
    g_free(columns->colors);
    g_free(columns->amounts);
}

bool fx_columns_check_name(const FxColumns *columns, int row, int column, GError **error)
{
    if (g_utf8_strlen(fx_table_cell(columns->table, row, column), -1) > FX_MAX_NAME)
        return fx_table_refuse(columns->table, row, error,
                               "a name is past the limit of %d characters", FX_MAX_NAME);
    return true;
}

FxMark *fx_columns_add_mark(const FxColumns *columns, int row, FxPlot *plot, GError **error)
{
    int name = *fx_table_cell(columns->table, row, columns->name) ? columns->name : columns->city;
    int label = columns->label != FX_NO_COLUMN ? columns->label : name;
    if (!fx_columns_check_name(columns, row, name, error) ||
        !fx_columns_check_name(columns, row, label, error))
        return NULL;
    bool is_last = row > 1 && row + 1 == fx_table_row_count(columns->table);
    g_autofree char *key = is_last ? fx_name_fold(fx_table_cell(columns->table, row, name)) : NULL;
    if (key && fx_word_in(key, "total totals grandtotal sum")) {
        fx_table_refuse(columns->table, row, error,
                        "the last row looks like a total; remove it, or move it up if it is not");
        return NULL;
    }
    FxMark mark = {.origin = fx_table_origin(columns->table, row),
                   .name = fx_name_tidy(fx_table_cell(columns->table, row, name)),
                   .label = fx_name_tidy(fx_table_cell(columns->table, row, label)),
                   .color = columns->colors[row],
                   .amount = columns->amounts[row],
                   .importance = MAX(columns->amounts[row], 0)};
    g_array_append_val(plot->marks, mark);
    return fx_plot_mark(plot, plot->marks->len - 1);
}
