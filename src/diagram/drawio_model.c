#include "diagram/drawio_model.h"

#include "base/limits.h"

#include <gio/gio.h>
#include <string.h>

typedef struct {
    FxBox source, target;
    bool is_block_arrow;
} Edge;

struct FxModel {
    GPtrArray *documents;
    GHashTable *cells;  // of the page that is drawn, by their ids
    size_t spare_bytes; // that pages may still unpack to
    GArray *edges;      // Edge
};

enum { MAX_MODEL_BYTES = 32 << 20 };

// A page may be URL-encoded, deflated and then put in base64. Returns NULL if it is damaged.
static char *unpack_page(const char *text, FxModel *model)
{
    gsize size;
    guchar *deflated = g_base64_decode(text, &size);
    g_autoptr(GInputStream) source =
        g_memory_input_stream_new_from_data(deflated, (gssize)size, g_free);
    g_autoptr(GZlibDecompressor) inflater = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_RAW);
    g_autoptr(GInputStream) stream = g_converter_input_stream_new(source, G_CONVERTER(inflater));
    g_autofree char *encoded = g_malloc(model->spare_bytes + 1);
    g_input_stream_read_all(stream, encoded, model->spare_bytes, &size, NULL, NULL);
    encoded[size] = '\0';
    model->spare_bytes -= size;
    return g_uri_unescape_string(encoded, NULL);
}

// Returns the root, or NULL. draw.io writes no declarations, which could define entities.
static xmlNode *parse(FxModel *model, const char *text)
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

bool fx_cell_is_edge(const xmlNode *cell)
{
    return g_strcmp0(fx_xml_get(cell, "edge"), "1") == 0;
}

bool fx_cell_is_block_arrow(const xmlNode *cell)
{
    const char *style = fx_xml_get(cell, "style");
    return style && (strstr(style, "shape=flexArrow") || strstr(style, "shape=arrow")) &&
           (fx_xml_get(cell, "source") || fx_xml_get(cell, "target"));
}

const xmlNode *fx_model_cell(const FxModel *model, const char *id)
{
    return id ? g_hash_table_lookup(model->cells, id) : NULL;
}

static void index_cells(FxModel *model, xmlNode *page)
{
    g_hash_table_remove_all(model->cells);
    FX_EACH_ELEMENT (cell, page)
        if (fx_xml_is(cell, "mxCell") && id_of(cell))
            g_hash_table_insert(model->cells, (char *)id_of(cell), cell);
}

static double number(const xmlNode *element, const char *name)
{
    const char *text = element ? fx_xml_get(element, name) : NULL;
    return text ? g_ascii_strtod(text, NULL) : 0;
}

static xmlNode *geometry_of(const xmlNode *cell)
{
    return xmlFirstElementChild((xmlNode *)cell);
}

// Where `part`, a cell's geometry or one of its points, lies on the page.
static FxBox locate(const FxModel *model, const xmlNode *cell, const xmlNode *part)
{
    FxBox box = {number(part, "x"), number(part, "y"), number(part, "width"),
                 number(part, "height")};
    for (int depth = 0; cell && depth < FX_MAX_DEPTH; depth++) {
        cell = fx_model_cell(model, fx_xml_get(cell, "parent"));
        box.x += cell ? number(geometry_of(cell), "x") : 0;
        box.y += cell ? number(geometry_of(cell), "y") : 0;
    }
    return box;
}

// Each shape that has the size of a vertex votes for the shift that would lay the one on the other.
// Returns how many votes won.
static int find_shift(const FxModel *model, xmlNode *page, const FxShapes *shapes, FxPoint *shift)
{
    enum { MOST_VERTICES = 64, MOST_VOTES = 2048 };
    g_autoptr(FxLine) votes = fx_line_create();
    int vertices = 0, most = 0;
    FX_EACH_ELEMENT (cell, page) {
        if (!fx_xml_get(cell, "vertex") || ++vertices > MOST_VERTICES)
            continue;
        FxBox own = locate(model, cell, geometry_of(cell));
        FX_EACH_SHAPE (shape, shapes->all) {
            FxBox box = (*shape)->box;
            if (fabs(box.width - own.width) < 0.6 && fabs(box.height - own.height) < 0.6 &&
                votes->len < MOST_VOTES)
                g_array_append_vals(votes, &(FxPoint){box.x - own.x, box.y - own.y}, 1);
        }
    }
    for (guint i = 0; i < votes->len; i++) {
        int alike = 0;
        for (guint k = i; k < votes->len; k++)
            alike += fx_distance(fx_line_points(votes)[i], fx_line_points(votes)[k]) < 1.5;
        *shift = alike > most ? fx_line_points(votes)[i] : *shift;
        most = MAX(most, alike);
    }
    return most;
}

