#include "render/context.h"

#include "base/parse.h"

#include <glad/egl.h>
#include <glad/gl.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum { MAX_DEVICES = 32 };

static const char install_advice[] =
    "on Debian or Ubuntu, install the packages libegl1, libegl-mesa0 and libgl1-mesa-dri";

struct FxContext {
    EGLDisplay display; // never terminated: every context on a device shares it
    EGLContext egl;
    bool software;
    char *renderer;
    GHashTable *programs;
};

typedef struct {
    EGLenum platform;
    void *native;
    bool software; // by its own word; a device that claims otherwise may still turn out to be
} Candidate;

// Guards the list below and glad's function pointers, which are written once.
static pthread_mutex_t loader = PTHREAD_MUTEX_INITIALIZER;
static Candidate candidates[MAX_DEVICES + 1];
static int candidate_count;

void fx_context_prepare_process(void)
{
    g_setenv("EGL_LOG_LEVEL", "fatal", FALSE);
    g_setenv("MESA_DEBUG", "silent", FALSE);
    // Mesa complains about a cache folder that it cannot make.
    g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "fxrender", NULL);
    if (g_mkdir_with_parents(cache, 0700) == 0 && access(cache, W_OK) == 0)
        g_setenv("MESA_SHADER_CACHE_DIR", cache, FALSE);
    else
        g_setenv("MESA_SHADER_CACHE_DISABLE", "true", FALSE);
}

// Hardware first, then software, then the surfaceless platform. Never the default display, which
// follows $DISPLAY.
static bool find_candidates(GError **error)
{
    if (candidate_count > 0)
        return true;
    if (!gladLoaderLoadEGL(EGL_NO_DISPLAY) || !GLAD_EGL_EXT_platform_base)
        return fx_fail(error, "no usable EGL was found; %s", install_advice);

    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (GLAD_EGL_EXT_platform_device && eglQueryDevicesEXT && eglQueryDeviceStringEXT)
        eglQueryDevicesEXT(MAX_DEVICES, devices, &count);
    for (int software = 0; software <= 1; software++) {
        for (int i = 0; i < count; i++) {
            const char *extensions = eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
            if ((extensions && strstr(extensions, "EGL_MESA_device_software")) == software)
                candidates[candidate_count++] =
                    (Candidate){EGL_PLATFORM_DEVICE_EXT, devices[i], software};
        }
    }
    candidates[candidate_count++] = (Candidate){EGL_PLATFORM_SURFACELESS_MESA, NULL, true};
    return true;
}

// llvmpipe's results depend on fused multiply-add, and on the maker's approximate reciprocals.
static char *describe_processor(void)
{
    const char *override = g_getenv("GALLIUM_OVERRIDE_CPU_CAPS");
#ifdef __x86_64__
    const char *maker = __builtin_cpu_is("amd") ? "AMD" : "Intel";
    const char *features = __builtin_cpu_supports("fma") ? "FMA" : "no FMA";
#else
    const char *maker = "non-x86", *features = "native";
#endif
    return g_strdup_printf(", %s processor, %s", maker, override ? override : features);
}

static FxContext *start(const Candidate *candidate)
{
    static bool egl_loaded, gl_loaded;
    static const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                        3,
                                        EGL_CONTEXT_MINOR_VERSION,
                                        3,
                                        EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                        EGL_NONE};

    EGLDisplay display = eglGetPlatformDisplayEXT(candidate->platform, candidate->native, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL))
        return NULL;
    // Only an initialised display tells which version's functions exist.
    egl_loaded = egl_loaded || (gladLoaderLoadEGL(display) && eglBindAPI);
    if (!egl_loaded || !eglBindAPI(EGL_OPENGL_API))
        return NULL;

    g_autoptr(FxContext) context = g_new0(FxContext, 1);
    context->display = display;
    context->programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    context->egl = eglCreateContext(display, NULL, EGL_NO_CONTEXT, attributes);
    if (!context->egl || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->egl))
        return NULL;
    gl_loaded = gl_loaded || gladLoadGL(eglGetProcAddress);
    if (!gl_loaded)
        return NULL;

    const char *name = (const char *)glGetString(GL_RENDERER);
    context->software = strstr(name, "llvmpipe") || strstr(name, "softpipe");
    g_autofree char *processor = context->software ? describe_processor() : NULL;
    context->renderer = g_strconcat(name, ", ", glGetString(GL_VERSION), processor, NULL);

    GLuint vertices; // core GL draws nothing without one, even an empty one
    glGenVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
    glDisable(GL_DITHER);
    return g_steal_pointer(&context);
}

static FxContext *choose(const char *device, GError **error)
{
    bool any = g_str_equal(device, "auto"), software = g_str_equal(device, "software");
    bool gpu = g_str_equal(device, "gpu");
    int number = -1;
    fx_parse_whole(device, 0, G_MAXINT, &number, NULL);
    for (int i = 0; i < candidate_count; i++) {
        if (!any && !gpu && !(software && candidates[i].software) && i != number)
            continue;
        g_autoptr(FxContext) context = start(&candidates[i]);
        if (context && (i == number || any || context->software == software))
            return g_steal_pointer(&context);
    }
    if (gpu)
        fx_fail(error, "no GPU could be started; see 'fxrender devices', or use --device software");
    else if (number >= 0)
        fx_refuse(error, "there is no working device %d; see 'fxrender devices'", number);
    else
        fx_fail(error, "EGL has no device with OpenGL 3.3; %s", install_advice);
    return NULL;
}

FxContext *fx_context_create(const char *device, GError **error)
{
    pthread_mutex_lock(&loader);
    FxContext *context = find_candidates(error) ? choose(device, error) : NULL;
    pthread_mutex_unlock(&loader);
    return context;
}

void fx_context_destroy(FxContext *context)
{
    if (!context)
        return;
    if (context->egl) {
        eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(context->display, context->egl);
    }
    eglReleaseThread();
    g_hash_table_unref(context->programs);
    g_free(context->renderer);
    g_free(context);
}

const char *fx_context_renderer(const FxContext *context)
{
    return context->renderer;
}

GHashTable *fx_context_programs(FxContext *context)
{
    return context->programs;
}

static void clear_device(gpointer device)
{
    g_free(((FxDevice *)device)->name);
}

GArray *fx_context_list_devices(GError **error)
{
    g_autoptr(GArray) devices = g_array_new(FALSE, FALSE, sizeof(FxDevice));
    g_array_set_clear_func(devices, clear_device);
    pthread_mutex_lock(&loader);
    bool found = find_candidates(error);
    for (int i = 0; i < candidate_count; i++) {
        // The surfaceless platform is one of the others again, if any of them works.
        bool is_repeat = i == candidate_count - 1 && devices->len > 0;
        g_autoptr(FxContext) context = is_repeat ? NULL : start(&candidates[i]);
        if (context) {
            FxDevice device = {i, g_strdup(context->renderer), context->software};
            g_array_append_val(devices, device);
        }
    }
    pthread_mutex_unlock(&loader);
    if (found && devices->len == 0)
        fx_fail(error, "EGL has no device with OpenGL 3.3; %s", install_advice);
    return devices->len > 0 ? g_steal_pointer(&devices) : NULL;
}
