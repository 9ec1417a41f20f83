// CSS selectors, for a document that nobody points at or types in.
#pragma once

#include "drawing/xml.h"

#include <stdint.h>

typedef struct FxSelector FxSelector;

// Returns NULL for one that is not understood or can never match, such as "a:hover".
FxSelector *fx_selector_parse(const char *text);
void fx_selector_destroy(FxSelector *selector);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxSelector, fx_selector_destroy)

int fx_selector_specificity(const FxSelector *selector);

// An id, a class or a name that every match has, without its "#" or ".", or else "".
const char *fx_selector_key(const FxSelector *selector);

// Takes one from `budget` for each element that it looks at. Nothing matches once that is spent.
bool fx_selector_matches(const FxSelector *selector, const xmlNode *element, int64_t *budget);
