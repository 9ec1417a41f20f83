// Pixels, and the parts of a frame: all that drawing and writing have in common.
#pragma once

#include <glib.h>
#include <inttypes.h>
#include <stdbool.h>

// A pixel loop marked so is compiled for each instruction set, and the loader picks one.
// Sanitizers start up too late for the loader's choice.
#if defined(__x86_64__) && !defined(FX_SANITIZED)
#define FX_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define FX_VECTORISED
#endif

typedef struct {
    uint8_t r, g, b, a; // sRGB, straight alpha
} FxColor;

typedef enum { FX_QUALITY_DRAFT, FX_QUALITY_NORMAL, FX_QUALITY_BEST } FxQuality;

typedef struct {
    int width, height;
} FxSize;

typedef struct {
    int x, y, width, height; // pixels, from the top left
} FxRect;

// Rectangles that do not overlap. Each starts on a multiple of FX_TILE, and ends on one or at the
// frame's edge.
enum { FX_TILE = 16 };
typedef struct {
    FxRect *rects;
    int count;
    FxRect bounds;
} FxRegion;

typedef struct {
    FxSize size;
    uint8_t *pixels;        // RGBA, 8 bits, top row first, rows unpadded
    const FxRegion *moving; // borrowed: outside it, all frames of a clip are the same
} FxFrame;

// A frame of clear pixels. Frames from the renderer hold straight alpha.
FxFrame *fx_frame_create(FxSize size);
void fx_frame_destroy(FxFrame *frame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxFrame, fx_frame_destroy)

static inline size_t fx_frame_bytes(const FxFrame *frame)
{
    return (size_t)frame->size.width * frame->size.height * 4;
}

static inline uint8_t *fx_frame_at(const FxFrame *frame, int x, int y)
{
    return frame->pixels + ((size_t)y * frame->size.width + x) * 4;
}

static inline FxRect fx_rect_whole(FxSize size)
{
    return (FxRect){0, 0, size.width, size.height};
}

// The mean colour of what is visible in the frame.
FxColor fx_frame_mean_color(const FxFrame *frame);

int fx_region_area(const FxRegion *region);

// The smallest rectangle round both. An empty one adds nothing.
FxRect fx_rect_union(FxRect a, FxRect b);

// Shrinks both sides alike, to even numbers so that video needs no padding.
FxSize fx_size_scale(FxSize size, double scale);
