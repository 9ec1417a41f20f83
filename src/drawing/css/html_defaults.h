// How a browser styles HTML that has no style of its own.
#pragma once

#include "drawing/css/stylesheet.h"

// Lasts as long as the process.
const FxStylesheet *fx_html_stylesheet(void);

// Returns the declarations that an element's attributes, such as align and face, stand for.
GArray *fx_html_attribute_styles(const xmlNode *element);
