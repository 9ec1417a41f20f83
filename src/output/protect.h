// Guards against slips such as `fxrender dash-rect shot.png out.gif` and `fxrender *.glsl out.mp4`.
#pragma once

#include "base/error.h"

// Refuses to replace any file but an empty one, a raw .rgba, or one that fxrender made and nobody
// has edited.
bool fx_protect_check(const char *path, GError **error);
