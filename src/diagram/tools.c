// Reads the markup of Graphviz, D2, PlantUML and Excalidraw.
#include "diagram/reading.h"

#include <string.h>

static char *title_of(const xmlNode *group)
{
    xmlNode *title = xmlFirstElementChild((xmlNode *)group);
    return fx_xml_is(title, "title") ? fx_xml_text(title) : NULL;
}

bool fx_read_graphviz(FxReading *reading)
{
    xmlNode *graph = NULL;
    FX_EACH_ELEMENT (element, fx_reading_root(reading))
        if (!graph && fx_xml_is(element, "g") && fx_xml_has_class(element, "graph"))
            graph = element;
    if (!graph)
        return false;
    FX_EACH_ELEMENT (group, graph) {
        g_autofree char *title = title_of(group);
        if (fx_xml_has_class(group, "node") || fx_xml_has_class(group, "cluster"))
            fx_reading_add_node(reading, fx_shapes_within(reading->shapes, group), title);
    }
    FX_EACH_ELEMENT (group, graph) {
        if (!fx_xml_has_class(group, "edge"))
            continue;
        FxSpan span = fx_shapes_within(reading->shapes, group);
        FxEdgeDraft *edge = fx_reading_add_edge(reading, span, fx_xml_get(group, "id"));
        reading->lineless_edges += !edge && span.first < span.end;
        g_autofree char *title = title_of(group);
        fx_reading_name_ends(reading, edge, "", title, "--");
        fx_reading_name_ends(reading, edge, "", title, "->");
    }
    return true;
}

// From D2 0.7, a group's first class is its escaped key in base64.
static char *d2_key(const xmlNode *group)
{
    const char *classes = fx_xml_get(group, "class");
    if (fx_xml_get(group, "id") || !classes)
        return g_strdup(fx_xml_get(group, "id"));
    g_autofree char *encoded = g_strndup(classes, strcspn(classes, " "));
    gsize size;
    g_autofree guchar *escaped =
        g_base64_decode(g_strdelimit(g_strdelimit(encoded, "-", '+'), "_", '/'), &size);
    g_autofree char *valid = g_utf8_make_valid(size ? (char *)escaped : "", (gssize)size);
    GString *key = g_string_new(valid);
    static const char *const entities[][2] = {
        {"&gt;", ">"}, {"&lt;", "<"}, {"&#34;", "\""}, {"&#39;", "'"}, {"&amp;", "&"}};
    for (size_t i = 0; i < G_N_ELEMENTS(entities); i++)
        g_string_replace(key, entities[i][0], entities[i][1], 0);
    return g_string_free(key, FALSE);
}

static bool has_child(const xmlNode *group, const char *name, const char *class)
{
    FX_EACH_CHILD (child, group)
        if (fx_xml_is(child, name) && fx_xml_has_class(child, class))
            return fx_xml_is(group, "g");
    return false;
}

// An edge's key is like "box.(a -> b)[0]".
static void name_d2_ends(const FxReading *reading, FxEdgeDraft *edge, const char *key)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^(.*?\\.|)\\((.*)\\)\\[\\d+\\]$", key ? key : "", 0, 0);
    static const char *const arrows[] = {" -> ", " <- ", " <-> ", " -- "};
    for (size_t i = 0; i < G_N_ELEMENTS(arrows) && g_strv_length(parts) > 2; i++)
        fx_reading_name_ends(reading, edge, parts[1], parts[2], arrows[i]);
}

bool fx_read_d2(FxReading *reading)
{
    xmlNode *root = fx_reading_root(reading);
    bool has_shapes = false;
    FX_EACH_ELEMENT (group, root) {
        if (!has_child(group, "g", "shape"))
            continue;
        g_autofree char *key = d2_key(group);
        fx_reading_add_node(reading, fx_shapes_within(reading->shapes, group), key);
        has_shapes = true;
    }
    FX_EACH_ELEMENT (group, has_shapes ? root : NULL) {
        if (!has_child(group, "path", "connection"))
            continue;
        g_autofree char *key = d2_key(group);
        name_d2_ends(reading,
                     fx_reading_add_edge(reading, fx_shapes_within(reading->shapes, group), NULL),
                     key);
    }
    return has_shapes;
}

