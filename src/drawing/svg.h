// SVG documents, drawn by librsvg. A document has no base file, so it cannot read other files or
// use the network. One thread at a time may use it.
#pragma once

#include "base/error.h"
#include "base/frame.h"

#include <librsvg/rsvg.h>

typedef struct FxSvg FxSvg;

// Both take a mended document. Messages call it `name`.
RsvgHandle *fx_svg_open_handle(GBytes *bytes, const char *name, GError **error);
FxSvg *fx_svg_open(GBytes *bytes, const char *name, FxSize size, GError **error);
void fx_svg_destroy(FxSvg *svg);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxSvg, fx_svg_destroy)

// Returns a new frame of `size`, with premultiplied alpha, in which the document is stretched over
// `place` and cut off outside `clip`. The cost does not grow with how far `place` overhangs.
FxFrame *fx_svg_draw(FxSvg *svg, FxSize size, FxBox place, FxBox clip, GError **error);
