// Guards against slips such as `fxrender dash-rect shot.png out.gif` and `fxrender *.glsl out.mp4`.
#pragma once

#include "base/error.h"

#include <stdint.h>

// Refuses to replace any file but an empty one, a raw .rgba, or one that fxrender made and nobody
// has edited.
bool fx_protect_check(const char *path, GError **error);

// The same for a file that is adapted from a person's own. It may replace one of the same subject.
bool fx_protect_check_adapted(const char *path, uint64_t subject, GError **error);
