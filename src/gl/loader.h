// Loads the functions of api.h. Each step is done once, by one thread at a time, and is false if
// the system lacks what it needs.
#pragma once

#include "gl/api.h"

#include <stdbool.h>

// Loads enough of EGL to call the next three functions and eglInitialize().
bool fx_loader_open(void);

// Returns how many devices it has put in `devices`: none if EGL cannot list them.
int fx_loader_list_devices(EGLDeviceEXT *devices, int capacity);
const char *fx_loader_device_extensions(EGLDeviceEXT device);
EGLDisplay fx_loader_get_display(EGLenum platform, void *native);

// Loads the rest of EGL, which only an initialised display tells of.
bool fx_loader_load_egl(EGLDisplay display);

// Loads OpenGL. A context must be current.
bool fx_loader_load_gl(void);
