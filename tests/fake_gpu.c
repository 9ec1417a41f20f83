// For LD_PRELOAD, with GALLIUM_DRIVER=softpipe. Makes softpipe pass as a GPU that Mesa's software
// device gives, as it gives d3d12 under WSL 2, while llvmpipe stays what it is. FX_GPU_FAILS makes
// that GPU fail: to "link" programs, to "allocate" surfaces, or with a number, once that many reads
// of pixels have succeeded.
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// The little of OpenGL that is needed, so that no header is.
typedef unsigned GLenum;
enum {
    GL_OUT_OF_MEMORY = 0x0505,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_RENDERER = 0x1F01,
    GL_LINK_STATUS = 0x8B82,
    GL_FRAMEBUFFER_UNSUPPORTED = 0x8CDD,
};

typedef void (*Function)(void);
Function eglGetProcAddress(const char *name);

static Function find_real(const char *name)
{
    static __typeof__(&eglGetProcAddress) find; // first set under the program's own lock
    if (!find)
        find = (__typeof__(find))dlsym(dlopen(REAL_EGL, RTLD_LAZY), "eglGetProcAddress");
    return find(name);
}

#define REAL(function) ((__typeof__(&(function)))find_real(#function))

static const char *glGetString(GLenum name);

static atomic_long reads;

static bool is_gpu(void)
{
    const char *name = REAL(glGetString)(GL_RENDERER);
    return name && strcmp(name, "softpipe") == 0;
}

// How the current context is to fail, or "".
static const char *failure(void)
{
    const char *how = getenv("FX_GPU_FAILS");
    return how && is_gpu() ? how : "";
}

static const char *glGetString(GLenum name)
{
    return name == GL_RENDERER && is_gpu() ? "Fake GPU" : REAL(glGetString)(name);
}

static void glGetProgramiv(unsigned program, GLenum pname, int *params)
{
    REAL(glGetProgramiv)(program, pname, params);
    if (pname == GL_LINK_STATUS && strcmp(failure(), "link") == 0)
        *params = 0;
}

static GLenum glCheckFramebufferStatus(GLenum target)
{
    if (strcmp(failure(), "allocate") == 0)
        return GL_FRAMEBUFFER_UNSUPPORTED;
    return REAL(glCheckFramebufferStatus)(target);
}

static void glReadPixels(int x, int y, int width, int height, GLenum format, GLenum type,
                         void *pixels)
{
    if (is_gpu() && type == GL_UNSIGNED_BYTE)
        reads++;
    REAL(glReadPixels)(x, y, width, height, format, type, pixels);
}

static GLenum glGetError(void)
{
    const char *how = failure();
    char *end;
    long good_reads = strtol(how, &end, 10);
    return end != how && reads > good_reads ? GL_OUT_OF_MEMORY : REAL(glGetError)();
}

Function eglGetProcAddress(const char *name)
{
    static const struct {
        const char *name;
        Function function;
    } fakes[] = {{"glGetString", (Function)glGetString},
                 {"glGetProgramiv", (Function)glGetProgramiv},
                 {"glCheckFramebufferStatus", (Function)glCheckFramebufferStatus},
                 {"glReadPixels", (Function)glReadPixels},
                 {"glGetError", (Function)glGetError}};
    for (size_t i = 0; i < sizeof fakes / sizeof *fakes; i++)
        if (strcmp(name, fakes[i].name) == 0)
            return fakes[i].function;
    return find_real(name);
}
