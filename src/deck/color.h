// DrawingML's colours, with the theme that they refer to.
#pragma once

#include "deck/deck.h"

// The colour that `holder` or a child of it gives when `page` is shown, or if there is none a
// clear one. `reference` is the element, or NULL, whose own colour a theme's style is to take.
FxColor fx_page_color(const FxPage *page, const xmlNode *holder, const xmlNode *reference);

// The theme's colour of a name such as "accent1" or "tx1", or a clear one.
FxColor fx_page_theme_color(const FxPage *page, const char *name);
