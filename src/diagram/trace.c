#include "diagram/trace.h"

// A sketched line draws each of its runs twice.
static bool retraces(const FxLine *run, const FxLine *before)
{
    FxPoint start = fx_line_end(run, false), end = fx_line_end(run, true);
    FxPoint first = fx_line_end(before, false), last = fx_line_end(before, true);
    return fx_distance(start, first) + fx_distance(end, last) <
           MIN(FX_WIDEST_JUMP, fx_distance(start, last) + fx_distance(end, first));
}

// Adds a run to whichever end of the line it meets, if there is one.
static bool extend(FxLine *line, const FxLine *run, bool may_turn_line)
{
    g_autoptr(FxLine) more = g_array_copy((FxLine *)run);
    for (int way = 1; way < (may_turn_line ? 4 : 2); way++) {
        bool turns_run = way & 1, turns_line = way & 2;
        if (fx_distance(fx_line_end(line, true), fx_line_end(more, false)) < FX_JOINT ||
            fx_distance(fx_line_end(line, !turns_line), fx_line_end(more, turns_run)) >= FX_JOINT)
            continue;
        if (turns_line)
            fx_line_reverse(line);
        if (turns_run)
            fx_line_reverse(more);
    }
    double jump = fx_distance(fx_line_end(line, true), fx_line_end(more, false));
    if (jump < 3 * FX_JOINT)
        g_array_remove_index(more, 0);
    if (jump <= FX_WIDEST_JUMP)
        fx_line_append(line, more);
    return jump <= FX_WIDEST_JUMP;
}

GPtrArray *fx_span_lines(FxSpan strokes)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    const FxLine *before = NULL;
    int joined = 0;
    FX_EACH_SHAPE (shape, strokes) {
        for (guint i = 0; (*shape)->is_stroked && i < (*shape)->runs->len; i++) {
            const FxLine *run = (*shape)->runs->pdata[i];
            if (before && retraces(run, before))
                continue;
            if (!before || !extend(lines->pdata[lines->len - 1], run, ++joined == 1)) {
                g_ptr_array_add(lines, g_array_copy((FxLine *)run));
                joined = 0;
            }
            before = run;
        }
    }
    return lines;
}

FxLine *fx_span_trace(FxSpan span)
{
    g_autoptr(GPtrArray) lines = fx_span_lines(span);
    FxLine *whole = lines->len ? fx_line_create() : NULL;
    for (guint i = 0; i < lines->len; i++)
        fx_line_append(whole, lines->pdata[i]);
    return whole;
}

// How badly the outline folds onto itself at corner `tip`, along the middle of an arrow.
static double misfit(const FxPoint *corners, int count, int tip)
{
    double sum = 0;
    for (int i = 0; i < count / 2; i++) {
        FxPoint left = corners[(tip + i) % count], next_left = corners[(tip + i + 1) % count];
        FxPoint right = corners[(tip + count - i) % count],
                next_right = corners[(tip + count - i - 1) % count];
        sum += fx_distance(next_left, next_right) +
               2 * fabs(fx_distance(left, next_left) - fx_distance(right, next_right));
    }
    return sum;
}

FxLine *fx_shape_trace_block_arrow(const FxShape *shape, bool *has_two_heads)
{
    enum { FEWEST_CORNERS = 7, MOST_CORNERS = 40 };
    if (shape->words || fx_shape_is_line(shape))
        return NULL;
    g_autoptr(FxLine) outline = fx_line_simplify(shape->runs->pdata[0], 0.05);
    const FxPoint *corners = fx_line_points(outline);
    int count = (int)outline->len - 1, tip = 0;
    if (count < FEWEST_CORNERS || count > MOST_CORNERS)
        return NULL;
    for (int i = 1; i < count; i++)
        tip = misfit(corners, count, i) < misfit(corners, count, tip) ? i : tip;
    FxLine *middle = fx_line_create();
    for (int i = count / 2; i >= 0; i--)
        fx_line_add(middle, fx_point_mix(corners[(tip + i) % count],
                                         corners[(tip + count - i) % count], 0.5));
    *has_two_heads = count % 2 == 0;
    return middle;
}
