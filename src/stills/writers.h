// The formats whose frames are still images: PNG, animated PNG and animated WebP.
#pragma once

#include "output/writer.h"

extern const FxWriter fx_writer_png, fx_writer_apng, fx_writer_webp;
