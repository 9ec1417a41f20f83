// An image or some words as a texture, made on the processor at the size that a pose shows it.
#pragma once

#include "render/placement.h"

// What the texture holds. It is made again only when this changes.
typedef struct {
    const FxImage *image; // NULL for words, which are quick to draw
    FxFit fit;
    FxSize fitted; // the box that the image is fitted to
    FxBox over;    // where that box lies in the texture
    FxSize size;
} FxRasterContents;

typedef struct {
    const FxStudio *studio;
    bool is_fixed; // in size, for the whole job
    FxPlacement placement;
    FxRasterContents contents;
    FxSurface texture;
    FxRect solid;   // a part of the texture that is opaque
    FxRegion cover; // all that it draws
} FxRaster;

// `layer` is the index of the layer whose poses it will be given.
FxRaster fx_raster_create(const FxStudio *studio, int layer);
void fx_raster_clear(FxRaster *raster);

// Shows `image` in the pose's box, or with NULL the layer's words. The image must outlive that.
bool fx_raster_place(FxRaster *raster, const FxPose *pose, const FxImage *image, GError **error);

// Where all of the image lies in the frame, before the layer's rotation. The cover must not be
// empty.
FxBox fx_raster_image_box(const FxRaster *raster);

// `region` lies within the cover.
bool fx_raster_draw(const FxRaster *raster, const FxRegion *region, const FxTarget *target,
                    GError **error);