// `end` is "source" or "target".
static FxBox find_terminal(const FxModel *model, const xmlNode *edge, const char *end,
                           FxPoint shift)
{
    const xmlNode *cell = fx_model_cell(model, fx_xml_get(edge, end));
    FxBox box = cell ? locate(model, cell, geometry_of(cell)) : (FxBox){0};
    FX_EACH_CHILD (point, cell ? NULL : geometry_of(edge))
        if (fx_xml_get(point, "as") && g_str_has_prefix(fx_xml_get(point, "as"), end))
            box = locate(model, edge, point);
    box.x += shift.x;
    box.y += shift.y;
    return box;
}

// Pages may use the same ids, so those that the drawing lacks count against a page.
static int count_drawn(xmlNode *page, const FxShapes *shapes)
{
    int drawn = 0;
    FX_EACH_ELEMENT (cell, page)
        if (fx_xml_is(cell, "mxCell") && id_of(cell))
            drawn += g_hash_table_contains(shapes->by_id, id_of(cell)) ? 2 : -1;
    return drawn;
}

FxModel *fx_model_read(const FxShapes *shapes)
{
    enum { MOST_PAGES = 64 };
    FxModel *model = g_new(FxModel, 1);
    *model = (FxModel){.spare_bytes = MAX_MODEL_BYTES,
                       .documents = g_ptr_array_new_with_free_func((GDestroyNotify)xmlFreeDoc),
                       .cells = g_hash_table_new(g_str_hash, g_str_equal),
                       .edges = g_array_new(FALSE, FALSE, sizeof(Edge))};
    xmlNode *best = NULL,
            *file = parse(model, fx_xml_get(xmlDocGetRootElement(shapes->document), "content"));
    FxPoint shift = {0};
    int most = 0, pages = 0;
    FX_EACH_CHILD (diagram, file) {
        if (++pages > MOST_PAGES)
            break;
        g_autofree char *packed = fx_xml_text(diagram);
        g_autofree char *text = xmlFirstElementChild(diagram) ? NULL : unpack_page(packed, model);
        xmlNode *page = text ? parse(model, text) : diagram;
        index_cells(model, page);
        FxPoint own = {0};
        int likeness = find_shift(model, page, shapes, &own) + MAX(count_drawn(page, shapes), 0);
        if (likeness > most) {
            best = page;
            shift = own;
            most = likeness;
        }
    }
    index_cells(model, best);
    FX_EACH_ELEMENT (cell, best) {
        if (!fx_cell_is_edge(cell) || model->edges->len == FX_MAX_EDGES)
            continue;
        Edge edge = {.source = find_terminal(model, cell, "source", shift),
                     .target = find_terminal(model, cell, "target", shift),
                     .is_block_arrow = fx_cell_is_block_arrow(cell)};
        g_array_append_val(model->edges, edge);
    }
    return model;
}

void fx_model_destroy(FxModel *model)
{
    g_array_unref(model->edges);
    g_hash_table_unref(model->cells);
    g_ptr_array_unref(model->documents);
    g_free(model);
}

bool fx_model_has_edge(const FxModel *model, bool is_block_arrow, FxPoint start, FxPoint end)
{
    const double head_and_spacing = 20;
    FxBox both = fx_box_union(fx_point_box(start), fx_point_box(end));
    for (guint i = 0; i < model->edges->len; i++) {
        const Edge *edge = &g_array_index(model->edges, Edge, i);
        // What lies within one cell is a lid, a fold or a rule of its own.
        bool is_own = fx_box_holds(fx_box_grow(edge->source, 2), both) ||
                      fx_box_holds(fx_box_grow(edge->target, 2), both);
        if (edge->is_block_arrow == is_block_arrow && !is_own &&
            fx_box_gap(edge->source, fx_point_box(start)) < head_and_spacing &&
            fx_box_gap(edge->target, fx_point_box(end)) < head_and_spacing)
            return true;
    }
    return false;
}
