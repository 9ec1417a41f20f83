#include "gl/program.h"

#include "base/embedded.h"

// Each holds a megabyte or more of the driver's memory, and most come back quickly from its cache.
enum { SPARE_PROGRAMS = 6 };

typedef struct {
    GLuint name;
    int idle_passes;
} Entry;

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
    return fx_program_get_with(context, "squares", glsl, error);
}

GLuint fx_program_get_with(FxContext *context, const char *cover, const char *glsl, GError **error)
{
    g_autofree char *fragment = g_strconcat(version, glsl, NULL);
    Entry *entry = g_hash_table_lookup(fx_context_programs(context), fragment);
    if (entry) {
        entry->idle_passes = 0;
        return entry->name;
    }

    g_autofree char *vertex = g_strconcat(version, fx_program_text(cover), NULL);
    GLuint program = glCreateProgram();
    if (!attach(program, GL_VERTEX_SHADER, vertex, error) ||
        !attach(program, GL_FRAGMENT_SHADER, fragment, error) || !link_program(program, error)) {
        glDeleteProgram(program);
        return 0;
    }
    g_hash_table_insert(fx_context_programs(context), g_steal_pointer(&fragment),
                        g_memdup2(&(Entry){.name = program}, sizeof(Entry)));
    return program;
}

static int least_idle_first(const void *a, const void *b)
{
    return ((const Entry *)a)->idle_passes - ((const Entry *)b)->idle_passes;
}

static gboolean is_deleted(gpointer source G_GNUC_UNUSED, gpointer entry,
                           gpointer data G_GNUC_UNUSED)
{
    return ((Entry *)entry)->name == 0;
}

void fx_program_trim(FxContext *context)
{
    GHashTable *programs = fx_context_programs(context);
    g_autoptr(GList) entries = g_list_sort(g_hash_table_get_values(programs), least_idle_first);
    int spare = 0;
    glUseProgram(0);
    for (GList *link = entries; link; link = link->next) {
        Entry *entry = link->data;
        if (entry->idle_passes++ > 0 && ++spare > SPARE_PROGRAMS) {
            glDeleteProgram(entry->name);
            entry->name = 0;
        }
    }
    g_hash_table_foreach_remove(programs, is_deleted, NULL);
}
