#include "diagram/restyle.h"

#include "drawing/css/number.h"

typedef struct {
    xmlDoc *document;
    GPtrArray *elements; // by their ordinals
} Copy;

static void clear_copy(Copy *copy)
{
    xmlFreeDoc(copy->document);
    g_ptr_array_unref(copy->elements);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Copy, clear_copy)

// It reaches past the view box, which may not have the shape of the drawing.
static void lay_paper(xmlNode *root, FxColor paper)
{
    xmlNode *sheet = fx_xml_add(root, "rect");
    g_autofree char *style = g_strdup_printf(
        "fill: rgb(%d, %d, %d) !important; fill-opacity: %.3f !important; stroke: none !important",
        paper.r, paper.g, paper.b, paper.a / 255.0);
    double view[2] = {0};
    fx_css_numbers(fx_xml_get(root, "viewBox"), view, 2);
    g_autofree char *corner = g_strdup_printf("translate(%f %f)", view[0], view[1]);
    const char *const attributes[][2] = {{"transform", corner},
                                         {"x", "-100%"},
                                         {"y", "-100%"},
                                         {"width", "300%"},
                                         {"height", "300%"}};
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++)
        fx_xml_set(sheet, attributes[i][0], attributes[i][1]);
    fx_xml_set(sheet, "style", style);
    xmlAddPrevSibling(root->children, sheet);
}

static Copy copy_document(const FxDiagram *diagram, FxColor paper)
{
    Copy copy = {.document = xmlCopyDoc(diagram->shapes->document, true),
                 .elements = g_ptr_array_new()};
    FX_EACH_ELEMENT (element, xmlDocGetRootElement(copy.document))
        g_ptr_array_add(copy.elements, element);
    if (paper.a > 0)
        lay_paper(xmlDocGetRootElement(copy.document), paper);
    return copy;
}

static xmlNode *twin_of(const Copy *copy, const xmlNode *element)
{
    return copy->elements->pdata[fx_element_ordinal(element)];
}

static const FxEdgeLook *look_at(const FxDiagram *diagram, guint edge)
{
    return &g_array_index(diagram->looks, FxEdgeLook, edge);
}

// A marker does not inherit from its line, and so stays.
static void hide_lines(const Copy *copy, const FxDiagram *diagram, const bool *replaced)
{
    for (guint i = 0; i < diagram->looks->len; i++)
        FX_EACH_SHAPE (shaft, replaced[i] && !look_at(diagram, i)->is_area
                                  ? fx_span_of(look_at(diagram, i)->shafts)
                                  : (FxSpan){0})
            fx_xml_set_style(twin_of(copy, (*shaft)->element), "stroke-opacity", "0 !important");
}

FxDrawing *fx_diagram_hide_edges(const FxDiagram *diagram, FxColor paper, const bool *replaced,
                                 GError **error)
{
    g_auto(Copy) copy = copy_document(diagram, paper);
    hide_lines(&copy, diagram, replaced);
    return fx_drawing_derive(diagram->shapes->drawing, copy.document, error);
}

static void add_band(const Copy *copy, const FxShape *shaft, bool is_area, double reach)
{
    xmlNode *line = twin_of(copy, shaft->element);
    xmlNode *band = (is_area ? xmlAddNextSibling
                             : xmlAddPrevSibling)(line, xmlDocCopyNode(line, copy->document, 2));
    g_autofree char *style = g_strdup_printf(
        "stroke: #f0f !important; stroke-width: %.3fpx !important; stroke-opacity: 1 !important;"
        "stroke-dasharray: none !important; stroke-linejoin: round !important;"
        "stroke-linecap: round !important; fill: %s !important; filter: none !important;"
        "fill-opacity: 1 !important; marker: none !important; vector-effect: none !important",
        2 * reach / fmax(shaft->scale, 1e-6), is_area ? "#f0f" : "none");
    fx_xml_set(band, "style", style);
    fx_xml_set(band, "id", NULL); // which a shadow may refer to
}

// Draws the element again over all else, within bare copies of the groups that hold it.
static void repeat_on_top(const Copy *copy, const xmlNode *original)
{
    xmlNode *root = xmlDocGetRootElement(copy->document), *element = twin_of(copy, original);
    xmlNode *repeat = xmlDocCopyNode(element, copy->document, 1);
    for (xmlNode *group = element->parent; group != root; group = group->parent) {
        xmlNode *holder = xmlDocCopyNode(group, copy->document, 2);
        xmlAddChild(holder, repeat);
        repeat = holder;
    }
    xmlAddChild(root, repeat);
}

FxDrawing *fx_diagram_key_edges(const FxDiagram *diagram, FxColor paper, const double *reaches,
                                GError **error)
{
    g_auto(Copy) copy = copy_document(diagram, paper);
    int last_band = -1;
    for (guint i = 0; i < diagram->looks->len; i++) {
        FX_EACH_SHAPE (shaft,
                       reaches[i] > 0 ? fx_span_of(look_at(diagram, i)->shafts) : (FxSpan){0}) {
            add_band(&copy, *shaft, look_at(diagram, i)->is_area, reaches[i] + 1.5 * diagram->unit);
            last_band = MAX(last_band, (*shaft)->index);
        }
    }
    // The lines themselves go, or a pulse would pass under its own line.
    g_autofree bool *hidden = g_new(bool, diagram->looks->len + 1);
    for (guint i = 0; i < diagram->looks->len; i++)
        hidden[i] = reaches[i] > 0;
    hide_lines(&copy, diagram, hidden);

    for (guint i = 0; i < diagram->looks->len; i++)
        FX_EACH_SHAPE (head, fx_span_of(look_at(diagram, i)->heads))
            if ((*head)->index < last_band)
                repeat_on_top(&copy, (*head)->element);
    FX_EACH_SHAPE (label, fx_span_of(diagram->labels)) {
        if ((*label)->backing && (*label)->index < last_band)
            repeat_on_top(&copy, (*label)->backing);
        if ((*label)->index < last_band)
            repeat_on_top(&copy, (*label)->element);
    }
    return fx_drawing_derive(diagram->shapes->drawing, copy.document, error);
}
