#include "gl/context.h"

#include "base/parse.h"
#include "gl/loader.h"
#include "gl/mesa.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 32 };

static const char install_advice[] =
    "on Debian or Ubuntu, install the packages libegl1, libegl-mesa0 and libgl1-mesa-dri";

struct FxContext {
    EGLDisplay display; // never terminated: every context on a device shares it
    EGLContext egl;
    bool software, has_loop_budget;
    char *renderer;
    GHashTable *programs;
};

typedef struct {
    EGLenum platform;
    void *native;
    bool may_be_software; // only starting it tells: under WSL 2, Mesa's software device is the GPU
    bool force_software;
} Candidate;

// Guards the list below and glad's function pointers, which are written once, and the starting of
// displays.
static pthread_mutex_t loader = PTHREAD_MUTEX_INITIALIZER;
static Candidate candidates[MAX_DEVICES + 1];
static int candidate_count;

void fx_context_prepare_process(void)
{
    fx_mesa_prepare_process();
}

// Hardware first, then software, then the surfaceless platform. Never the default display, which
// follows $DISPLAY.
static void find_candidates(void)
{
    if (candidate_count > 0 || !fx_loader_open())
        return;
    EGLDeviceEXT devices[MAX_DEVICES];
    int count = fx_loader_list_devices(devices, MAX_DEVICES);
    for (int software = 0; software <= 1; software++) {
        for (int i = 0; i < count; i++) {
            const char *extensions = fx_loader_device_extensions(devices[i]);
            if ((extensions && strstr(extensions, "EGL_MESA_device_software")) == software)
                candidates[candidate_count++] = (Candidate){.platform = EGL_PLATFORM_DEVICE_EXT,
                                                            .native = devices[i],
                                                            .may_be_software = software};
        }
    }
    // Left to itself it would be one of the devices again. As a display of its own, it can be
    // llvmpipe while the software device is something else.
    candidates[candidate_count++] = (Candidate){.platform = EGL_PLATFORM_SURFACELESS_MESA,
                                                .may_be_software = true,
                                                .force_software = count > 0};
}

// See shaders/runtime/guard.glsl. Zink on lavapipe has llvmpipe in its name, and the same budget.
static bool has_loop_budget(const char *name, const char *version)
{
    const char *mesa = strstr(version, "Mesa ");
    return strstr(name, "llvmpipe") && mesa && strtol(mesa + strlen("Mesa "), NULL, 10) < 25;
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
    static const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                        3,
                                        EGL_CONTEXT_MINOR_VERSION,
                                        3,
                                        EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                        EGL_NONE};

    EGLDisplay display = fx_loader_get_display(candidate->platform, candidate->native);
    if (display == EGL_NO_DISPLAY || !fx_mesa_initialize(display, candidate->force_software))
        return NULL;
    if (!fx_loader_load_egl(display) || !eglBindAPI(EGL_OPENGL_API))
        return NULL;

    g_autoptr(FxContext) context = g_new0(FxContext, 1);
    context->display = display;
    context->programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    context->egl = eglCreateContext(display, NULL, EGL_NO_CONTEXT, attributes);
    if (!context->egl || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->egl))
        return NULL;
    if (!fx_loader_load_gl())
        return NULL;

    const char *name = (const char *)glGetString(GL_RENDERER);
    const char *version = (const char *)glGetString(GL_VERSION);
    context->has_loop_budget = has_loop_budget(name, version);
    context->software = strstr(name, "llvmpipe") || strstr(name, "softpipe");
    g_autofree char *processor = context->software ? describe_processor() : NULL;
    context->renderer = g_strconcat(name, ", ", version, processor, NULL);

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
        if (!any && !gpu && !(software && candidates[i].may_be_software) && i != number)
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
    find_candidates();
    FxContext *context = choose(device, error);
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

bool fx_context_is_software(const FxContext *context)
{
    return context->software;
}

bool fx_context_has_loop_budget(const FxContext *context)
{
    return context->has_loop_budget;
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
    find_candidates();
    bool has_software = false;
    for (int i = 0; i < candidate_count; i++) {
        if (candidates[i].force_software && has_software)
            continue;
        g_autoptr(FxContext) context = start(&candidates[i]);
        if (!context)
            continue;
        FxDevice device = {
            .number = i, .name = g_strdup(context->renderer), .software = context->software};
        g_array_append_val(devices, device);
        has_software |= context->software;
    }
    pthread_mutex_unlock(&loader);
    if (devices->len == 0) {
        fx_fail(error, "EGL has no device with OpenGL 3.3; %s", install_advice);
        return NULL;
    }
    return g_steal_pointer(&devices);
}
