// MP4, WebM, MOV and MKV files.
#pragma once

#include "output/writer.h"

extern const FxWriter fx_writer_video;
