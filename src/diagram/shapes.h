// What each element of a drawing paints, in the pixels that its author worked in: one that was
// exported at twice its size is measured at its own. librsvg works all of it out, so paths,
// transforms, style sheets and markers need no code here.
#pragma once

#include "base/line.h"
#include "drawing/drawing.h"

typedef struct {
    xmlNode *element;
    int index; // among the shapes
    FxBox box;
    char *words;        // of a text or a label, with a line feed between lines; otherwise NULL
    xmlNode *backing;   // the plate just behind such words, if it is an element of its own
    GPtrArray *runs;    // FxLine: each unbroken part of its outline; empty for words
    GPtrArray *markers; // FxLine: the points of each thing that its markers paint
    bool is_filled, is_stroked;
    FxColor fill, stroke; // clear if they are not plain colours
    double width;         // of the stroke
    double dash, gap;     // the start of the stroke's pattern, or 0
    double scale;         // pixels in one of the element's own units
} FxShape;

// Shapes that follow one another.
typedef struct {
    FxShape **first, **end;
} FxSpan;

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FX_EACH_SHAPE(shape, span) for (FxShape **shape = (span).first; shape < (span).end; shape++)

// The shapes in an array, which must have had room for one.
static inline FxSpan fx_span_of(const GPtrArray *shapes)
{
    return (FxSpan){(FxShape **)shapes->pdata, (FxShape **)shapes->pdata + shapes->len};
}

// It is immutable and reference-counted.
typedef struct {
    FxDrawing *drawing;
    xmlDoc *document;
    FxBox page;        // all of the drawing
    FxSpan all;        // in the order of painting
    GHashTable *by_id; // the element that has each id
    GPtrArray *owned;
    struct FxElementFacts *facts;
} FxShapes;

FxShapes *fx_shapes_find(const FxDrawing *drawing, GError **error);
FxShapes *fx_shapes_ref(FxShapes *shapes);
void fx_shapes_unref(FxShapes *shapes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxShapes, fx_shapes_unref)

// The shapes of an element of the document, and of all within it.
FxSpan fx_shapes_within(const FxShapes *shapes, const xmlNode *element);

// The same for the element with that id; empty if there is none.
FxSpan fx_shapes_find_id(const FxShapes *shapes, const char *id);

// How many elements of the document come before this one, which is the same in any copy of it.
int fx_element_ordinal(const xmlNode *element);

// The box round all of them. There must be one.
FxBox fx_span_box(FxSpan span);

// Where its outline starts, or with `last` ends. It must not be words.
static inline FxPoint fx_shape_end(const FxShape *shape, bool last)
{
    return fx_line_end(shape->runs->pdata[last ? shape->runs->len - 1 : 0], last);
}

// Whether it is a stroke that does not end where it starts, and is not filled.
bool fx_shape_is_line(const FxShape *shape);

// Whether it goes round an area, if only in the many loose strokes of a sketch.
bool fx_shape_is_outline(const FxShape *shape);
