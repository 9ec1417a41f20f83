// What Mesa can be told only through the environment, which it reads when a display is initialised.
#pragma once

#include "gl/api.h"

#include <stdbool.h>

// Lets EGL find Mesa, keeps it quiet, and defines each variable that fx_mesa_initialize() changes.
// Call it before any thread starts: replacing a variable is safe while other threads read the
// environment, but adding one is not.
void fx_mesa_prepare_process(void);

// Calls eglInitialize(), having given Mesa a shader cache that no other build of it shares. With
// `force_software`, a display that is not yet initialised gets llvmpipe, whatever Mesa would have
// picked. Only one thread may call it at a time.
bool fx_mesa_initialize(EGLDisplay display, bool force_software);
