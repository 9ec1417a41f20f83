// PNG files, and the chunks that they and APNG are made of.
#pragma once

#include "stills/queue.h"

enum { FX_PNG_HEADER_SIZE = 8 + 25 }; // the signature and IHDR

// Chooses the encoder and its options; the caller sets `put` and `data`.
FxStillQueue fx_png_queue(const FxClip *clip);

// Writes the signature and IHDR of `png`, followed by the stamp.
bool fx_png_write_header(FxSink *sink, const GByteArray *png, const char *stamp, GError **error);

bool fx_png_write_chunk(FxSink *sink, const char *type, const void *data, size_t size,
                        GError **error);
