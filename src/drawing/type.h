// The font that an element's style asks for, as Pango and librsvg should be given it.
#pragma once

#include "drawing/font_set.h"
#include "drawing/xml.h"

typedef struct FxType FxType;

FxType *fx_type_create(FxFontSet *fonts);
void fx_type_destroy(FxType *type);

// Says that a font which the drawing meant to bring is missing, so that a narrow one stands in.
void fx_type_add_missing(FxType *type, const char *family);

// Returns a font-family value, which may be NULL, in a form that finds what a browser would. The
// result lasts as long as `type`.
const char *fx_type_families(FxType *type, const char *value);

// Whether fx_type_families() has been asked for this missing family.
bool fx_type_has_missed(const FxType *type, const char *family);

typedef struct {
    const char *families; // as CSS
    int weight;
    bool is_italic;
    double size, ascent, descent, line_gap, x_height; // in pixels
    PangoFontDescription *description;
} FxFace;

// The result lasts as long as `type`.
const FxFace *fx_type_face(FxType *type, const xmlNode *element);

PangoLayout *fx_type_create_layout(FxType *type);

// Returns a new attribute for the element's letter-spacing.
PangoAttribute *fx_type_letter_spacing(const xmlNode *element);

// Returns `text` in the letter case that the element's text-transform asks for.
char *fx_type_transform(const xmlNode *element, const char *text);

// The weight that a font-weight value, which may be NULL, means within text of weight `inherited`.
int fx_type_weight(const char *value, int inherited);
