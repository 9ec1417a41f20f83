// How the elements of a document refer to one another.
#pragma once

#include "base/error.h"
#include "drawing/xml.h"

// Returns a new table from each id to the first element that has it.
GHashTable *fx_references_index(xmlDoc *document);

// The element that `reference`, which is "#id" or "url(#id)" or NULL, leads to, or NULL.
xmlNode *fx_references_follow(GHashTable *index, const char *reference);

// Refuses a document whose elements, with the copies that its references draw, are past the limit.
bool fx_references_check(xmlDoc *document, const char *name, GError **error);
