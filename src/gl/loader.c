#include "gl/loader.h"

#include <stddef.h>

bool fx_loader_open(void)
{
    return gladLoaderLoadEGL(EGL_NO_DISPLAY) != 0 && GLAD_EGL_EXT_platform_base;
}

int fx_loader_list_devices(EGLDeviceEXT *devices, int capacity)
{
    EGLint count = 0;
    if (GLAD_EGL_EXT_platform_device && eglQueryDevicesEXT && eglQueryDeviceStringEXT)
        eglQueryDevicesEXT(capacity, devices, &count);
    return count;
}

const char *fx_loader_device_extensions(EGLDeviceEXT device)
{
    return eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
}

EGLDisplay fx_loader_get_display(EGLenum platform, void *native)
{
    return eglGetPlatformDisplayEXT(platform, native, NULL);
}

// Loading again would write pointers that other threads are calling through.
bool fx_loader_load_egl(EGLDisplay display)
{
    static bool loaded;
    if (!loaded)
        loaded = gladLoaderLoadEGL(display) != 0 && eglBindAPI;
    return loaded;
}

bool fx_loader_load_gl(void)
{
    static bool loaded;
    if (!loaded)
        loaded = gladLoadGL(eglGetProcAddress) != 0;
    return loaded;
}
