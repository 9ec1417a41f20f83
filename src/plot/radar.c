#include "plot/radar.h"

#include "base/parse.h"
#include "plot/columns.h"

#include <math.h>
#include <string.h>

static const char *const bearing_names[] = {"bearing", "azimuth", "angle", "direction", NULL};
static const char *const range_names[] = {"range", "distance", NULL};

static FxVector position_of(const FxPlot *plot, double bearing, double range)
{
    return (FxVector){.x = plot->rim * range * sin(bearing * FX_DEGREE),
                      .y = plot->rim * range * cos(bearing * FX_DEGREE),
                      .z = 1};
}

// The rim's range, so that each ring has a round number and no contact lies on the rim.
static double choose_reach(double farthest)
{
    double least = MAX(farthest, 1e-300) / 0.97 / FX_RADAR_RINGS;
    double power = pow(10, floor(log10(least)));
    static const double steps[] = {1, 1.2, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7.5, 10};
    const double *step = steps;
    while (*step < 10 && *step * power < least)
        step++;
    return farthest > 0 ? FX_RADAR_RINGS * *step * power : 1;
}

// They stand on the spoke that is farthest from any contact.
static void label_rings(FxPlot *plot, double reach, const FxQuantity *unit)
{
    static const double spokes[] = {0, 180, 90, 270, 45, 315, 135, 225};
    double best = 0, widest = -1;
    for (size_t i = 0; i < G_N_ELEMENTS(spokes); i++) {
        double room = 0.1;
        for (int ring = 1; ring <= FX_RADAR_RINGS; ring++) {
            FxVector at = position_of(plot, spokes[i], (double)ring / FX_RADAR_RINGS);
            for (guint k = 0; k < plot->marks->len; k++)
                room = MIN(room, hypot(fx_plot_mark(plot, k)->at.x - at.x,
                                       fx_plot_mark(plot, k)->at.y - at.y));
        }
        if (room > widest && (i == 0 || room > 0.05)) {
            widest = room;
            best = spokes[i];
        }
    }
    for (int ring = 1; ring <= FX_RADAR_RINGS; ring++) {
        double share = (double)ring / FX_RADAR_RINGS;
        FxAnnotation range = {.text = fx_quantity_to_text(reach * share, unit),
                              .at = position_of(plot, best, share)};
        g_array_append_val(plot->annotations, range);
    }
}

// Returns a new array with each row's share of the way to the rim.
static double *read_ranges(const FxTable *table, int column, double *reach, FxQuantity *unit,
                           GError **error)
{
    g_autofree double *ranges = fx_table_numbers(table, column, unit, error);
    if (!ranges)
        return NULL;
    double farthest = 0;
    for (int row = 0; row < fx_table_row_count(table); row++) {
        if (ranges[row] < 0 || ranges[row] > 1e300) {
            fx_table_refuse(table, row, error, "a range cannot be %s",
                            fx_table_cell(table, row, column));
            return NULL;
        }
        farthest = MAX(farthest, ranges[row]);
    }
    *reach = choose_reach(farthest);
    for (int row = 0; row < fx_table_row_count(table); row++)
        ranges[row] /= *reach;
    g_autofree char *in_heading = fx_table_unit(table, column);
    if (in_heading && !*unit->after && strlen(in_heading) < sizeof unit->after)
        g_strlcpy(unit->after, in_heading, sizeof unit->after);
    return g_steal_pointer(&ranges);
}

// Rows that give no bearing go round in order, and those with no range lie evenly over the scope.
static double spread_bearing(int row, int count)
{
    return 360 * (row + 0.4) / count;
}

static double spread_range(int row, int count)
{
    double nearest = count > 24 ? 0.18 : 0.42, share = fx_stagger(row, 0.7);
    return sqrt(fx_mix(nearest * nearest, 0.9 * 0.9, share));
}

static bool read_contacts(FxPlot *plot, const FxPlotParams *params, bool shows_rings,
                          GError **error)
{
    g_auto(FxColumns) columns = {0};
    int bearing_column, range_column;
    if (!fx_columns_read(&columns, plot, params,
                         (const char *const *const[]){bearing_names, range_names, NULL}, error) ||
        !fx_table_find(columns.table, bearing_names, &bearing_column, error) ||
        !fx_table_find(columns.table, range_names, &range_column, error))
        return false;
    if (columns.name == FX_NO_COLUMN && bearing_column == FX_NO_COLUMN)
        return fx_table_refuse_missing(columns.table, "'name' or 'bearing'", error);
    double reach;
    FxQuantity unit;
    g_autofree double *ranges = range_column != FX_NO_COLUMN
                                    ? read_ranges(columns.table, range_column, &reach, &unit, error)
                                    : NULL;
    if (range_column != FX_NO_COLUMN && !ranges)
        return false;
    if (bearing_column == FX_NO_COLUMN || !ranges)
        fx_notes_add(params->notes, "%s has no column '%s', so the contacts are spread out",
                     params->data, bearing_column == FX_NO_COLUMN ? "bearing" : "range");

    int count = fx_table_row_count(columns.table);
    for (int row = 0; row < count; row++) {
        double bearing = spread_bearing(row, count);
        FxMark *mark = fx_columns_add_mark(&columns, row, plot, error);
        if (!mark ||
            (bearing_column != FX_NO_COLUMN && !fx_table_angle(columns.table, row, bearing_column,
                                                               FX_ANGLE_BEARING, &bearing, error)))
            return false;
        mark->at = position_of(plot, bearing, ranges ? ranges[row] : spread_range(row, count));
    }
    if (ranges && shows_rings)
        label_rings(plot, reach, &unit);
    return true;
}

FxPlot *fx_radar_create(const FxPlotParams *params, FxScopeParams scope, GError **error)
{
    g_autoptr(FxPlot) plot = fx_plot_create(FX_PLOT_RADAR, params);
    plot->rim = scope.rim;
    if (*params->data && !read_contacts(plot, params, scope.shows_rings, error))
        return NULL;
    plot->has_rings = plot->annotations->len > 0 && !scope.draws_rings;
    fx_plot_size(plot);
    for (guint i = 0; i < plot->marks->len; i++) {
        FxMark *mark = fx_plot_mark(plot, i);
        double clockwise_from_east = atan2(-mark->at.y, mark->at.x) / (2 * G_PI);
        mark->phase = params->reverse ? -clockwise_from_east : clockwise_from_east;
    }
    return g_steal_pointer(&plot);
}

bool fx_radar_locate(const FxPlot *plot, const char *words, FxVector *at, GError **error)
{
    g_auto(GStrv) pair = g_strsplit(words, ",", 2);
    double bearing, range;
    if (g_strv_length(pair) < 2 ||
        !fx_parse_number(g_strstrip(pair[1]), -G_MAXDOUBLE, G_MAXDOUBLE, &range, NULL))
        return false;
    if (!fx_angle_parse(g_strstrip(pair[0]), FX_ANGLE_BEARING, &bearing, error))
        return false;
    if (range < 0 || range > 1)
        return fx_refuse(error, "a range of %s is not on the radar; use 0 to 1, which is the rim",
                         pair[1]);
    *at = position_of(plot, bearing, range);
    return true;
}
