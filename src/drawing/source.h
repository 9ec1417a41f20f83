// Where a drawing comes from.
#pragma once

#include "base/error.h"
#include "base/frame.h"

typedef struct {
    GBytes *bytes;
    const char *name; // what messages call it
    bool is_file;     // whether `name` is its path, so that it may show files beside or beneath it
    // Decodes an image in it that is not PNG, JPEG or SVG, to straight alpha.
    FxFrame *(*decode)(GBytes *bytes, const char *name, GError **error);
} FxDrawingSource;
