#include "render/program.h"

#include "base/embedded.h"

static const char version[] = "#version 330 core\n";

const char *fx_program_text(const char *name)
{
    return fx_embedded_find("shaders/runtime", name, ".glsl");
}

static bool attach(GLuint program, GLenum stage, const char *text, GError **error)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[4096] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fx_refuse(error, "%s", log);
    }
    glDeleteShader(shader);
    return compiled;
}

static bool link_program(GLuint program, GError **error)
{
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    char log[4096] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || fx_refuse(error, "%s", log);
}

GLuint fx_program_get(FxContext *context, const char *glsl, GError **error)
{
    return fx_program_get_with(context, "cover", glsl, error);
}

GLuint fx_program_get_with(FxContext *context, const char *cover, const char *glsl, GError **error)
{
    g_autofree char *fragment = g_strconcat(version, glsl, NULL);
    GLuint program = GPOINTER_TO_UINT(g_hash_table_lookup(fx_context_programs(context), fragment));
    if (program)
        return program;

    g_autofree char *vertex = g_strconcat(version, fx_program_text(cover), NULL);
    program = glCreateProgram();
    if (!attach(program, GL_VERTEX_SHADER, vertex, error) ||
        !attach(program, GL_FRAGMENT_SHADER, fragment, error) || !link_program(program, error)) {
        glDeleteProgram(program);
        return 0;
    }
    g_hash_table_insert(fx_context_programs(context), g_steal_pointer(&fragment),
                        GUINT_TO_POINTER(program));
    return program;
}
