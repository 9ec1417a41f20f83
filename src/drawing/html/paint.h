// Writes boxes that are laid out as SVG shapes and text.
#pragma once

#include "drawing/html/box.h"

// Adds them to `group`, with the root's top left at `origin`. An svg element in the HTML is copied
// there. `condense` is that of the layout.
void fx_html_paint(const FxHtmlBox *root, xmlNode *group, FxPoint origin, double condense);
