// Takes the place of loader.c where glad comes as a library, which has OpenGL but not EGL.
#include "gl/loader.h"

#include <stddef.h>

static PFNEGLQUERYDEVICESEXTPROC query_devices;
static PFNEGLQUERYDEVICESTRINGEXTPROC query_device_string;

bool fx_loader_open(void)
{
    query_devices = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    query_device_string =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    return true;
}

int fx_loader_list_devices(EGLDeviceEXT *devices, int capacity)
{
    EGLint count = 0;
    if (query_devices && query_device_string)
        query_devices(capacity, devices, &count);
    return count;
}

const char *fx_loader_device_extensions(EGLDeviceEXT device)
{
    return query_device_string(device, EGL_EXTENSIONS);
}

EGLDisplay fx_loader_get_display(EGLenum platform, void *native)
{
    return eglGetPlatformDisplay(platform, native, NULL);
}

bool fx_loader_load_egl(EGLDisplay display)
{
    (void)display;
    return true;
}

bool fx_loader_load_gl(void)
{
    static bool loaded;
    if (!loaded)
        loaded = gladLoadGLLoader((GLADloadproc)eglGetProcAddress) != 0;
    return loaded;
}
