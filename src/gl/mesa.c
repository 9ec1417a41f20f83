#include "gl/mesa.h"

#include <dlfcn.h>
#include <glib.h>
#include <link.h>
#include <malloc.h>
#include <sys/stat.h>
#include <unistd.h>

static char *cache_root; // NULL if the user chose a folder, or if there can be no cache

void fx_mesa_prepare_process(void)
{
    // llvmpipe takes megabytes for each frame's draws and frees them again. Handing those back to
    // the kernel each time would cost a page fault for every dozen cells.
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
#ifdef FX_EGL_VENDORS // the system's drivers are still found, and come first
    g_setenv("__EGL_VENDOR_LIBRARY_DIRS",
             "/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d:" FX_EGL_VENDORS, FALSE);
#endif
    g_setenv("EGL_LOG_LEVEL", "fatal", FALSE);
    g_setenv("MESA_DEBUG", "silent", FALSE);
    g_setenv("LIBGL_ALWAYS_SOFTWARE", "false", FALSE);
    g_setenv("GALLIUM_DRIVER", "", FALSE);
    if (g_getenv("MESA_SHADER_CACHE_DIR"))
        return;

    // Mesa complains about a cache folder that it cannot make.
    g_autofree char *root = g_build_filename(g_get_user_cache_dir(), "fxrender", NULL);
    if (g_mkdir_with_parents(root, 0700) == 0 && access(root, W_OK) == 0) {
        g_setenv("MESA_SHADER_CACHE_DIR", root, TRUE);
        cache_root = g_steal_pointer(&root);
    } else {
        g_setenv("MESA_SHADER_CACHE_DISABLE", "true", FALSE);
    }
}

// Mesa opens its cache before it can be asked its version, so its library's file stands for that.
// NULL if Mesa is not loaded.
static char *identify_build(void)
{
    void *library = dlopen("libEGL_mesa.so.0", RTLD_LAZY | RTLD_NOLOAD);
    if (!library)
        return NULL;
    struct link_map *loaded;
    struct stat file;
    char *identity = NULL;
    if (dlinfo(library, RTLD_DI_LINKMAP, &loaded) == 0 && stat(loaded->l_name, &file) == 0)
        identity = g_strdup_printf("mesa-%08x-%jx-%jx", g_str_hash(loaded->l_name),
                                   (uintmax_t)file.st_size, (uintmax_t)file.st_mtime);
    dlclose(library);
    return identity;
}

// Versions of Mesa map the cache's index at different sizes, and one that shrinks it kills the
// others with SIGBUS.
static void choose_cache_folder(void)
{
    g_autofree char *root = g_steal_pointer(&cache_root);
    g_autofree char *build = root ? identify_build() : NULL;
    if (!build)
        return;
    g_autofree char *folder = g_build_filename(root, build, NULL);
    g_setenv("MESA_SHADER_CACHE_DIR", folder, TRUE);
}

bool fx_mesa_initialize(EGLDisplay display, bool force_software)
{
    choose_cache_folder();
    if (!force_software)
        return eglInitialize(display, NULL, NULL);

    // The first keeps Mesa from the kernel's GPUs, and the second from those that it reaches
    // through its software device, as under WSL 2.
    g_autofree char *always_software = g_strdup(g_getenv("LIBGL_ALWAYS_SOFTWARE"));
    g_autofree char *driver = g_strdup(g_getenv("GALLIUM_DRIVER"));
    g_setenv("LIBGL_ALWAYS_SOFTWARE", "true", TRUE);
    g_setenv("GALLIUM_DRIVER", "llvmpipe", TRUE);
    bool initialized = eglInitialize(display, NULL, NULL);
    g_setenv("LIBGL_ALWAYS_SOFTWARE", always_software, TRUE);
    g_setenv("GALLIUM_DRIVER", driver, TRUE);
    return initialized;
}
