// Finding things in Office's XML, and making more of it from the templates in deck/parts.
#pragma once

#include "drawing/xml.h"

// The element at a path such as "spPr/xfrm/off", where each name is that of the first such child
// and "*" is the first child of all. Is NULL if there is none, or if `from` is.
xmlNode *fx_markup_find(const xmlNode *from, const char *path);

// The first child with one of these names, such as "solidFill gradFill". `parent` may be NULL.
xmlNode *fx_markup_child(const xmlNode *parent, const char *names);

// Whether `inner` is `outer` or lies within it.
bool fx_markup_holds(const xmlNode *outer, const xmlNode *inner);

// Each of these three takes a NULL element for one without the attribute.
bool fx_markup_has(const xmlNode *element, const char *attribute, const char *values);
double fx_markup_number(const xmlNode *element, const char *attribute, double otherwise);

// A percentage, which Office gives in thousandths of a percent, as a share of 1.
double fx_markup_share(const xmlNode *element, const char *attribute, double otherwise);

// An angle in degrees, or 0.
double fx_markup_degrees(const xmlNode *element, const char *attribute);

// The value of an attribute such as r:id, which names a relationship, or NULL.
const char *fx_markup_link(const xmlNode *element, const char *attribute);
bool fx_markup_is_link(const xmlAttr *attribute);

// Returns the text as UTF-8 that XML can hold: without control characters but tabs and newlines.
char *fx_markup_clean(const char *text);

// The values of a template's {names}: FX_VALUES("id", "2", "name", name).
#define FX_VALUES(...) ((const char *const[]){__VA_ARGS__, NULL})

// A whole number as text, which lasts to the end of the block.
#define FX_WHOLE(number) fx_markup_whole((char[24]){0}, number)
const char *fx_markup_whole(char text[24], double number);

// The values of {x}, {y}, {width} and {height}.
#define FX_BOX_VALUES(box)                                                                         \
    "x", FX_WHOLE((box).x), "y", FX_WHOLE((box).y), "width", FX_WHOLE((box).width), "height",      \
        FX_WHOLE((box).height)

// Returns a new document. `values` may be NULL; each is only ever text.
xmlDoc *fx_markup_create(const char *template, const char *const *values);

// Adds the template's element to `parent`, ahead of its child `before`, or with NULL at the end.
xmlNode *fx_markup_add(xmlNode *parent, xmlNode *before, const char *template,
                       const char *const *values);

// Drops the declarations of namespaces, in and on an element, that its ancestors have made already.
void fx_markup_tidy(xmlNode *element);

// The namespace of relationships in this element's document, which the names of their types start
// with too. Strict documents have another one than the rest.
const char *fx_markup_link_namespace(const xmlNode *element);
