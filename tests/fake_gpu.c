// For LD_PRELOAD, with GALLIUM_DRIVER=softpipe. Makes softpipe pass as a GPU that Mesa's software
// device gives, as it gives d3d12 under WSL 2, while llvmpipe stays what it is. FX_GPU_FAILS makes
// that GPU fail: to "link" programs, to "allocate" surfaces, or with a number, once that many reads
// of pixels have succeeded.
#include <GL/glcorearb.h>
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

static atomic_long reads;

static bool is_gpu(void)
{
    const char *name = (const char *)REAL(glGetString)(GL_RENDERER);
    return name && strcmp(name, "softpipe") == 0;
}

// How the current context is to fail, or "".
static const char *failure(void)
{
    const char *how = getenv("FX_GPU_FAILS");
    return how && is_gpu() ? how : "";
}

const GLubyte *glGetString(GLenum name)
{
    return name == GL_RENDERER && is_gpu() ? (const GLubyte *)"Fake GPU" : REAL(glGetString)(name);
}

void glGetProgramiv(GLuint program, GLenum pname, GLint *params)
{
    REAL(glGetProgramiv)(program, pname, params);
    if (pname == GL_LINK_STATUS && strcmp(failure(), "link") == 0)
        *params = GL_FALSE;
}

GLenum glCheckFramebufferStatus(GLenum target)
{
    if (strcmp(failure(), "allocate") == 0)
        return GL_FRAMEBUFFER_UNSUPPORTED;
    return REAL(glCheckFramebufferStatus)(target);
}

void glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                  void *pixels)
{
    if (is_gpu() && type == GL_UNSIGNED_BYTE)
        reads++;
    REAL(glReadPixels)(x, y, width, height, format, type, pixels);
}

GLenum glGetError(void)
{
    const char *how = failure();
    char *end;
    long good_reads = strtol(how, &end, 10);
    return end != how && reads > good_reads ? GL_OUT_OF_MEMORY : REAL(glGetError)();
}
