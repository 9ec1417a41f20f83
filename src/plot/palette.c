#include "plot/palette.h"

#include "base/file.h"
#include "base/names.h"
#include "base/parse.h"

#include <math.h>

typedef enum { AMBER, PINK, GREEN, VIOLET, BLUE, RED, LIME, TEAL, SAND, ORANGE, GREY, HUES } Hue;

// On a dark background, and on a light one.
static const uint32_t hues[HUES][2] = {
    [AMBER] = {0xffc233, 0xd98a00},  [PINK] = {0xff6fb5, 0xd6338a}, [GREEN] = {0x2fe08f, 0x0a9457},
    [VIOLET] = {0xa78bff, 0x7444e0}, [BLUE] = {0x3db4ff, 0x0b63e5}, [RED] = {0xff4d57, 0xdc1f2e},
    [LIME] = {0xc8f04a, 0x739400},   [TEAL] = {0x7df0ea, 0x0096a6}, [SAND] = {0xe0c3a0, 0x8a5a2b},
    [ORANGE] = {0xff8a3d, 0xe8590c}, [GREY] = {0x93a1b5, 0x768296},
};

enum { MOST_CATEGORIES = 10, LONGEST_CATEGORY = 80 };

// Words that have their colour wherever they are used.
static const struct {
    Hue hue;
    const char *words;
} meanings[] = {
    {GREEN, "ok up good healthy online normal operational passed friendly"},
    {AMBER, "warn warning degraded atrisk delayed"},
    {RED, "down critical error failed offline outage alert hostile"},
    {GREY, "unknown other none n/a"},
};

typedef struct {
    const char *name; // as it is first spelled
    int rows;
    FxColor color;
    bool has_color;
} Category;

static FxColor color_of(Hue hue, const FxPlotParams *params)
{
    uint32_t rgb = hues[hue][!fx_color_is_dark(params->backdrop)];
    return (FxColor){.r = rgb >> 16, .g = rgb >> 8, .b = rgb, .a = 255};
}

static bool read_color(const char *cell, FxColor *color)
{
    g_autofree char *folded = fx_name_fold(cell);
    return fx_parse_color(folded, color, NULL);
}

static bool find_own_color(const char *key, const FxPlotParams *params, FxColor *color)
{
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++) {
        *color = color_of(meanings[i].hue, params);
        if (fx_word_in(key, meanings[i].words))
            return true;
    }
    *color = color_of(GREY, params);
    return !*key || (!g_ascii_isdigit(*key) && fx_parse_color(key, color, NULL));
}

static bool is_taken(FxColor color, const GPtrArray *list)
{
    const double least_difference = 56;
    for (guint i = 0; i < list->len; i++) {
        const Category *other = list->pdata[i];
        if (other->has_color && hypot(hypot(color.r - other->color.r, color.g - other->color.g),
                                      color.b - other->color.b) < least_difference)
            return true;
    }
    return false;
}

// The theme's own colour comes first.
static void choose_colors(GPtrArray *list, const FxPlotParams *params)
{
    int next = -1;
    for (guint i = 0; i < list->len; i++) {
        Category *category = list->pdata[i];
        for (; !category->has_color; next++) {
            category->color = next < 0 ? params->color : color_of(next % HUES, params);
            category->has_color = next >= HUES || !is_taken(category->color, list);
        }
    }
}

static int most_rows_first(const void *a, const void *b)
{
    return (*(Category *const *)b)->rows - (*(Category *const *)a)->rows;
}

// Leaves the commonest in `list`, and makes the others grey.
static void merge_rarest(GPtrArray *list, const char *title, const FxPlotParams *params)
{
    g_ptr_array_sort(list, most_rows_first);
    for (guint i = MOST_CATEGORIES - 1; i < list->len; i++)
        ((Category *)list->pdata[i])->color = color_of(GREY, params);
    fx_notes_add(params->notes, "'%s' has %u categories; all but the commonest %d are grey", title,
                 list->len, MOST_CATEGORIES - 1);
    Category *others = list->pdata[MOST_CATEGORIES - 1];
    others->name = "Others";
    others->has_color = true;
    g_ptr_array_set_size(list, MOST_CATEGORIES);
}

static void sort_into_categories(const FxTable *table, int column, const FxPlotParams *params,
                                 FxColor *colors, GArray *categories)
{
    int rows = fx_table_row_count(table);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    g_autofree Category **of_row = g_new(Category *, rows);
    for (int row = 0; row < rows; row++) {
        const char *cell = fx_table_cell(table, row, column);
        g_autofree char *key = fx_name_fold(cell);
        Category *category = g_hash_table_lookup(by_key, key);
        if (!category) {
            category = g_new0(Category, 1);
            category->name = *cell ? cell : "Not given";
            category->has_color = find_own_color(key, params, &category->color);
            g_hash_table_insert(by_key, g_steal_pointer(&key), category);
            g_ptr_array_add(list, category);
        }
        category->rows++;
        of_row[row] = category;
    }
    if (list->len > MOST_CATEGORIES)
        merge_rarest(list, fx_table_cell(table, FX_HEADER_ROW, column), params);
    choose_colors(list, params);
    for (int row = 0; row < rows; row++)
        colors[row] = of_row[row]->color;
    for (guint i = 0; categories && i < list->len; i++) {
        const Category *category = list->pdata[i];
        FxCategory entry = {.name = fx_name_tidy(category->name), .color = category->color};
        g_array_append_val(categories, entry);
    }
}

FxColor *fx_palette_read(const FxTable *table, int column, const FxPlotParams *params,
                         GArray *categories, GError **error)
{
    g_autofree FxColor *colors = g_new(FxColor, fx_table_row_count(table));
    bool are_colors = true;
    for (int row = 0; row < fx_table_row_count(table); row++) {
        const char *cell = fx_table_cell(table, row, column);
        colors[row] = params->color;
        if (*cell == '#' && !fx_parse_color(cell, &colors[row], error)) {
            fx_table_blame(table, row, error);
            return NULL;
        }
        if (g_utf8_strlen(cell, -1) > LONGEST_CATEGORY) {
            fx_table_refuse(table, row, error, "a category is past the limit of %d characters",
                            LONGEST_CATEGORY);
            return NULL;
        }
        are_colors &= !*cell || read_color(cell, &colors[row]);
    }
    if (!are_colors)
        sort_into_categories(table, column, params, colors, categories);
    return g_steal_pointer(&colors);
}
