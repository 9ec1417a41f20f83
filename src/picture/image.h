// Still images from the user's files, in sRGB and upright, as a browser shows them.
#pragma once

#include "base/error.h"
#include "base/frame.h"
#include "drawing/drawing.h"

#define FX_IMAGE_EXTENSIONS "png jpg jpeg webp gif bmp tif tiff avif heic heif svg"

// An image is immutable and reference-counted, so layers and threads can share it. It holds no
// pixels: they are decoded when they are drawn, and the latest are cached, so that drawing one
// image again and again costs only the scaling.
typedef struct FxImage FxImage;

typedef enum { FX_FIT_CONTAIN, FX_FIT_COVER, FX_FIT_STRETCH } FxFit;

// Opens a plain file, whose contents and not its name decide the format. A file that is damaged or
// past the limits is refused here, so drawing fails only if the file changes afterwards.
FxImage *fx_image_load(const char *path, GError **error);

// The same for an image that is in memory, which messages call `name`.
FxImage *fx_image_from_bytes(GBytes *bytes, const char *name, GError **error);

// Returns an image that shows `drawing`, and holds a reference to it.
FxImage *fx_image_from_drawing(const FxDrawing *drawing, const char *name);

// Is NULL unless the image is an SVG. The drawing lasts as long as the image.
const FxDrawing *fx_image_drawing(const FxImage *image);

FxImage *fx_image_ref(FxImage *image);
void fx_image_unref(FxImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxImage, fx_image_unref)

FxSize fx_image_size(const FxImage *image);

// Whether the file has more frames or pages than the first, which is the one that is drawn.
bool fx_image_has_more_frames(const FxImage *image);

// Returns a new frame with the image at its own size, with straight alpha.
FxFrame *fx_image_pixels(const FxImage *image, GError **error);

// Fits the image to a box of `size`, centred on whole pixels, and returns a new frame with `part`
// of that box, with premultiplied alpha. The cost depends on the part and not on `size`. A part
// may reach outside the box, and matches the same pixels of the whole to within a few levels.
FxFrame *fx_image_draw_part(const FxImage *image, FxSize size, FxFit fit, FxRect part,
                            GError **error);

// Fits the image to `box`, and returns a new frame of `size` in which that box is stretched over
// `over`. Fitting rounds to whole pixels, so only this keeps every zoom of one box in exact
// register.
FxFrame *fx_image_draw_zoomed(const FxImage *image, FxSize box, FxFit fit, FxBox over, FxSize size,
                              GError **error);

// Returns a new reference to an image that is drawn with its plain background made clear, so that a
// logo on white has a shape to tint. An image with transparency of its own, or of one colour, is
// returned as it is.
FxImage *fx_image_cut_out(FxImage *image, GError **error);

// The names and versions of the libraries that decode and scale the image, separated by ", ".
const char *fx_image_libraries(const FxImage *image);
