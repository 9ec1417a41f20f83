// The formats that images may have, told apart by their contents.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    FX_IMAGE_UNKNOWN,
    FX_IMAGE_PNG,
    FX_IMAGE_JPEG,
    FX_IMAGE_WEBP,
    FX_IMAGE_GIF,
    FX_IMAGE_TIFF,
    FX_IMAGE_HEIF, // AVIF and HEIC
    FX_IMAGE_BMP,
    FX_IMAGE_SVG,
} FxImageFormat;

// An image file in memory. It borrows its strings and bytes.
typedef struct {
    const char *name;
    FxImageFormat format;
    const uint8_t *data;
    size_t size;
} FxImageFile;

FxImageFile fx_image_file_identify(GBytes *bytes, const char *name);

// Returns the data of the PNG chunk of this type, if one with at least `size` bytes comes before
// the pixels. Otherwise, and for other formats, returns NULL.
const uint8_t *fx_image_file_png_chunk(const FxImageFile *file, const char *type, size_t size);

// Whether the file is an APNG or a HEIF sequence, in which libvips sees a single image.
bool fx_image_file_hides_frames(const FxImageFile *file);
