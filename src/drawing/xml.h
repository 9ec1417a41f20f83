// Reading and editing the elements of a document. Names are compared without their namespaces.
#pragma once

#include "base/frame.h"

#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

// The element after `element` in document order, or NULL if there is no other within `top`.
xmlNode *fx_xml_next(const xmlNode *element, const xmlNode *top);

// The same, but passes over whatever is inside `element`.
xmlNode *fx_xml_next_outside(const xmlNode *element, const xmlNode *top);

// Loops over `top` and the elements within it. NOLINTBEGIN(bugprone-macro-parentheses)
#define FX_EACH_ELEMENT(element, top)                                                              \
    for (xmlNode *element = (top); element; element = fx_xml_next(element, top))

// Loops over the elements that are children of `parent`.
#define FX_EACH_CHILD(child, parent)                                                               \
    for (xmlNode *child = xmlFirstElementChild((xmlNode *)(parent)); child;                        \
         child = xmlNextElementSibling(child))
// NOLINTEND(bugprone-macro-parentheses)

// Whether `word` is in `list`, whose words are separated by white space. Letter case matters.
bool fx_xml_list_has(const char *list, const char *word);

// Whether `node`, which may be NULL, is an element with one of these names, such as "line path".
bool fx_xml_is(const xmlNode *node, const char *names);

// Whether any ancestor of the element has one of these names.
bool fx_xml_is_inside(const xmlNode *element, const char *names);

// Returns NULL if there is no such attribute. The text lasts until the attribute is changed.
const char *fx_xml_get(const xmlNode *element, const char *name);

const char *fx_xml_value(const xmlAttr *attribute);

// A NULL `value` removes the attribute.
void fx_xml_set(xmlNode *element, const char *name, const char *value);
void fx_xml_set_number(xmlNode *element, const char *name, double number);

void fx_xml_set_printf(xmlNode *element, const char *name, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

// Sets x, y, width and height.
void fx_xml_set_box(xmlNode *element, FxBox box);

bool fx_xml_has_class(const xmlNode *element, const char *name);

// Returns a copy of one property of the style attribute, without any "!important", or NULL.
char *fx_xml_get_style(const xmlNode *element, const char *property);

// Replaces one property of the style attribute. A NULL `value` removes it.
void fx_xml_set_style(xmlNode *element, const char *property, const char *value);

// Returns a copy of all the text within `node`.
char *fx_xml_text(const xmlNode *node);

// Adds an empty element, in its parent's namespace, as the last child.
xmlNode *fx_xml_add(xmlNode *parent, const char *name);

// Takes the node out of its document, and frees it.
void fx_xml_remove(xmlNode *node);

// Returns the document as UTF-8.
GBytes *fx_xml_write(xmlDoc *document);
