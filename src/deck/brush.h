// A fill as something that cairo can paint with.
#pragma once

#include "deck/fill.h"
#include "output/underlay.h"

#include <cairo.h>

typedef struct {
    cairo_pattern_t *pattern;
    FxCertainty certainty; // that a slide program paints the same
    bool is_opaque;        // it hides all that is beneath it
} FxBrush;

typedef struct {
    const FxPage *page;   // that is being shown
    double width, height; // of what is filled, whose top left is the origin
    bool skips_pictures;  // they are not decoded, and so paint nothing
} FxBrushParams;

// The fill must have an element. The brush suits the present transform of `cairo`.
FxBrush fx_brush_create(FxFill fill, cairo_t *cairo, const FxBrushParams *params);
void fx_brush_clear(FxBrush *brush);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxBrush, fx_brush_clear)
