// Decides which nodes each edge joins, and which way it runs.
#include "diagram/reading.h"

static FxNodeDraft *node_at(const FxReading *reading, int index)
{
    return reading->nodes->pdata[index];
}

static bool holds_other_nodes(const FxReading *reading, const FxNodeDraft *node)
{
    for (guint i = 0; i < reading->nodes->len; i++) {
        const FxNodeDraft *other = node_at(reading, (int)i);
        if (other != node && other->words->len > 0 && other->body->len > 0 &&
            fx_box_holds(node->box, other->box))
            return true;
    }
    return false;
}

static double gap_to(const FxNodeDraft *node, FxPoint point)
{
    double gap = fx_line_distance(node->outline, point);
    // Tools often stop an edge at a node's box, or at the words under its icon.
    g_autoptr(FxLine) box = fx_line_round_box(node->box);
    gap = fmin(gap, fx_line_distance(box, point) + 2);
    FxBox words = node->words->len ? fx_span_box(fx_span_of(node->words)) : node->box;
    if (!fx_box_holds(fx_box_grow(node->box, 1), words))
        gap = fmin(gap, fx_box_gap(words, fx_point_box(point)) + 2);
    return gap;
}

static FxBox whole_box(const FxNodeDraft *node)
{
    return node->words->len ? fx_box_union(node->box, fx_span_box(fx_span_of(node->words)))
                            : node->box;
}

// Lower is likelier, and G_MAXDOUBLE is out of the question.
static double doubt(const FxReading *reading, const FxNodeDraft *node, const FxEdgeDraft *edge,
                    bool last)
{
    const double widest_text_margin = 32;
    FxPoint tip = edge->tips[last];
    double away = fx_box_gap(whole_box(node), fx_point_box(tip));
    // Loose words have a box that is not drawn.
    if (node->is_dropped ||
        away > (node->body->len ? reading->slack : MAX(reading->slack, widest_text_margin)))
        return G_MAXDOUBLE;
    if (away > reading->slack)
        return 2 * reading->slack + away;
    double gap = gap_to(node, tip);
    bool holds_edge = fx_box_holds(fx_box_grow(node->box, 1), fx_line_bounds(edge->line));
    bool is_group = holds_other_nodes(reading, node);
    if (gap > reading->slack && (holds_edge || is_group))
        return G_MAXDOUBLE;
    // An arrow to a node at the rim of its group also ends on that rim.
    return MIN(gap, reading->slack) + (holds_edge ? reading->slack : 0) +
           (is_group ? reading->slack / 5 : 0) + (node->body->len ? 0 : 4) +
           (node->words->len ? 0 : 3) + 1e-6 * fx_box_area(node->box);
}

static int find_nearest(const FxReading *reading, const FxEdgeDraft *edge, bool last)
{
    int nearest = FX_LOOSE_END;
    double least = G_MAXDOUBLE;
    for (int i = 0; i < (int)reading->nodes->len; i++) {
        double own = doubt(reading, node_at(reading, i), edge, last);
        if (own < least)
            nearest = i;
        least = MIN(least, own);
    }
    return nearest;
}

// A tool may draw the line from either of the ends that it names.
static void match_named_ends(const FxReading *reading, FxEdgeDraft *edge)
{
    double gaps[2] = {0};
    for (int end = 0; end < 2; end++)
        for (int swapped = 0; swapped < 2 && edge->ends[end] >= 0; swapped++)
            gaps[swapped] += gap_to(node_at(reading, edge->ends[end]), edge->tips[end ^ swapped]);
    int first = edge->ends[0];
    if (gaps[1] < gaps[0] - reading->slack) {
        edge->ends[0] = edge->ends[1];
        edge->ends[1] = first;
    }
}

typedef struct {
    double x, top;
    int actor;
} Lifeline;

static int find_actor(const FxReading *reading, FxPoint top)
{
    const double farthest_below = 30;
    int actor = FX_LOOSE_END;
    for (int i = 0; i < (int)reading->nodes->len; i++) {
        const FxNodeDraft *node = node_at(reading, i);
        FxBox box = whole_box(node);
        bool is_above = fabs(fx_box_centre(box).x - top.x) < 6 + 0.05 * box.width &&
                        top.y > box.y - 2 && top.y < box.y + box.height + farthest_below;
        if (is_above && node->words->len > 0 &&
            (actor < 0 || fx_box_area(box) < fx_box_area(whole_box(node_at(reading, actor)))))
            actor = i;
    }
    return actor;
}

