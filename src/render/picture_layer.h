// Lays a texture in a layer's box, with the layer's rotation and opacity.
#pragma once

#include "render/context.h"
#include "render/surface.h"
#include "scene/job.h"

typedef struct {
    const FxLayer *layer;
    GLuint program;
    FxRect box;      // snapped to whole pixels, so that an unrotated picture stays sharp
    FxRect bounds;   // of all that it touches, within the frame; may be empty
    FxSurface still; // an image or text layer's picture
} FxPictureLayer;

bool fx_picture_layer_init(FxPictureLayer *picture, FxContext *context, const FxJob *job,
                           const FxLayer *layer, const FxPass *pass, GError **error);
void fx_picture_layer_clear(FxPictureLayer *picture); // accepts a zeroed one

// Shades the part of `region` that it touches, in the bound surface. `texture` is premultiplied
// and has the box's size.
void fx_picture_layer_draw(const FxPictureLayer *picture, GLuint texture, const FxRegion *region);
