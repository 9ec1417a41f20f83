// Pixels, and the parts of a frame: all that drawing and writing have in common.
#pragma once

#include "base/color.h"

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

typedef enum { FX_QUALITY_DRAFT, FX_QUALITY_NORMAL, FX_QUALITY_BEST } FxQuality;

typedef struct {
    int width, height;
} FxSize;

typedef struct {
    int x, y, width, height; // pixels, from the top left
} FxRect;

typedef struct {
    double x, y, width, height; // likewise
} FxBox;

typedef struct {
    double x, y;
} FxPoint;

// Rectangles that do not overlap.
typedef struct {
    FxRect *rects;
    int count;
    FxRect bounds;
} FxRegion;

// A region that borrows one rectangle, which must be a variable.
#define FX_REGION_OF(rect) ((FxRegion){.rects = &(rect), .count = 1, .bounds = (rect)})

// Loops over a region, whose `rects` may be NULL. NOLINTBEGIN(bugprone-macro-parentheses)
#define FX_EACH_RECT(rect, region)                                                                 \
    for (const FxRect *rect = (region)->rects; rect && rect < (region)->rects + (region)->count;   \
         rect++)
// NOLINTEND(bugprone-macro-parentheses)

enum { FX_TILE = 16 };

typedef struct {
    FxSize size;
    uint8_t *pixels; // RGBA, 8 bits, top row first, rows unpadded
    // Where a frame from the renderer differs from the one before it: all of it in a clip's first.
    // Each rectangle starts on a multiple of FX_TILE, and ends on one or at the frame's edge.
    FxRegion damage;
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

// Whether every pixel in the rectangle is.
bool fx_frame_is_opaque(const FxFrame *frame, FxRect rect);

// Each of these two returns a region that owns its rectangles. An empty rectangle gives none.
FxRegion fx_region_create(FxRect rect);
FxRegion fx_region_intersect(const FxRegion *a, const FxRegion *b);
void fx_region_clear(FxRegion *region);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxRegion, fx_region_clear)

int fx_region_area(const FxRegion *region);

// Is all zeros if they do not meet.
FxRect fx_rect_intersect(FxRect a, FxRect b);

static inline double fx_mix(double from, double to, double mix)
{
    return from + (to - from) * mix;
}

// Goes from 0 to 1 as `x` does, starting and ending at rest.
static inline double fx_ease(double x)
{
    x = CLAMP(x, 0, 1);
    return x * x * (3 - 2 * x);
}

static inline bool fx_boxes_equal(FxBox a, FxBox b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static inline FxPoint fx_box_centre(FxBox box)
{
    return (FxPoint){box.x + box.width / 2, box.y + box.height / 2};
}

static inline double fx_box_area(FxBox box)
{
    return box.width * box.height;
}

static inline FxBox fx_box_grow(FxBox box, double margin)
{
    return (FxBox){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

static inline bool fx_box_holds(FxBox outer, FxBox inner)
{
    return inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width &&
           inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

// How far apart two boxes are; 0 if they meet. A point is a box with no size.
double fx_box_gap(FxBox a, FxBox b);

// The smallest box round both.
FxBox fx_box_union(FxBox a, FxBox b);

FxBox fx_box_mix(FxBox from, FxBox to, double mix);

// The nearest box on whole pixels, in which a picture that is not turned stays sharp.
FxBox fx_box_snap(FxBox box);

// The whole pixels, within `limits`, that a box touches once it is grown by `margin`; or all zeros.
FxRect fx_box_pixels(FxBox box, double margin, FxSize limits);

// Turns it clockwise about `centre`.
FxPoint fx_point_turn(FxPoint point, FxPoint centre, double degrees);

// The upright box round one that is turned about its centre.
FxBox fx_box_turned_bounds(FxBox box, double degrees);

// The smallest rectangle round both. An empty one adds nothing.
FxRect fx_rect_union(FxRect a, FxRect b);

// Shrinks both sides alike, to even numbers so that video needs no padding.
FxSize fx_size_scale(FxSize size, double scale);

// Where `rect`, which is in a box of size `box`, lies when that box is stretched over `over`.
FxBox fx_rect_stretch(FxRect rect, FxSize box, FxBox over);
