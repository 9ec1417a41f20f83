#include "deck/markup.h"

#include "base/embedded.h"

#include <libxml/chvalid.h>
#include <libxml/parser.h>
#include <math.h>
#include <string.h>

// No length, angle or percentage in a deck is greater, and sums of these cannot overflow.
static const double greatest_number = 1e14;

static const struct {
    const char *prefix, *transitional, *strict;
} namespaces[] = {
    {"r", "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
     "http://purl.oclc.org/ooxml/officeDocument/relationships"},
    {"a", "http://schemas.openxmlformats.org/drawingml/2006/main",
     "http://purl.oclc.org/ooxml/drawingml/main"},
    {"p", "http://schemas.openxmlformats.org/presentationml/2006/main",
     "http://purl.oclc.org/ooxml/presentationml/main"},
};

xmlNode *fx_markup_child(const xmlNode *parent, const char *names)
{
    FX_EACH_CHILD (child, parent)
        if (g_str_equal(names, "*") || fx_xml_is(child, names))
            return child;
    return NULL;
}

xmlNode *fx_markup_find(const xmlNode *from, const char *path)
{
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    for (GStrv name = names; *name; name++)
        from = fx_markup_child(from, *name);
    return (xmlNode *)from;
}

bool fx_markup_holds(const xmlNode *outer, const xmlNode *inner)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

bool fx_markup_has(const xmlNode *element, const char *attribute, const char *values)
{
    const char *value = fx_xml_get(element, attribute);
    return value && fx_xml_list_has(values, value);
}

double fx_markup_number(const xmlNode *element, const char *attribute, double otherwise)
{
    const char *text = fx_xml_get(element, attribute);
    char *end = NULL;
    double number = text ? g_ascii_strtod(text, &end) : 0;
    return end != text && fabs(number) <= greatest_number ? number : otherwise;
}

double fx_markup_share(const xmlNode *element, const char *attribute, double otherwise)
{
    const char *text = fx_xml_get(element, attribute);
    double whole = text && strchr(text, '%') ? 100 : 100000;
    return fx_markup_number(element, attribute, otherwise * whole) / whole;
}

double fx_markup_degrees(const xmlNode *element, const char *attribute)
{
    return fx_markup_number(element, attribute, 0) / 60000;
}

bool fx_markup_is_link(const xmlAttr *attribute)
{
    return attribute->ns && attribute->ns->href &&
           g_str_has_suffix((const char *)attribute->ns->href, "/relationships");
}

const char *fx_markup_link(const xmlNode *element, const char *attribute)
{
    for (xmlAttr *each = element ? element->properties : NULL; each; each = each->next)
        if (fx_markup_is_link(each) && g_str_equal((const char *)each->name, attribute))
            return fx_xml_value(each);
    return NULL;
}

char *fx_markup_clean(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *clean = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (xmlIsCharQ(letter) && letter != '\r')
            g_string_append_unichar(clean, letter);
    }
    return g_string_free(clean, FALSE);
}

const char *fx_markup_whole(char text[24], double number)
{
    g_snprintf(text, 24, "%lld", llround(number));
    return text;
}

static const char *find_value(const char *const *values, const char *name, size_t length)
{
    for (; values && *values; values += 2)
        if (strlen(*values) == length && strncmp(*values, name, length) == 0)
            return values[1];
    return NULL;
}

static char *fill(const char *template, const char *const *values)
{
    GString *text = g_string_new(NULL);
    for (const char *at = fx_embedded_find("src/deck/parts", template, ".xml"); *at; at++) {
        size_t length = *at == '{' ? strcspn(at + 1, "}") : 0;
        const char *value = length ? find_value(values, at + 1, length) : NULL;
        if (!value) {
            g_string_append_c(text, *at);
            continue;
        }
        g_autofree char *clean = fx_markup_clean(value);
        g_autofree char *escaped = g_markup_escape_text(clean, -1);
        g_string_append(text, escaped);
        at += length + 1;
    }
    return g_strchomp(g_string_free(text, FALSE));
}

static bool is_strict(const xmlNode *element)
{
    const xmlNode *root = xmlDocGetRootElement(element->doc);
    return root->ns && root->ns->href && strstr((const char *)root->ns->href, "purl.oclc.org");
}

const char *fx_markup_link_namespace(const xmlNode *element)
{
    return is_strict(element) ? namespaces[0].strict : namespaces[0].transitional;
}

// Templates leave the three usual prefixes undeclared, so they are read inside an element that has.
static xmlDoc *parse(const char *template, const char *const *values, bool strict)
{
    g_autoptr(GString) text = g_string_new("<template");
    for (size_t i = 0; i < G_N_ELEMENTS(namespaces); i++)
        g_string_append_printf(text, " xmlns:%s=\"%s\"", namespaces[i].prefix,
                               strict ? namespaces[i].strict : namespaces[i].transitional);
    g_autofree char *filled = fill(template, values);
    g_string_append_printf(text, ">%s</template>", filled);
    xmlDoc *document = xmlReadMemory(text->str, (int)text->len, NULL, "UTF-8",
                                     XML_PARSE_NOBLANKS | XML_PARSE_NONET | XML_PARSE_HUGE);
    g_assert(document);
    return document;
}

static xmlNode *content_of(const xmlDoc *parsed)
{
    return xmlFirstElementChild(xmlDocGetRootElement(parsed));
}

xmlDoc *fx_markup_create(const char *template, const char *const *values)
{
    g_autoptr(xmlDoc) parsed = parse(template, values, false);
    xmlDoc *document = xmlNewDoc(BAD_CAST "1.0");
    document->standalone = 1;
    xmlNode *root = xmlDocCopyNode(content_of(parsed), document, 1);
    xmlDocSetRootElement(document, root);
    for (size_t i = 0; i < G_N_ELEMENTS(namespaces) && xmlStrEqual(root->ns->prefix, BAD_CAST "p");
         i++)
        xmlNewNs(root, BAD_CAST namespaces[i].transitional, BAD_CAST namespaces[i].prefix);
    return document;
}

void fx_markup_tidy(xmlNode *element)
{
    enum { DROP_REPEATED_DECLARATIONS = 1 };
    xmlDOMWrapReconcileNamespaces(NULL, element, DROP_REPEATED_DECLARATIONS);
}

xmlNode *fx_markup_add(xmlNode *parent, xmlNode *before, const char *template,
                       const char *const *values)
{
    g_autoptr(xmlDoc) parsed = parse(template, values, is_strict(parent));
    xmlNode *element = xmlDocCopyNode(content_of(parsed), parent->doc, 1);
    element = before ? xmlAddPrevSibling(before, element) : xmlAddChild(parent, element);
    fx_markup_tidy(element);
    return element;
}
