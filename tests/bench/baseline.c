// The usual way: draw each whole frame of a Shadertoy shader, read it back, write it to a pipe.
#include "base/parse.h"
#include "gl/program.h"
#include "gl/surface.h"

#include <stdio.h>

// Drawing upside down spares ffmpeg a flip.
static const char wrapper[] =
    "uniform vec3 iResolution;\nuniform float iTime;\nout vec4 result;\n"
    "%s\nvoid main() {\n"
    "    mainImage(result, vec2(gl_FragCoord.x, iResolution.y - gl_FragCoord.y));\n"
    "}\n";

static bool run(char **argv, GError **error)
{
    g_autofree char *shader = NULL;
    FxSize size;
    int fps, frames;
    if (!g_file_get_contents(argv[1], &shader, NULL, error) ||
        !fx_parse_size(argv[2], &size, error) || !fx_parse_whole(argv[3], 1, 1000, &fps, error) ||
        !fx_parse_whole(argv[4], 1, G_MAXINT, &frames, error))
        return false;
    fx_context_prepare_process();
    g_autoptr(FxContext) context = fx_context_create("software", error);
    g_autofree char *glsl = g_strdup_printf(wrapper, shader);
    GLuint program = context ? fx_program_get(context, glsl, error) : 0;
    if (!program)
        return false;
    g_auto(FxSurface) surface = {0};
    if (!fx_surface_init(&surface, size, GL_RGBA8, NULL, error))
        return false;

    g_autoptr(FxFrame) frame = fx_frame_create(size);
    glUseProgram(program);
    glUniform3f(glGetUniformLocation(program, "iResolution"), (float)size.width, (float)size.height,
                1);
    for (int i = 0; i < frames; i++) {
        glUniform1f(glGetUniformLocation(program, "iTime"), (float)i / (float)fps);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, frame->pixels);
        if (fwrite(frame->pixels, fx_frame_bytes(frame), 1, stdout) != 1)
            return fx_fail(error, "cannot write a frame");
    }
    return true;
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    if (argc == 5 && run(argv, &error))
        return 0;
    (void)fprintf(stderr, "%s\n", error ? error->message : "usage: baseline SHADER WxH FPS FRAMES");
    return 1;
}
