// Reads Mermaid's markup, from version 8 on.
#include "diagram/reading.h"

#include <string.h>

static bool has_any_class(const xmlNode *element, const char *list)
{
    const char *classes = fx_xml_get(element, "class");
    g_auto(GStrv) own = g_strsplit_set(classes ? classes : "", " \t\n", -1);
    for (GStrv name = own; *name; name++)
        if (**name && fx_xml_list_has(list, *name))
            return true;
    return false;
}

// The id in the diagram's source, where the markup has one like "my-svg-flowchart-A-12".
static char *source_id(const xmlNode *element, const char *pattern)
{
    const char *id = fx_xml_get(element, "data-id");
    id = id ? id : fx_xml_get(element, "id");
    g_auto(GStrv) parts = g_regex_split_simple(pattern, id ? id : "", 0, 0);
    return g_strdup(g_strv_length(parts) > 1 ? parts[1] : id);
}

static bool starts_with(xmlNode *group, const char *class)
{
    return xmlFirstElementChild(group) && fx_xml_has_class(xmlFirstElementChild(group), class);
}

static bool is_node(xmlNode *element)
{
    return fx_xml_is(element, "g") &&
           (has_any_class(element,
                          "node cluster statediagram-cluster actor-man actor-top actor-bottom "
                          "architecture-service architecture-group mindmap-node classGroup") ||
            starts_with(element, "entityBox"));
}

static bool is_edge(const xmlNode *element)
{
    if (!fx_xml_is(element, "g path line"))
        return false;
    return has_any_class(element,
                         "edgePath edge relation transition relationshipLine flowchart-link "
                         "messageLine0 messageLine1 message c4-relation arrow") ||
           fx_xml_has_class(element->parent, "edgePaths");
}

// Version 11 draws a loop as three paths, one after the other.
static FxSpan edge_span(const FxReading *reading, xmlNode *element, const char *id)
{
    FxSpan span = fx_shapes_within(reading->shapes, element);
    xmlNode *middle = xmlNextElementSibling(element),
            *last = middle ? xmlNextElementSibling(middle) : NULL;
    if (id && g_str_has_suffix(id, "cyclic-special-1") && last && span.first < span.end)
        span.end = MAX(span.end, fx_shapes_within(reading->shapes, last).end);
    return span;
}

static void read_edge(FxReading *reading, xmlNode *element)
{
    g_autofree char *id = source_id(element, "^(.*)$");
    if (fx_xml_has_class(element, "note-edge") || (id && strstr(id, "edgeNote"))) {
        fx_reading_add_label(reading, fx_shapes_within(reading->shapes, element));
        return;
    }
    FxEdgeDraft *edge = fx_reading_add_edge(reading, edge_span(reading, element, id), id);
    g_autofree char *ends = source_id(element, "^(?:.*?-)?(?:L|id)[-_](.*?)(?:[-_]\\d+)?$");
    fx_reading_name_ends(reading, edge, "", ends, "-");
    fx_reading_name_ends(reading, edge, "", ends, "_");
}

static bool is_mermaids(xmlNode *root)
{
    const char *id = fx_xml_get(root, "id");
    if (fx_xml_get(root, "aria-roledescription") || (id && strstr(id, "mermaid")))
        return true;
    FX_EACH_ELEMENT (element, root)
        if (has_any_class(element, "edgePaths messageLine0"))
            return true;
    return false;
}

bool fx_read_mermaid(FxReading *reading)
{
    xmlNode *root = fx_reading_root(reading);
    if (!is_mermaids(root))
        return false;
    FX_EACH_ELEMENT (element, root)
        if (has_any_class(element, "edgeLabel edgeTerminals messageText sequenceNumber"))
            fx_reading_add_label(reading, fx_shapes_within(reading->shapes, element));
    FX_EACH_ELEMENT (element, root) {
        if (!is_node(element) || starts_with(element, "root"))
            continue;
        g_autofree char *id =
            source_id(element, "(?:^|-)(?:flowchart|state|classId|classid|entity)-(.*)-\\d+$");
        fx_reading_add_node(reading, fx_shapes_within(reading->shapes, element), id);
    }
    FX_EACH_ELEMENT (element, root)
        if (is_edge(element))
            read_edge(reading, element);
    fx_reading_find_edges(reading, NULL, NULL);
    return true;
}
