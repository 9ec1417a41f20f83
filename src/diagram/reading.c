#include "diagram/reading.h"

#include <string.h>

static void destroy_node(gpointer data)
{
    FxNodeDraft *node = data;
    g_ptr_array_unref(node->body);
    g_ptr_array_unref(node->words);
    g_array_unref(node->outline);
    g_free(node->id);
    g_free(node);
}

static void destroy_edge(gpointer data)
{
    FxEdgeDraft *edge = data;
    g_ptr_array_unref(edge->shafts);
    g_ptr_array_unref(edge->heads);
    g_array_unref(edge->line);
    g_free(edge->id);
    g_free(edge);
}

FxReading fx_reading_create(const FxShapes *shapes)
{
    return (FxReading){.shapes = shapes,
                       .is_taken = g_new0(bool, shapes->owned->len + 1),
                       .nodes = g_ptr_array_new_with_free_func(destroy_node),
                       .edges = g_ptr_array_new_with_free_func(destroy_edge),
                       .labels = g_ptr_array_sized_new(1),
                       .node_by_id = g_hash_table_new(g_str_hash, g_str_equal),
                       .slack = 14};
}

void fx_reading_clear(FxReading *reading)
{
    g_free(reading->is_taken);
    g_hash_table_unref(reading->node_by_id);
    g_ptr_array_unref(reading->nodes);
    g_ptr_array_unref(reading->edges);
    g_ptr_array_unref(reading->labels);
}

static void outline_node(FxNodeDraft *node)
{
    const GPtrArray *shapes = node->body->len ? node->body : node->words;
    node->box = fx_span_box(fx_span_of(shapes));
    g_autoptr(FxLine) points = node->body->len ? fx_line_create() : fx_line_round_box(node->box);
    FX_EACH_SHAPE (shape, fx_span_of(node->body))
        for (guint i = 0; i < (*shape)->runs->len; i++)
            fx_line_append(points, (*shape)->runs->pdata[i]);
    g_clear_pointer(&node->outline, g_array_unref);
    node->outline = fx_line_hull(points);
}

void fx_reading_extend_node(FxReading *reading, FxNodeDraft *node, FxSpan span)
{
    guint body = node->body->len;
    FX_EACH_SHAPE (shape, span) {
        if (fx_reading_is_free(reading, *shape))
            g_ptr_array_add((*shape)->words ? node->words : node->body, *shape);
        reading->is_taken[(*shape)->index] = true;
    }
    if (body == 0 || node->body->len > body)
        outline_node(node);
}

FxNodeDraft *fx_reading_add_node(FxReading *reading, FxSpan span, const char *id)
{
    while (span.first < span.end && !fx_reading_is_free(reading, *span.first))
        span.first++;
    if (span.first == span.end)
        return NULL;
    FxNodeDraft *node = g_new0(FxNodeDraft, 1);
    *node = (FxNodeDraft){.body = g_ptr_array_sized_new(1), .words = g_ptr_array_sized_new(1)};
    fx_reading_extend_node(reading, node, span);
    g_ptr_array_add(reading->nodes, node);
    if (id && *id && !g_hash_table_contains(reading->node_by_id, id)) {
        node->id = g_strdup(id);
        g_hash_table_insert(reading->node_by_id, node->id, GINT_TO_POINTER(reading->nodes->len));
    }
    return node;
}

void fx_reading_add_label(FxReading *reading, FxSpan span)
{
    FX_EACH_SHAPE (shape, span) {
        if (fx_reading_is_free(reading, *shape))
            g_ptr_array_add(reading->labels, *shape);
        reading->is_taken[(*shape)->index] = true;
    }
}

int fx_reading_find_node(const FxReading *reading, const char *id)
{
    return id ? GPOINTER_TO_INT(g_hash_table_lookup(reading->node_by_id, id)) - 1 : FX_LOOSE_END;
}

// A port may follow the id, after a colon.
static int find_end(const FxReading *reading, const char *prefix, const char *name, size_t length)
{
    g_autofree char *id = g_strdup_printf("%s%.*s", prefix, (int)length, name);
    for (int ports = 0; ports < 2 && fx_reading_find_node(reading, id) < 0 && strchr(id, ':');
         ports++)
        *strrchr(id, ':') = '\0';
    return fx_reading_find_node(reading, id);
}

void fx_reading_name_ends(const FxReading *reading, FxEdgeDraft *edge, const char *prefix,
                          const char *names, const char *separator)
{
    enum { LONGEST = 1024 };
    if (!edge || !names || strlen(names) > LONGEST)
        return;
    for (const char *at = strstr(names, separator); at; at = strstr(at + 1, separator)) {
        const char *second = at + strlen(separator);
        int from = find_end(reading, prefix, names, at - names);
        int to = find_end(reading, prefix, second, strlen(second));
        if (from >= 0 && to >= 0) {
            edge->ends[0] = from;
            edge->ends[1] = to;
            return;
        }
    }
}
