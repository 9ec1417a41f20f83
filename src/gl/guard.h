// Notices when llvmpipe cuts a shader's loops short; see shaders/runtime/guard.glsl.
#pragma once

#include "gl/surface.h"

// Runs the current program on a region of the bound surface. If it is `guarded`, that is, it ends
// with fxguard_check(), fails unless every pixel's loops ran to their end.
bool fx_guard_shade(const FxRegion *region, bool guarded, const char *name, GError **error);
