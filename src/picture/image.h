// Still images from the user's files: PNG, JPEG, WebP and SVG.
#pragma once

#include "base/error.h"
#include "base/frame.h"

// Immutable and reference-counted, and so shared between layers and threads.
typedef struct FxImage FxImage;

typedef enum { FX_FIT_CONTAIN, FX_FIT_COVER, FX_FIT_STRETCH } FxFit;

// Reads and decodes a plain file. Its contents, not its name, decide the format.
FxImage *fx_image_load(const char *path, GError **error);
FxImage *fx_image_decode(GBytes *bytes, const char *name, GError **error);
FxImage *fx_image_ref(FxImage *image);
void fx_image_unref(FxImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxImage, fx_image_unref)

// Its pixels at its own size, upright, with straight alpha.
const FxFrame *fx_image_pixels(const FxImage *image);

// The image fitted to `size` and centred, with premultiplied alpha.
FxFrame *fx_image_draw(const FxImage *image, FxSize size, FxFit fit, GError **error);

const char *fx_image_library_version(void);
