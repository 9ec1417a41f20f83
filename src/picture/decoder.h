// The two libraries that decode images. Any thread can call them. Each is handed the bytes and one
// decoder, so nothing in a file can make it open another file or run a program.
#pragma once

#include "base/error.h"
#include "base/frame.h"
#include "picture/image_format.h"

typedef struct {
    FxSize size;          // upright, and before any shrinking
    bool has_more_frames; // or pages
} FxImageHeader;

// Decodes the first frame of any format but BMP and SVG, upright and with straight alpha. `shrink`
// divides its sides: it is 1, or for a JPEG also 2, 4 or 8. The first call loads libvips, which
// sets an environment variable, so no other thread may be reading the environment then.
FxFrame *fx_vips_decode(const FxImageFile *file, int shrink, FxImageHeader *header, GError **error);

// Call it only once fx_vips_decode has succeeded.
const char *fx_vips_version(void);

// Decodes a BMP, with straight alpha.
FxFrame *fx_ffmpeg_decode(const FxImageFile *file, GError **error);
