// Looks at a few frames of a motion, to tell whether going from one to another would jump.
#pragma once

#include "base/error.h"
#include "base/frame.h"

// Something that can be drawn at any position, which is counted in frames and may have a fraction.
typedef struct {
    // Returns a new frame, or NULL with an error. With a `stride` above 1, it has only every so
    // many pixels.
    FxFrame *(*draw)(void *subject, double position, int stride, GError **error);
    void *subject;
    int sketch_stride; // for a first look; 1 if `draw` cannot skip pixels
    bool has_feedback; // going back to an earlier position is slow
} FxSeamSource;

// The stride that makes a cheap sketch of a picture of this size.
int fx_seam_sketch_stride(FxSize size);

// Tells whether the source is back where it started after `period` frames, in position and in
// direction. One pixel that is two levels off is enough for a no, unless a quarter of a frame's
// time, or the noise of rounding, accounts for it.
bool fx_seam_closes(const FxSeamSource *source, double period, bool *closes, GError **error);

// Tells whether the frame before `position` leads into it as smoothly as the next one follows.
bool fx_seam_leads_in(const FxSeamSource *source, double position, bool *smooth, GError **error);
