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
