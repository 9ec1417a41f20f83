// A texture that can be drawn into. Row 0 is the top of the picture, so frames need no flip.
#pragma once

#include "base/error.h"
#include "base/frame.h"
#include "gl/api.h"
#include "gl/context.h"

typedef struct {
    GLuint texture, framebuffer;
    FxSize size;
} FxSurface;

// `format` is a sized colour format. `pixels` are 8-bit RGBA, or NULL to leave it undefined.
bool fx_surface_init(FxSurface *surface, FxSize size, GLenum format, const void *pixels,
                     GError **error);
void fx_surface_release(FxSurface *surface); // accepts a zeroed one
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxSurface, fx_surface_release)

// Makes it an 8-bit surface with these pixels, in the memory that it has if the size is the same.
bool fx_surface_load(FxSurface *surface, const FxFrame *pixels, GError **error);

// Makes it what is drawn into and read from.
void fx_surface_bind(const FxSurface *surface);

// A surface, and how premultiplied colours are put on it.
typedef struct {
    const FxSurface *surface;
    enum { FX_BLEND_REPLACE, FX_BLEND_OVER, FX_BLEND_ADD } blend;
    float weight; // of what is added; fx_surface_resolve() heeds it in any blend, unless it is 0
} FxTarget;

// Binds the surface and sets the blending.
void fx_target_bind(const FxTarget *target);

// Gives a region, or with NULL the whole surface, one colour, and leaves the surface bound.
void fx_surface_fill(const FxSurface *surface, const FxRegion *region, const float color[4]);

// Puts a region of a premultiplied surface on the target, with straight alpha if `straighten`.
bool fx_surface_resolve(FxContext *context, const FxSurface *from, const FxTarget *to,
                        bool straighten, const FxRegion *region, GError **error);

// Runs the current program on these pixels of the bound surface.
void fx_surface_shade_rect(FxRect rect);
void fx_surface_shade(const FxRegion *region);

// A square of a grid that starts at the surface's corner.
typedef struct {
    int16_t column, row;
} FxSquare;

// The same on squares of that side, all in one draw, which is far cheaper than as rectangles.
// The program must be one from fx_program_get().
void fx_surface_shade_squares(const FxSquare *squares, int count, int side);

// Returns a new frame with these pixels of the bound surface.
FxFrame *fx_surface_read(FxRect rect);

// Copies a region between surfaces of one size, and leaves `to` bound.
void fx_surface_copy(const FxSurface *from, const FxSurface *to, const FxRegion *region);

// The same, with the corner of `from` lying at a point of `to`.
void fx_surface_paste(const FxSurface *from, int x, int y, const FxSurface *to,
                      const FxRegion *region);