static GArray *find_lifelines(const FxReading *reading)
{
    enum { MOST_TRIED = 1000 };
    const double shortest = 40;
    GArray *lifelines = g_array_new(FALSE, FALSE, sizeof(Lifeline));
    int tried = 0;
    FX_EACH_SHAPE (shape, reading->shapes->all) {
        FxBox box = (*shape)->box;
        if (!fx_shape_is_line(*shape) || box.width > 3 || box.height < shortest ||
            ++tried > MOST_TRIED)
            continue;
        Lifeline lifeline = {.x = fx_box_centre(box).x, .top = box.y};
        lifeline.actor = find_actor(reading, (FxPoint){lifeline.x, lifeline.top});
        if (lifeline.actor >= 0)
            g_array_append_val(lifelines, lifeline);
    }
    return lifelines;
}

// Of those that the point is on, the one that starts highest.
static int actor_at(const GArray *lifelines, FxPoint point)
{
    const double widest_activation = 26;
    const Lifeline *found = NULL;
    for (guint i = 0; i < lifelines->len; i++) {
        const Lifeline *each = &g_array_index(lifelines, Lifeline, i);
        if (fabs(each->x - point.x) < widest_activation && point.y > each->top + 2 &&
            (!found || each->top < found->top))
            found = each;
    }
    return found ? found->actor : FX_LOOSE_END;
}

static bool has_head(const FxEdgeDraft *edge)
{
    return edge->head[0] != FX_NO_HEAD || edge->head[1] != FX_NO_HEAD;
}

static bool is_message(const GArray *lifelines, const FxEdgeDraft *edge)
{
    int from = actor_at(lifelines, edge->tips[0]), to = actor_at(lifelines, edge->tips[1]);
    FxBox box = fx_line_bounds(edge->line);
    return from >= 0 && to >= 0 && box.height < (from == to ? 3 : 1.2) * box.width;
}

// As a message that is lost does, and the rule across a group of messages does not.
static bool starts_on_lifeline(const GArray *lifelines, const FxEdgeDraft *edge)
{
    for (guint i = 0; i < lifelines->len; i++)
        if (fabs(g_array_index(lifelines, Lifeline, i).x - fx_line_end(edge->line, false).x) <
            2 * FX_JOINT)
            return actor_at(lifelines, edge->tips[0]) != actor_at(lifelines, edge->tips[1]);
    return false;
}

static int highest_first(const void *a, const void *b)
{
    double one = fx_line_bounds((*(FxEdgeDraft *const *)a)->line).y;
    double other = fx_line_bounds((*(FxEdgeDraft *const *)b)->line).y;
    return (one > other + 1) - (one < other - 1);
}

// Most tools show each actor again at the foot of its line.
static void drop_repeated_actors(FxReading *reading, const GArray *lifelines)
{
    for (guint i = 0; i < lifelines->len; i++) {
        const FxNodeDraft *actor = node_at(reading, g_array_index(lifelines, Lifeline, i).actor);
        const FxShape *name = actor->words->pdata[0];
        for (guint k = 0; k < reading->nodes->len; k++) {
            FxNodeDraft *node = node_at(reading, (int)k);
            const FxShape *words = node->words->len ? node->words->pdata[0] : NULL;
            node->is_dropped |= words && words->box.y > name->box.y + 1 &&
                                fabs(words->box.x - name->box.x) < 2 &&
                                g_str_equal(words->words, name->words);
        }
    }
}

// In a sequence diagram, nearly all arrows run level between the lines that hang from its actors.
static bool read_sequence(FxReading *reading)
{
    g_autoptr(GArray) lifelines = find_lifelines(reading);
    int arrows = 0, messages = 0;
    for (guint i = 0; lifelines->len > 1 && i < reading->edges->len; i++) {
        const FxEdgeDraft *edge = reading->edges->pdata[i];
        arrows += has_head(edge);
        messages += has_head(edge) && is_message(lifelines, edge);
    }
    if (messages == 0 || messages < 0.7 * arrows)
        return false;
    drop_repeated_actors(reading, lifelines);
    for (guint i = reading->edges->len; i-- > 0;) {
        FxEdgeDraft *edge = reading->edges->pdata[i];
        bool is_kept = edge->is_doubtful
                           ? is_message(lifelines, edge) && starts_on_lifeline(lifelines, edge)
                           : has_head(edge) || is_message(lifelines, edge);
        if (!is_kept) {
            g_ptr_array_remove_index(reading->edges, i);
            continue;
        }
        for (int end = 0; end < 2; end++) {
            edge->ends[end] = actor_at(lifelines, edge->tips[end]);
            if (edge->ends[end] < 0)
                edge->ends[end] = find_nearest(reading, edge, end);
        }
    }
    g_ptr_array_sort(reading->edges, highest_first);
    return true;
}

