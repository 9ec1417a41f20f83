// SVG documents, as a browser shows them. A drawing is read once, and mended once where librsvg
// would draw it wrongly. It is then immutable and reference-counted, and threads can share it.
#pragma once

#include "drawing/source.h"
#include "drawing/xml.h"

#include <librsvg/rsvg.h>

typedef struct FxDrawing FxDrawing;

// Refuses a file that is damaged, has no size or is past the limits.
FxDrawing *fx_drawing_load(const FxDrawingSource *source, GError **error);

// Returns a drawing of an edited copy of the document, with the same size, fonts and paper. It is
// not mended again, and `edited` still belongs to the caller.
FxDrawing *fx_drawing_derive(const FxDrawing *drawing, xmlDoc *edited, GError **error);

FxDrawing *fx_drawing_ref(const FxDrawing *drawing);
void fx_drawing_unref(FxDrawing *drawing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxDrawing, fx_drawing_unref)

// Its width and height in CSS pixels, or else those of its viewBox.
FxSize fx_drawing_size(const FxDrawing *drawing);

// Returns a new frame of `size`, with premultiplied alpha, in which the document is stretched over
// `place` and cut off outside `clip`. The cost does not grow with how far `place` overhangs.
FxFrame *fx_drawing_draw(const FxDrawing *drawing, FxSize size, FxBox place, FxBox clip,
                         GError **error);

// The drawing's own background if it has one, and otherwise a light or a dark colour on which its
// ink can be read. It is opaque.
FxColor fx_drawing_paper(const FxDrawing *drawing);

// Whether it has a background of its own, or ink that cannot be read on `behind`.
bool fx_drawing_needs_paper(const FxDrawing *drawing, FxColor behind);

// The paths of the images and fonts that it has read. The list ends with NULL.
const char *const *fx_drawing_inputs(const FxDrawing *drawing);

// Sentences that name whatever cannot be drawn. The list ends with NULL.
const char *const *fx_drawing_notes(const FxDrawing *drawing);

// Returns a copy of the mended document, which the caller may edit. Its root has a viewBox, and
// fx_drawing_size() as its width and height. Each HTML label has become a group of the class
// "fx-label", whose data-text attribute holds its words. An image that is itself SVG has become a
// use of a symbol, and a mask that only cuts out rectangles a clip. A use of the class "fx-shadow"
// is a drop shadow, and a rect of the class "fx-background" the root's background. Style sheets
// hold only animations: all else is in style attributes.
xmlDoc *fx_drawing_copy_document(const FxDrawing *drawing);

// Returns a new handle on the mended document, whose viewport is fx_drawing_size().
RsvgHandle *fx_drawing_open_handle(const FxDrawing *drawing, GError **error);

// Whatever draws or measures with such a handle must come between these two, on one thread, so that
// text has the drawing's fonts. Other threads wait meanwhile. Pairs may be nested.
void fx_drawing_begin_fonts(const FxDrawing *drawing);
void fx_drawing_end_fonts(const FxDrawing *drawing);
