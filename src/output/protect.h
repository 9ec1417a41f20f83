// Guards against slips such as `fxrender dash-rect shot.png out.gif` and `fxrender *.glsl out.mp4`.
#pragma once

#include "base/error.h"

// Refuses to replace a still image, shader, preset or page that fxrender did not make.
bool fx_protect_check(const char *path, GError **error);