static const char *after_prefix(const char *text, const char *prefix)
{
    return text && g_str_has_prefix(text, prefix) ? text + strlen(prefix) : NULL;
}

// PlantUML names an entity by its id, or in later versions by data attributes.
static const char *plantuml_entity(const xmlNode *group)
{
    static const char *const prefixes[] = {"elem_", "entity_", "cluster_"};
    const char *id = fx_xml_get(group, "id");
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (after_prefix(id, prefixes[i]))
            return after_prefix(id, prefixes[i]);
    bool is_node = fx_xml_has_class(group, "entity") || fx_xml_has_class(group, "cluster") ||
                   fx_xml_has_class(group, "participant-head") ||
                   fx_xml_has_class(group, "participant-tail");
    if (!is_node)
        return NULL;
    return id ? id : "";
}

// Older versions have no groups, but give a link's path an id.
static bool is_plantuml_link(const FxShape *shape, const void *data G_GNUC_UNUSED)
{
    return fx_xml_is(shape->element, "path") && fx_xml_get(shape->element, "id");
}

// The line from a note to what it is about carries nothing. PlantUML names a note "GMN" and a
// number.
static bool is_note(const FxReading *reading, const char *id)
{
    const xmlNode *group = id ? g_hash_table_lookup(reading->shapes->by_id, id) : NULL;
    const char *name = fx_xml_get(group, "data-qualified-name");
    name = name ? name : id;
    return name && g_regex_match_simple("(^|[._])GMN\\d+($|_)", name, 0, 0);
}

bool fx_read_plantuml(FxReading *reading)
{
    xmlNode *root = fx_reading_root(reading);
    if (!fx_xml_get(root, "zoomAndPan") && !fx_xml_get(root, "data-diagram-type"))
        return false;
    FX_EACH_ELEMENT (group, root)
        if (fx_xml_is(group, "g") && plantuml_entity(group))
            fx_reading_add_node(reading, fx_shapes_within(reading->shapes, group),
                                plantuml_entity(group));
    FX_EACH_ELEMENT (group, root) {
        const char *id = fx_xml_get(group, "id");
        if (!fx_xml_is(group, "g") ||
            (!fx_xml_has_class(group, "link") && !fx_xml_has_class(group, "message") &&
             !after_prefix(id, "link_")))
            continue;
        FxSpan span = fx_shapes_within(reading->shapes, group);
        const char *from = fx_xml_get(group, "data-entity-1"),
                   *to = fx_xml_get(group, "data-entity-2");
        if (is_note(reading, id) || is_note(reading, from) || is_note(reading, to)) {
            fx_reading_add_label(reading, span);
            continue;
        }
        FxEdgeDraft *edge = fx_reading_add_edge(reading, span, id);
        if (edge) {
            edge->ends[0] = fx_reading_find_node(reading, from);
            edge->ends[1] = fx_reading_find_node(reading, to);
        }
        fx_reading_name_ends(reading, edge, "", after_prefix(id, "link_"), "_");
    }
    fx_reading_find_edges(reading, is_plantuml_link, NULL);
    return true;
}

static bool is_excalidraws(const xmlNode *root)
{
    for (const xmlNode *child = root->children; child; child = child->next)
        if (child->type == XML_COMMENT_NODE && child->content &&
            strstr((char *)child->content, "excalidraw"))
            return true;
    return false;
}

// An arrow is a group of groups: its shaft, and then each stroke of its heads.
bool fx_read_excalidraw(FxReading *reading)
{
    xmlNode *root = fx_reading_root(reading);
    if (!is_excalidraws(root))
        return false;
    reading->slack = 36; // arrows that are bound to a shape keep well clear of it
    FX_EACH_ELEMENT (group, root) {
        xmlNode *shaft = xmlFirstElementChild(group);
        if (!fx_xml_get(group, "stroke-linecap") || !fx_xml_is(shaft, "g") ||
            !xmlNextElementSibling(shaft))
            continue;
        FxSpan span = fx_shapes_within(reading->shapes, group);
        FxEdgeDraft *edge = fx_reading_add_edge(reading, span, NULL);
        if (edge)
            fx_reading_take_labels(reading, edge, span.end);
    }
    return true;
}
