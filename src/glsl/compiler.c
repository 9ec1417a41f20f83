#include "glsl/compiler.h"

#include "glsl/spirv_limits.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <pthread.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(glslang_shader_t, glslang_shader_delete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(glslang_program_t, glslang_program_delete)

static const glslang_messages_t lenient =
    GLSLANG_MSG_RELAXED_ERRORS_BIT | GLSLANG_MSG_SUPPRESS_WARNINGS_BIT;

static void start_glslang(void)
{
    glslang_initialize_process();
}

static glslang_input_t describe(const char *glsl)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_glslang);
    return (glslang_input_t){.language = GLSLANG_SOURCE_GLSL,
                             .stage = GLSLANG_STAGE_FRAGMENT,
                             .client = GLSLANG_CLIENT_OPENGL,
                             .client_version = GLSLANG_TARGET_OPENGL_450,
                             .target_language = GLSLANG_TARGET_SPV,
                             .target_language_version = GLSLANG_TARGET_SPV_1_0,
                             .code = glsl,
                             .default_version = 450,
                             .default_profile = GLSLANG_NO_PROFILE,
                             .messages = lenient,
                             .resource = glslang_default_resource()};
}

static void *refuse_with_log(const char *log, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(log, -1); // it may quote half of a character
    fx_refuse(error, "%s", valid);
    return NULL;
}

char *fx_compiler_preprocess(const char *glsl, GError **error)
{
    glslang_input_t input = describe(glsl);
    g_autoptr(glslang_shader_t) shader = glslang_shader_create(&input);
    if (!glslang_shader_preprocess(shader, &input))
        return refuse_with_log(glslang_shader_get_info_log(shader), error);
    return g_strdup(glslang_shader_get_preprocessed_code(shader));
}

// Returns an array of SPIR-V words.
static GArray *compile(const char *glsl, glslang_messages_t link_options, GError **error)
{
    glslang_input_t input = describe(glsl);
    g_autoptr(glslang_shader_t) shader = glslang_shader_create(&input);
    glslang_shader_set_options(shader, GLSLANG_SHADER_AUTO_MAP_BINDINGS |
                                           GLSLANG_SHADER_AUTO_MAP_LOCATIONS);
    if (!glslang_shader_preprocess(shader, &input) || !glslang_shader_parse(shader, &input))
        return refuse_with_log(glslang_shader_get_info_log(shader), error);

    g_autoptr(glslang_program_t) program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    if (!glslang_program_link(program, lenient | link_options))
        return refuse_with_log(glslang_program_get_info_log(program), error);
    glslang_program_SPIRV_generate(program, GLSLANG_STAGE_FRAGMENT);
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                               glslang_program_SPIRV_get_ptr(program),
                               glslang_program_SPIRV_get_size(program));
}

bool fx_compiler_check_limits(const char *glsl, GError **error)
{
    g_autoptr(GArray) words = compile(glsl, GLSLANG_MSG_KEEP_UNCALLED_BIT, NULL);
    if (!words)
        return true;
    return fx_spirv_check_limits((uint32_t *)words->data, words->len, error);
}

GArray *fx_compiler_compile(const char *glsl, GError **error)
{
    g_autoptr(GArray) words = compile(glsl, GLSLANG_MSG_DEFAULT_BIT, error);
    if (!words || !fx_spirv_check_limits((uint32_t *)words->data, words->len, error))
        return NULL;
    return g_steal_pointer(&words);
}
