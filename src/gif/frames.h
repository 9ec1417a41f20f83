// Codes a GIF's frames: chooses each one's palette, and keeps the picture within its bounds.
#pragma once

#include "gif/canvas.h"

typedef struct {
    FxPalette *palette;
    double par; // its misfit's error when a new palette was last found to be no better
} FxCandidate;

enum { FX_GLOBAL_PALETTE, FX_FIRST_PALETTE, FX_LATEST_PALETTE, FX_CANDIDATES };

typedef struct {
    FxQuality quality;
    double loss; // from 0 to 1: how much fidelity is given up beyond that
    FxCanvas canvas;
    FxCandidate candidates[FX_CANDIDATES]; // tried in order; only the first is always there
    int coded;
    double leniency;  // the share of its tolerance that the clip can afford, from 0 to 1
    double overspent; // error beyond the budget, summed over the frames so far
} FxGifFrames;

// One coded frame.
typedef struct {
    FxRect part;
    const FxPalette *palette; // valid until the next frame is coded
    GByteArray *data;         // the caller's
} FxGifImage;

// Fits the global palette to `evidence`. The caller has set `quality` and `loss`.
bool fx_gif_frames_start(FxGifFrames *frames, const FxEvidence *evidence, FxSize size,
                         bool transparent, GError **error);

// Accepts a zeroed one.
void fx_gif_frames_clear(FxGifFrames *frames);

// Codes the frame that the canvas wants. `next` has the pixels of the one after it.
bool fx_gif_frames_code(FxGifFrames *frames, const uint32_t *next, FxGifImage *image,
                        GError **error);

// Codes the way from the last frame of an opaque clip back to exactly its first.
void fx_gif_frames_code_return(FxGifFrames *frames, FxGifImage *image);
