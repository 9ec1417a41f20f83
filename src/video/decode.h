// Reads a frame back from a file that fxrender wrote.
#pragma once

#include "base/frame.h"

// Returns the frame that starts at `seconds`, scaled to `size`, with straight alpha. Returns NULL
// if no frame starts then, or if FFmpeg cannot read the file.
FxFrame *fx_decode_frame(const char *path, double seconds, FxSize size);
