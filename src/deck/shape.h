// Where a shape lies, and what it inherits from the placeholders of its layout and master.
#pragma once

#include "deck/deck.h"

#include <cairo.h>

// A box that is flipped, and then turned clockwise about its centre. Lengths are in EMU.
typedef struct {
    FxPoint centre;
    double width, height, degrees;
    bool flips_across, flips_down;
} FxTransform;

// The shape after `element` within `tree`, in stacking order. A group comes before its members.
// Of the alternatives that a deck may offer for different programs, only the first is visited.
xmlNode *fx_shape_next(const xmlNode *element, const xmlNode *tree);

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FX_EACH_SHAPE_IN(element, tree)                                                            \
    for (xmlNode *element = fx_shape_next(tree, tree); element;                                    \
         element = fx_shape_next(element, tree))
// NOLINTEND(bugprone-macro-parentheses)

// The group that holds the shape, or NULL.
xmlNode *fx_shape_group(const xmlNode *element);

// The element with its id, name and alt text, or NULL.
xmlNode *fx_shape_identity(const xmlNode *element);

// The element that makes it a placeholder, or NULL.
xmlNode *fx_shape_placeholder(const xmlNode *element);

// The placeholder that it inherits from. Its element is NULL if there is none.
FxDeckShape fx_shape_parent(FxDeckShape shape);

// Loops over a shape and those that it inherits from.
#define FX_EACH_ANCESTOR(each, shape)                                                              \
    for (FxDeckShape each = (shape); (each).element; (each) = fx_shape_parent(each))

// The element at `path` in the shape, or else in the nearest that it inherits from; or NULL.
xmlNode *fx_shape_inherit(FxDeckShape shape, const char *path);

// Where it lies within its group, or on its page if it has none. Its size is 0 if that is unknown.
FxTransform fx_shape_transform(FxDeckShape shape);

// Where a member of the same group as `element` lies on the page.
FxTransform fx_transform_to_page(FxTransform transform, const xmlNode *element);

// From a box with its top left at the origin, to where the transform puts it.
cairo_matrix_t fx_transform_matrix(FxTransform transform);
