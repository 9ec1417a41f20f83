// What a GIF's player shows, what it should show, and how far from that each pixel may be.
// A pixel is drawn again only when its wanted colour changes, so nothing that stands still
// flickers.
#pragma once

#include "gif/palette.h"

enum { FX_BLOCK = 8 }; // the side of the squares whose mean colours are kept true
#define FX_OPAQUE 0xff000000U

// How much error the eye lets pass, as distances.
typedef struct {
    int smooth; // on a gentle slope
    int edge;   // at most, on an edge that is moving
} FxTolerance;

// What will do for a pixel that is due.
typedef struct {
    uint32_t aim;      // the wanted colour, with its row's dither
    uint16_t limit;    // any entry within this distance of it will do
    uint8_t pick;      // and so will this one
    bool may_stay : 1; // and so will what it shows; the coder clears this if it draws the pixel
    bool exact : 1;    // it aims at a colour that the pixel has shown before
} FxDemand;

// How badly a palette suits a frame, as sums of distances.
typedef struct {
    double error;  // from each pixel that must be drawn to its nearest entry
    double strays; // the part of that which lies beyond the palette's reach
} FxMisfit;

// Pixels are FX_OPAQUE and a colour, or 0 if they are clear.
typedef struct {
    FxSize size;
    bool erased; // after each frame, as a transparent clip is
    uint32_t *wanted, *shown;
    uint32_t *first_wanted, *first_shown; // of frame 0, once that is coded; else NULL
    GArray *parts;                        // FxRect, on whole blocks: outside them nothing is due
    uint8_t *due; // 1 for each pixel that has a demand; the others must stay as they are
    FxDemand *demands;
    int32_t *block_errors; // the sum of distances in each block
    int64_t error;         // the sum of those

    // Room for working out one row's demands.
    uint16_t *limits;
    uint32_t *aims;
    uint8_t *unsettled;
    int *columns;
} FxCanvas;

void fx_canvas_init(FxCanvas *canvas, FxSize size, bool erased);

// Accepts a zeroed canvas.
void fx_canvas_clear(FxCanvas *canvas);

// Takes the next frame, which differs from the last only in `parts`, as what is wanted. For a
// canvas that is erased, `parts` must also hold all that is visible.
void fx_canvas_want(FxCanvas *canvas, const uint32_t *pixels, const FxRect *parts, int count);

// Works out the demands, given the pixels of the frame after this one. Returns the bounds of the
// pixels that cannot stay. It may be called again, with another palette, and must be if it gave up
// because the misfit's strays passed `most_strays`.
FxRect fx_canvas_demand(FxCanvas *canvas, const FxPalette *palette, const uint32_t *next,
                        FxTolerance tolerance, double most_strays, FxMisfit *misfit);

// Adds the colours of the pixels that are due to `evidence`, before or after they are `coded`.
void fx_canvas_gather(const FxCanvas *canvas, bool coded, FxEvidence *evidence);

// Call this once frame 0 is coded. From then on a pixel that returns to its first colour is drawn
// as it was at first, so that it does not change when the loop starts again.
void fx_canvas_mark_start(FxCanvas *canvas);

// Demands exactly what frame 0 showed, with `palette`, and returns the bounds as above.
FxRect fx_canvas_demand_start(FxCanvas *canvas, const FxPalette *palette);

// Demands the entry, and no other, for the pixel at index `at`.
static inline void fx_canvas_demand_entry(FxCanvas *canvas, size_t at, const FxPalette *palette,
                                          int entry)
{
    canvas->due[at] = 1;
    canvas->demands[at] = (FxDemand){.aim = palette->colors[entry], .pick = entry, .exact = true};
    canvas->shown[at] = FX_OPAQUE | palette->colors[entry];
}