// The other sure edge that a line's end stops on, or NULL.
static const FxEdgeDraft *find_merge(const FxReading *reading, const FxEdgeDraft *edge, bool last)
{
    for (guint i = 0; i < reading->edges->len; i++) {
        const FxEdgeDraft *other = reading->edges->pdata[i];
        if (other != edge && !other->is_doubtful &&
            fx_line_distance(other->line, edge->tips[last]) < 1)
            return other;
    }
    return NULL;
}

static bool runs_along(const FxLine *line, const FxLine *outline)
{
    double middle = fx_line_length(line) / 2;
    return fx_line_distance(outline, fx_line_at(line, middle - 4)) < FX_JOINT &&
           fx_line_distance(outline, fx_line_at(line, middle + 4)) < FX_JOINT;
}

static bool joins_things(const FxReading *reading, FxEdgeDraft *edge)
{
    FxBox middle = fx_point_box(fx_line_at(edge->line, fx_line_length(edge->line) / 2));
    const FxEdgeDraft *merge =
        edge->ends[0] >= 0 && edge->ends[1] < 0 ? find_merge(reading, edge, true) : NULL;
    if (merge)
        edge->ends[1] = merge->ends[1];
    for (int i = 0; i < (int)reading->nodes->len; i++) // as the rules of a table do
        if (fx_box_gap(node_at(reading, i)->box, middle) < 2 &&
            runs_along(edge->line, node_at(reading, i)->outline))
            return false;
    bool has_words = false;
    for (int end = 0; end < 2; end++) {
        const FxNodeDraft *node = edge->ends[end] >= 0 ? node_at(reading, edge->ends[end]) : NULL;
        if (!node || node->body->len == 0 || fx_box_holds(fx_box_grow(node->box, 2), middle))
            return false;
        if (gap_to(node, edge->tips[end]) > MAX(fx_line_length(edge->line) / 2, 2 * FX_JOINT) &&
            !(merge && end))
            return false;
        has_words |= node->words->len > 0;
    }
    return has_words && edge->ends[0] != edge->ends[1];
}

static void point_forward(FxEdgeDraft *edge)
{
    if (edge->head[0] <= edge->head[1])
        return;
    FxEdgeDraft was = *edge;
    fx_line_reverse(edge->line);
    for (int end = 0; end < 2; end++) {
        edge->ends[end] = was.ends[!end];
        edge->tips[end] = was.tips[!end];
        edge->head[end] = was.head[!end];
    }
}

// The loose words that stand at an icon, or NULL.
static FxNodeDraft *find_caption(const FxReading *reading, const FxNodeDraft *icon)
{
    const double farthest = 24;
    FxNodeDraft *caption = NULL;
    double least = farthest;
    for (guint i = 0; i < reading->nodes->len; i++) {
        FxNodeDraft *node = node_at(reading, (int)i);
        FxPoint middle = fx_box_centre(node->box), centre = fx_box_centre(icon->box);
        double off_centre = fabs(middle.x - centre.x);
        bool is_beside = fabs(middle.y - centre.y) < icon->box.height / 4;
        double gap = fx_box_gap(node->box, icon->box) + off_centre / 8;
        if (node->body->len == 0 && !node->is_dropped && gap < least &&
            (off_centre < icon->box.width / 2 || is_beside)) {
            caption = node;
            least = gap;
        }
    }
    return caption;
}

static bool is_end(const FxReading *reading, int node)
{
    for (guint i = 0; i < 2 * reading->edges->len; i++)
        if (((FxEdgeDraft *)reading->edges->pdata[i / 2])->ends[i % 2] == node)
            return true;
    return false;
}

// The only node with words that a box holds, such as a logo, if no edge ends there; or NULL.
static FxNodeDraft *find_sole_content(const FxReading *reading, const FxNodeDraft *box)
{
    int content = -1, count = 0;
    for (int i = 0; i < (int)reading->nodes->len; i++) {
        const FxNodeDraft *node = node_at(reading, i);
        if (node->words->len > 0 && !node->is_dropped && fx_box_holds(box->box, whole_box(node))) {
            content = i;
            count++;
        }
    }
    return count == 1 && !is_end(reading, content) ? node_at(reading, content) : NULL;
}

// Names a node that has no words of its own.
static void adopt_caption(FxReading *reading, FxNodeDraft *icon)
{
    FxNodeDraft *caption = find_caption(reading, icon);
    caption = caption ? caption : find_sole_content(reading, icon);
    if (!caption)
        return;
    g_ptr_array_extend(icon->words, caption->words, NULL, NULL);
    caption->is_dropped = true;
    guint from, to;
    g_ptr_array_find(reading->nodes, caption, &from);
    g_ptr_array_find(reading->nodes, icon, &to);
    for (guint i = 0; i < 2 * reading->edges->len; i++) {
        int *end = &((FxEdgeDraft *)reading->edges->pdata[i / 2])->ends[i % 2];
        *end = *end == (int)from ? (int)to : *end;
    }
}

