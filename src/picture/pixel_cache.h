// The images that were decoded last, within a fixed amount of memory for the whole process. Any
// thread can use it.
#pragma once

#include "base/frame.h"

// A decoded frame that stays valid until it is released, even if the cache has dropped it.
typedef struct {
    FxFrame *frame;
    const void *owner;
    int shrink;
} FxCachedPixels;

void fx_cached_pixels_release(FxCachedPixels *pixels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxCachedPixels, fx_cached_pixels_release)

// Returns a new reference, or NULL if the frame is not there.
FxCachedPixels *fx_pixel_cache_find(const void *owner, int shrink);

// Takes the frame over and returns a new reference. The newest frame is kept whatever its size.
FxCachedPixels *fx_pixel_cache_add(const void *owner, int shrink, FxFrame *frame);

// Drops an owner's frames. Call it before the owner is freed.
void fx_pixel_cache_forget(const void *owner);
