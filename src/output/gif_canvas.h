// What a GIF's player shows, what it should show, and how far from that each pixel may be.
#pragma once

#include "output/gif_palette.h"

// How much error the eye lets pass, as distances.
typedef struct {
    int smooth; // on a gentle slope
    int edge;   // at most, on an edge that is moving
} FxTolerance;

// For a pixel whose wanted colour has changed.
typedef struct {
    uint32_t aim;   // the wanted colour, with its row's dither
    uint16_t limit; // any entry within this distance of it will do
    uint8_t pick;   // and so will this one
    bool may_stay;  // and so will what it shows
} FxDemand;

typedef struct {
    FxSize size;
    const FxPalette *palette;
    bool erased;      // after each frame, as a transparent clip is
    uint32_t *wanted; // each pixel's colour, with alpha above it
    uint8_t *shown;   // each pixel's palette entry
    uint8_t *changed; // 1 for each pixel that has a demand; the others must stay as they are
    FxDemand *demands;
    uint16_t *limits; // room for one row
} FxCanvas;

void fx_canvas_init(FxCanvas *canvas, FxSize size, const FxPalette *palette, bool erased);
void fx_canvas_clear(FxCanvas *canvas); // accepts a zeroed one

// Takes part of a frame whose alpha is 0 or 255 as what is wanted. Returns the bounds of the pixels
// there that cannot stay.
FxRect fx_canvas_demand(FxCanvas *canvas, const FxFrame *frame, FxRect part, FxTolerance tolerance);

// Demands exactly these palette entries, one for each pixel, and returns the bounds likewise.
FxRect fx_canvas_demand_entries(FxCanvas *canvas, const uint8_t *entries);

// The mean distance of what is shown from what is wanted, and the least that the palette allows,
// from a scattering of pixels that depends on `seed`.
void fx_canvas_measure(const FxCanvas *canvas, int seed, double *actual, double *least);
