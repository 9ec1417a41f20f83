// Reads draw.io's markup. Newer files group each cell's shapes, and many hold the whole model.
#include "diagram/reading.h"

#include <gio/gio.h>
#include <string.h>

enum { MAX_MODEL_BYTES = 32 << 20 };

// A page may be URL-encoded, deflated and then put in base64. Returns NULL if it is damaged.
static char *unpack_page(const char *text)
{
    gsize size;
    guchar *deflated = g_base64_decode(text, &size);
    g_autoptr(GInputStream) source = g_memory_input_stream_new_from_data(deflated, (gssize)size, g_free);
    g_autoptr(GZlibDecompressor) inflater = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_RAW);
    g_autoptr(GInputStream) stream = g_converter_input_stream_new(source, G_CONVERTER(inflater));
    g_autofree char *encoded = g_malloc(MAX_MODEL_BYTES + 1);
    g_input_stream_read_all(stream, encoded, MAX_MODEL_BYTES, &size, NULL, NULL);
    encoded[size] = '\0';
    return g_uri_unescape_string(encoded, NULL);
}

typedef struct {
    GPtrArray *documents;
    GHashTable *cells; // each mxCell by its id
} Model;

static void clear_model(Model *model)
{
    g_hash_table_unref(model->cells);
    g_ptr_array_unref(model->documents);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, clear_model)

// Returns the root, or NULL. draw.io writes no declarations, which could define entities.
static xmlNode *parse(Model *model, const char *text)
{
    if (!text || strstr(text, "<!"))
        return NULL;
    xmlDoc *document = xmlReadMemory(text, (int)strlen(text), NULL, "UTF-8",
                                     XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    g_ptr_array_add(model->documents, document);
    return xmlDocGetRootElement(document);
}

static const char *id_of(const xmlNode *cell)
{
    return fx_xml_get(cell, "id") ? fx_xml_get(cell, "id") : fx_xml_get(cell->parent, "id");
}

// Pages may use the same ids, so the one that was drawn is the one with most of the drawing's.
static void read_model(Model *model, const FxReading *reading, const char *content)
{
    enum { MOST_PAGES = 64 };
    xmlNode *best = NULL, *file = parse(model, content);
    int most = 0, pages = 0;
    FX_EACH_CHILD (diagram, file) {
        g_autofree char *packed = fx_xml_text(diagram);
        g_autofree char *text = xmlFirstElementChild(diagram) || ++pages > MOST_PAGES ? NULL : unpack_page(packed);
        xmlNode *page = text ? parse(model, text) : diagram;
        int drawn = 0;
        FX_EACH_ELEMENT (cell, page)
            if (fx_xml_is(cell, "mxCell") && id_of(cell))
                drawn += g_hash_table_contains(reading->shapes->by_id, id_of(cell)) ? 2 : -1;
        best = drawn > most ? page : best;
        most = MAX(most, drawn);
    }
    FX_EACH_ELEMENT (cell, best)
        if (fx_xml_is(cell, "mxCell") && id_of(cell))
            g_hash_table_insert(model->cells, (char *)id_of(cell), cell);
}

static bool is_connector(const FxShape *shape)
{
    return fx_xml_is(shape->element, "path") && g_strcmp0(fx_xml_get(shape->element, "pointer-events"), "stroke") == 0 &&
           (!fx_shape_is_outline(shape) || shape->runs->len == 1);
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

static bool is_edge_cell(const FxReading *reading, const Model *model, const xmlNode *group)
{
    const xmlNode *cell = g_hash_table_lookup(model->cells, fx_xml_get(group, "data-cell-id"));
    if (cell)
        return g_strcmp0(fx_xml_get(cell, "edge"), "1") == 0;
    FxSpan span = own_shapes(reading, group);
    return span.first < span.end && fx_shape_is_line(*span.first) && is_connector(*span.first);
}

static void read_cells(FxReading *reading, const Model *model)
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
        FxEdgeDraft *edge = fx_reading_add_edge(reading, own, id);
        reading->lineless_edges += !edge && own.first < own.end;
        fx_reading_add_label(reading, fx_shapes_within(reading->shapes, group));
        const xmlNode *cell = g_hash_table_lookup(model->cells, id);
        if (edge && cell) {
            edge->ends[0] = fx_reading_find_node(reading, fx_xml_get(cell, "source"));
            edge->ends[1] = fx_reading_find_node(reading, fx_xml_get(cell, "target"));
        }
    }
}

bool fx_read_drawio(FxReading *reading)
{
    xmlNode *root = fx_reading_root(reading);
    bool has_cells = false, has_pointer_events = false;
    FX_EACH_ELEMENT (element, root) {
        has_cells |= fx_xml_get(element, "data-cell-id") != NULL;
        has_pointer_events |= fx_xml_get(element, "pointer-events") && fx_xml_get(element, "stroke-miterlimit");
    }
    if (!has_cells && !has_pointer_events)
        return false;
    g_auto(Model) model = {.documents = g_ptr_array_new_with_free_func((GDestroyNotify)xmlFreeDoc),
                           .cells = g_hash_table_new(g_str_hash, g_str_equal)};
    if (has_cells) {
        read_model(&model, reading, fx_xml_get(root, "content"));
        read_cells(reading, &model);
    }
    fx_reading_find_edges(reading, is_connector);
    return true;
}
