#include "drawing/xml.h"

#include "drawing/css/declarations.h"

#include <string.h>

xmlNode *fx_xml_next_outside(const xmlNode *element, const xmlNode *top)
{
    for (; element && element != top; element = element->parent) {
        xmlNode *sibling = xmlNextElementSibling((xmlNode *)element);
        if (sibling)
            return sibling;
    }
    return NULL;
}

xmlNode *fx_xml_next(const xmlNode *element, const xmlNode *top)
{
    xmlNode *child = xmlFirstElementChild((xmlNode *)element);
    return child ? child : fx_xml_next_outside(element, top);
}

bool fx_xml_list_has(const char *list, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at, word)); at++)
        if ((at == list || g_ascii_isspace(at[-1])) && (!at[length] || g_ascii_isspace(at[length])))
            return true;
    return false;
}

bool fx_xml_is(const xmlNode *node, const char *names)
{
    return node && node->type == XML_ELEMENT_NODE &&
           fx_xml_list_has(names, (const char *)node->name);
}

bool fx_xml_is_inside(const xmlNode *element, const char *names)
{
    for (const xmlNode *outer = element->parent; outer; outer = outer->parent)
        if (fx_xml_is(outer, names))
            return true;
    return false;
}

static xmlAttr *find_attribute(const xmlNode *element, const char *name)
{
    if (!element || element->type != XML_ELEMENT_NODE)
        return NULL;
    for (xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
        if (g_str_equal((const char *)attribute->name, name))
            return attribute;
    return NULL;
}

const char *fx_xml_value(const xmlAttr *attribute)
{
    const xmlNode *text = attribute->children;
    return text && text->content ? (const char *)text->content : "";
}

const char *fx_xml_get(const xmlNode *element, const char *name)
{
    const xmlAttr *attribute = find_attribute(element, name);
    return attribute ? fx_xml_value(attribute) : NULL;
}

void fx_xml_set(xmlNode *element, const char *name, const char *value)
{
    xmlAttr *attribute = find_attribute(element, name);
    g_autofree char *copy = g_strdup(value); // it may be the attribute's own
    if (copy)
        xmlSetNsProp(element, attribute ? attribute->ns : NULL, BAD_CAST name, BAD_CAST copy);
    else if (attribute)
        xmlRemoveProp(attribute);
}

void fx_xml_set_number(xmlNode *element, const char *name, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    fx_xml_set(element, name, g_ascii_formatd(text, sizeof text, "%.8g", number));
}

void fx_xml_set_printf(xmlNode *element, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fx_xml_set(element, name, value);
}

void fx_xml_set_box(xmlNode *element, FxBox box)
{
    fx_xml_set_number(element, "x", box.x);
    fx_xml_set_number(element, "y", box.y);
    fx_xml_set_number(element, "width", box.width);
    fx_xml_set_number(element, "height", box.height);
}

bool fx_xml_has_class(const xmlNode *element, const char *name)
{
    const char *classes = fx_xml_get(element, "class");
    return classes && fx_xml_list_has(classes, name);
}

char *fx_xml_get_style(const xmlNode *element, const char *property)
{
    g_autoptr(GArray) declarations = fx_declarations_parse(fx_xml_get(element, "style"));
    const FxDeclaration *found = NULL;
    FX_EACH_DECLARATION (declaration, declarations)
        if (g_str_equal(declaration->property, property) &&
            (!found || declaration->is_important >= found->is_important))
            found = declaration;
    return found ? g_strdup(found->value) : NULL;
}

void fx_xml_set_style(xmlNode *element, const char *property, const char *value)
{
    g_autoptr(GArray) declarations = fx_declarations_parse(fx_xml_get(element, "style"));
    g_autoptr(GString) style = g_string_new(NULL);
    FX_EACH_DECLARATION (declaration, declarations)
        if (!g_str_equal(declaration->property, property))
            fx_declaration_append(style, declaration);
    if (value)
        g_string_append_printf(style, "%s:%s;", property, value);
    fx_xml_set(element, "style", style->len > 0 ? style->str : NULL);
}

char *fx_xml_text(const xmlNode *node)
{
    xmlChar *content = xmlNodeGetContent(node);
    char *text = g_strdup(content ? (const char *)content : "");
    xmlFree(content);
    return text;
}

xmlNode *fx_xml_add(xmlNode *parent, const char *name)
{
    return xmlNewChild(parent, parent->ns, BAD_CAST name, NULL);
}

void fx_xml_remove(xmlNode *node)
{
    xmlUnlinkNode(node);
    xmlFreeNode(node);
}

GBytes *fx_xml_write(xmlDoc *document)
{
    xmlChar *text;
    int size;
    xmlDocDumpMemoryEnc(document, &text, &size, "UTF-8");
    return g_bytes_new_with_free_func(text, size, xmlFree, text);
}