// A plain upright line that hangs from a node, and that arrows start or end on, is that node's
// lifeline, though the diagram is no sequence as a whole.
static bool serve_as_lifeline(FxReading *reading, const FxEdgeDraft *line)
{
    const double near = 4;
    FxBox box = fx_line_bounds(line->line);
    bool top_is_last = line->tips[1].y < line->tips[0].y;
    int actor = line->ends[top_is_last], met = 0;
    if (has_head(line) || box.width > near || actor < 0 ||
        (line->ends[!top_is_last] >= 0 && line->ends[!top_is_last] != actor))
        return false;
    for (guint i = 0; i < 2 * reading->edges->len; i++) {
        FxEdgeDraft *edge = reading->edges->pdata[i / 2];
        FxBox tip = fx_point_box(edge->tips[i % 2]);
        if (!has_head(edge) || fx_box_gap(box, tip) > near || edge->ends[i % 2] >= 0)
            continue;
        edge->ends[i % 2] = actor;
        met++;
    }
    return met > 1;
}

// The first node that an arrow which stops short of all would reach, if it went on a little.
static int find_ahead(const FxReading *reading, const FxEdgeDraft *edge, bool last)
{
    const double run_up = 6, farthest = 60, aim = 8;
    double length = fx_line_length(edge->line);
    FxPoint tip = edge->tips[last], inner = fx_line_at(edge->line, last ? length - run_up : run_up);
    double back = fmax(fx_distance(inner, tip), 1e-9), least = MIN(farthest, length / 2);
    int ahead = FX_LOOSE_END;
    for (int i = 0; i < (int)reading->nodes->len; i++) {
        const FxNodeDraft *node = node_at(reading, i);
        double away = fx_box_gap(whole_box(node), fx_point_box(tip));
        if (node->is_dropped || node->body->len == 0 || away == 0 || away >= least)
            continue;
        FxPoint reached = fx_point_mix(inner, tip, 1 + (away + aim) / back);
        if (fx_box_gap(whole_box(node), fx_point_box(reached)) < MAX(aim, away / 2) &&
            !holds_other_nodes(reading, node)) {
            ahead = i;
            least = away;
        }
    }
    return ahead;
}

// A loose end goes where the edge that it stops on goes, or else to what it points at.
static void tie_loose_ends(const FxReading *reading, FxEdgeDraft *edge)
{
    for (int end = 0; end < 2; end++) {
        if (edge->ends[end] >= 0)
            continue;
        const FxEdgeDraft *merge = find_merge(reading, edge, end);
        if (merge)
            edge->ends[end] = merge->ends[end];
        else if (has_head(edge))
            edge->ends[end] = find_ahead(reading, edge, end);
    }
}

// People draw the rules that part a diagram with the same tool as its edges.
static bool is_divider(const FxEdgeDraft *edge)
{
    return !has_head(edge) && edge->ends[0] < 0 && edge->ends[1] < 0 && !edge->is_animated &&
           !edge->is_asked_for;
}

static void join_graph(FxReading *reading)
{
    for (guint i = 0; i < reading->edges->len; i++) {
        FxEdgeDraft *edge = reading->edges->pdata[i];
        match_named_ends(reading, edge);
        for (int end = 0; end < 2; end++)
            if (edge->ends[end] < 0)
                edge->ends[end] = find_nearest(reading, edge, end);
        point_forward(edge);
    }
    for (guint i = reading->edges->len; i-- > 0;) {
        FxEdgeDraft *edge = reading->edges->pdata[i];
        if (edge->is_doubtful ? !joins_things(reading, edge) : serve_as_lifeline(reading, edge))
            g_ptr_array_remove_index(reading->edges, i);
    }
    for (guint i = reading->edges->len; i-- > 0;) {
        tie_loose_ends(reading, reading->edges->pdata[i]);
        if (is_divider(reading->edges->pdata[i]))
            g_ptr_array_remove_index(reading->edges, i);
    }
    for (guint i = 0; i < 2 * reading->edges->len; i++) {
        int end = ((FxEdgeDraft *)reading->edges->pdata[i / 2])->ends[i % 2];
        if (end >= 0 && node_at(reading, end)->words->len == 0)
            adopt_caption(reading, node_at(reading, end));
    }
}

void fx_reading_join_ends(FxReading *reading)
{
    reading->is_sequence = read_sequence(reading);
    if (!reading->is_sequence)
        join_graph(reading);
    for (guint i = 0; reading->is_sequence && i < reading->edges->len; i++)
        point_forward(reading->edges->pdata[i]);
}
