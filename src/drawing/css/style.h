// The CSS cascade. It is worked out here once, and each element's share is written in its style
// attribute, so that librsvg has no selector to match and no value that it does not know.
#pragma once

#include "base/frame.h"
#include "drawing/css/stylesheet.h"

typedef struct FxStyles FxStyles;

// Styles every element, and leaves only animations in the style sheets. The work is taken from
// `budget`, and is left unfinished if that goes below 0. The functions below work on the document
// until the result is destroyed.
FxStyles *fx_styles_apply(xmlDoc *document, int64_t *budget);
void fx_styles_destroy(FxStyles *styles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxStyles, fx_styles_destroy)

const FxStylesheet *fx_styles_sheet(const FxStyles *styles);

// The element's own value, from CSS or else from the attribute of that name, or NULL.
const char *fx_style_get(const xmlNode *element, const char *property);

// The value on the element or on the nearest ancestor that has one, or NULL.
const char *fx_style_inherit(const xmlNode *element, const char *property);

// A NULL `value` removes both the property and the attribute of that name.
void fx_style_set(xmlNode *element, const char *property, const char *value);

// In pixels.
double fx_style_font_size(const xmlNode *element);

// The element's own value in pixels, or NAN. `whole` is what 100% is, and may be NAN.
double fx_style_length(const xmlNode *element, const char *property, double whole);

// The colour that `value` means on this element. It is clear if `value` is NULL or no colour.
FxColor fx_style_color(const xmlNode *element, const char *value);

// Whether the element is a part of the HTML in a foreignObject.
bool fx_style_is_html(const xmlNode *element);
