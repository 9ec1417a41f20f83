#include "scene/points.h"

#include "base/routes.h"
#include "scene/space.h"

#include <string.h>

static void add_lengths(FxLine *line, FxSpace space, const FxLength *lengths, int count)
{
    for (int i = 0; i < count; i += 2) {
        FxPoint point;
        fx_space_locate(space, lengths + i, &point.x, &point.y);
        g_array_append_val(line, point);
    }
}

// Places, edges and plain points, with ";" between.
static bool add_named(FxLine *line, FxSites sites, FxSpace space, const char *words, GError **error)
{
    g_auto(GStrv) items = g_strsplit(words, ";", -1);
    for (GStrv item = items; *item; item++) {
        FxLength pair[2];
        int count;
        if (fx_parse_lengths(g_strstrip(*item), 2, pair, &count, NULL) && count != 1)
            add_lengths(line, space, pair, count);
        else if (!fx_sites_trace(sites, *item, line, error))
            return false;
    }
    return line->len >= 2 ||
           fx_refuse(error,
                     "'%s' is one point; write an edge, FROM->TO, or several places with ';' "
                     "between",
                     words);
}

// An effect may round each bend by up to half of its sides, so short sides keep a corner sharp.
static FxLine *pin_corners(const FxLine *line)
{
    const double side = 0.5, least_turn = 0.5; // pixels; radians
    const FxPoint *points = fx_line_points(line);
    FxLine *pinned = fx_line_create();
    for (guint i = 0; i < line->len; i++) {
        FxPoint before = points[i ? i - 1 : 0], at = points[i];
        FxPoint after = points[MIN(i + 1, line->len - 1)];
        double turn =
            atan2(after.y - at.y, after.x - at.x) - atan2(at.y - before.y, at.x - before.x);
        double room = MIN(fx_distance(before, at), fx_distance(at, after));
        if (room > 4 * side && fabs(remainder(turn, 2 * G_PI)) > least_turn)
            fx_line_add(pinned, fx_point_mix(at, before, side / fx_distance(before, at)));
        fx_line_add(pinned, at);
    }
    return pinned;
}

static FxLine *fit_in_shader(const FxLine *line)
{
    for (int coarseness = 0;; coarseness++) {
        g_autoptr(FxLine) simple = fx_line_simplify(line, ldexp(0.1, coarseness));
        FxLine *pinned = pin_corners(simple);
        if (pinned->len <= FX_MAX_TRACED_POINTS || coarseness > 24) {
            g_array_set_size(pinned, MIN(pinned->len, FX_MAX_TRACED_POINTS));
            return pinned;
        }
        g_array_unref(pinned);
    }
}

bool fx_points_find(FxSites sites, const char *words, FxPoint *point, GError **error)
{
    g_autoptr(FxLine) line = fx_line_create();
    if (!fx_sites_trace(sites, words, line, error))
        return false;
    bool is_closed = fx_distance(fx_line_end(line, false), fx_line_end(line, true)) < 1e-3;
    *point = is_closed ? fx_box_centre(fx_line_bounds(line))
                       : fx_line_at(line, fx_line_length(line) / 2);
    return true;
}

// Takes `line`.
static void store(FxArgument *argument, FxLine *line)
{
    FxValue *value = &argument->value;
    value->count = 2 * (int)MIN(line->len, FX_MAX_POINTS);
    for (int i = 0; i < value->count; i += 2) {
        value->items[i] = (FxLength){.amount = fx_line_points(line)[i / 2].x};
        value->items[i + 1] = (FxLength){.amount = fx_line_points(line)[i / 2].y};
    }
    if (line->len > FX_MAX_POINTS)
        argument->long_path = line;
    else
        g_array_unref(line);
}

bool fx_points_finish(FxLayerBuilder *builder, int index, FxSize space, GError **error)
{
    const FxSetting *setting = builder->settings[index];
    FxArgument *argument = &builder->layer->arguments[index];
    const FxValue *value = &argument->value;
    FxSpace measured = fx_space_of(setting, space, builder->job->pass.size);
    if (!setting) // so that an effect fills whatever box it is given
        measured.box = builder->layer->box;

    g_autoptr(FxLine) line = fx_line_create();
    if (value->count > 0) {
        add_lengths(line, measured, value->items, value->count);
    } else if (builder->layer->params[index].type == FX_PARAM_POINT) {
        g_array_set_size(line, 1);
        if (!fx_points_find(builder->sites, value->text, fx_line_points(line), error))
            return fx_setting_blame(setting, error);
    } else if (!add_named(line, builder->sites, measured, value->text, error)) {
        return fx_setting_blame(setting, error);
    }
    bool is_traced = value->count == 0 && line->len > 2 &&
                     (fx_words_have_arrow(value->text) || !strchr(value->text, ';'));
    store(argument,
          is_traced || line->len > FX_MAX_POINTS ? fit_in_shader(line) : g_steal_pointer(&line));
    return true;
}
