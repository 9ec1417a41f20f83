// Lays a texture in the frame: in a layer's box, with its rotation and opacity.
#pragma once

#include "render/painter.h"

typedef struct {
    FxBox box;       // the layer's, in the frame and before its rotation
    FxBox window;    // the part of that which the texture shows, likewise
    double rotation; // degrees, clockwise about the box's centre
    double opacity;
    FxColor tint;  // clear for none
    bool filtered; // false if each of the texture's pixels falls on one of the frame's
} FxPlacement;

// The part of a turned box that can be seen in the frame, in whole pixels from the box's corner.
// It is empty if there is none.
FxRect fx_box_visible_part(FxBox box, double rotation, FxSize frame);

// Returns a new region with all that the placement touches in the frame.
FxRegion fx_placement_cover(const FxPlacement *placement, FxSize frame);

// The three columns of the matrix that takes the frame's pixels to the texture's coordinates.
void fx_placement_to_texture(const FxPlacement *placement, float matrix[6]);

// Binds a texture, to be sampled as the placement needs.
void fx_placement_bind(const FxPlacement *placement, GLuint texture);

// `texture` is premultiplied.
bool fx_placement_draw(const FxPlacement *placement, FxContext *context, GLuint texture,
                       const FxRegion *region, const FxTarget *target, GError **error);
