// Writes a video, and then in a second file its first frame as a PNG, to be shown until it plays.
#pragma once

#include "output/writer.h"

extern const FxWriter fx_writer_video_and_poster;
