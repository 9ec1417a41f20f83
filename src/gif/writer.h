// GIF files.
#pragma once

#include "output/writer.h"

extern const FxWriter fx_writer_gif;
