// Reads draw.io's markup. Newer files group each cell's shapes, and many hold the whole model.
#include "diagram/drawio_model.h"
#include "diagram/reading.h"

#include <string.h>

// Some exports do not mark their edges, and only the model knows them.
static bool is_connector(const FxShape *line, const void *model)
{
    const char *events = fx_xml_get(line->element, "pointer-events");
    if (!fx_xml_is(line->element, "path") || !events ||
        (line->runs->len > 1 && fx_shape_is_outline(line)))
        return false;
    return g_str_equal(events, "stroke") ||
           (g_str_equal(events, "none") &&
            fx_model_has_edge(model, false, fx_shape_end(line, false), fx_shape_end(line, true)));
}

// A cell's group also holds those of its children, after its own shapes.
static FxSpan own_shapes(const FxReading *reading, const xmlNode *group)
{
    FxSpan span = fx_shapes_within(reading->shapes, group);
    FX_EACH_CHILD (child, group) {
        FxSpan inner = fx_shapes_within(reading->shapes, child);
        if (fx_xml_get(child, "data-cell-id") && inner.first < inner.end)
            span.end = MIN(span.end, inner.first);
    }
    return span;
}

static bool is_edge_cell(const FxReading *reading, const FxModel *model, const xmlNode *group)
{
    const xmlNode *cell = fx_model_cell(model, fx_xml_get(group, "data-cell-id"));
    if (cell)
        return fx_cell_is_edge(cell);
    FxSpan span = own_shapes(reading, group);
    return span.first < span.end && fx_shape_is_line(*span.first) &&
           is_connector(*span.first, model);
}

// `end` is "source" or "target". A table's row has no words of its own, and stands for the table.
static int find_terminal(const FxReading *reading, const FxModel *model, const xmlNode *edge,
                         const char *end)
{
    const char *id = fx_xml_get(edge, end);
    const xmlNode *cell = fx_model_cell(model, id);
    const char *style = fx_xml_get(cell, "style");
    bool is_row = style && strstr(style, "shape=tableRow");
    return fx_reading_find_node(reading, is_row ? fx_xml_get(cell, "parent") : id);
}

static void read_cells(FxReading *reading, const FxModel *model)
{
    g_autoptr(GPtrArray) edge_groups = g_ptr_array_new();
    xmlNode *root = fx_reading_root(reading);
    for (xmlNode *group = root; group;) {
        const char *id = fx_xml_get(group, "data-cell-id");
        bool is_edge = id && is_edge_cell(reading, model, group);
        if (is_edge)
            g_ptr_array_add(edge_groups, group);
        else if (id)
            fx_reading_add_node(reading, own_shapes(reading, group), id);
        group = is_edge ? fx_xml_next_outside(group, root) : fx_xml_next(group, root);
    }
    for (guint i = 0; i < edge_groups->len; i++) {
        const xmlNode *group = edge_groups->pdata[i];
        const char *id = fx_xml_get(group, "data-cell-id");
        FxSpan own = own_shapes(reading, group);
        const xmlNode *cell = fx_model_cell(model, id);
        FxEdgeDraft *edge = NULL;
        if (cell && fx_cell_is_block_arrow(cell) && own.first < own.end)
            edge = fx_reading_add_block_arrow(reading, own.first, id);
        else
            edge = fx_reading_add_edge(reading, own, id);
        reading->lineless_edges += !edge && own.first < own.end;
        fx_reading_add_label(reading, fx_shapes_within(reading->shapes, group));
        if (edge && cell) {
            edge->ends[0] = find_terminal(reading, model, cell, "source");
            edge->ends[1] = find_terminal(reading, model, cell, "target");
        }
    }
}

static void find_block_arrows(FxReading *reading, const FxModel *model)
{
    FX_EACH_SHAPE (shape, reading->shapes->all) {
        bool has_two_heads;
        g_autoptr(FxLine) line = fx_reading_is_free(reading, *shape)
                                     ? fx_shape_trace_block_arrow(*shape, &has_two_heads)
                                     : NULL;
        if (!line)
            continue;
        FxPoint tail = fx_line_end(line, false), tip = fx_line_end(line, true);
        if (fx_model_has_edge(model, true, tail, tip) || fx_model_has_edge(model, true, tip, tail))
            fx_reading_take_labels(reading, fx_reading_add_block_arrow(reading, shape, NULL),
                                   shape);
    }
}

// Older versions draw a shadow as a faint copy of a shape, just before it.
static void set_shadows_aside(FxReading *reading)
{
    FxSpan all = reading->shapes->all;
    FX_EACH_SHAPE (shape, all) {
        const xmlNode *element = (*shape)->element;
        const char *outline = fx_xml_get(element, "d");
        if (shape + 1 < all.end && outline && fx_xml_get(element, "opacity") &&
            fx_xml_get(element, "transform") &&
            g_strcmp0(outline, fx_xml_get(shape[1]->element, "d")) == 0)
            reading->is_taken[(*shape)->index] = true;
    }
}

bool fx_read_drawio(FxReading *reading)
{
    xmlNode *root = fx_reading_root(reading);
    bool has_cells = false, has_pointer_events = false;
    FX_EACH_ELEMENT (element, root) {
        has_cells |= fx_xml_get(element, "data-cell-id") != NULL;
        has_pointer_events |=
            fx_xml_get(element, "pointer-events") && fx_xml_get(element, "stroke-miterlimit");
    }
    if (!has_cells && !has_pointer_events)
        return false;
    g_autoptr(FxModel) model = fx_model_read(reading->shapes);
    set_shadows_aside(reading);
    read_cells(reading, model);
    find_block_arrows(reading, model);
    fx_reading_find_edges(reading, is_connector, model);
    return true;
}
