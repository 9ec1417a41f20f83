// GIF files.
#pragma once

#include "output/writer.h"

extern const FxWriter fx_writer_gif;

// Browsers play a delay of 10 ms or less as 100 ms.
enum { FX_GIF_MAX_FPS = 50 };
