// Room for what an effect's prepare() returns in each pixel of a region.
#pragma once

#include "base/frame.h"

// The rectangles of a thin shape, such as an arc, are packed side by side. Any other keeps its
// form.
typedef struct {
    FxSize size;
    FxRect *places; // where each of the region's rectangles lies in a texture of that size
    bool packed;    // if not, all are moved alike
} FxKeptLayout;

FxKeptLayout fx_kept_layout_create(const FxRegion *region);
void fx_kept_layout_clear(FxKeptLayout *layout);
