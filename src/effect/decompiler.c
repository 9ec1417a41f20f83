#include "effect/decompiler.h"

#include <spirv_cross_c.h>

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(spvc_context, spvc_context_destroy, NULL)

bool fx_decompiler_check(GError **error G_GNUC_UNUSED)
{
    return true;
}

static char *refuse(spvc_context context, GError **error)
{
    fx_refuse(error, "%s", spvc_context_get_last_error_string(context));
    return NULL;
}

char *fx_decompiler_run(const uint32_t *words, size_t count, GError **error)
{
    g_auto(spvc_context) context = NULL;
    spvc_parsed_ir parsed;
    spvc_compiler compiler;
    spvc_compiler_options options;
    spvc_set used;
    if (spvc_context_create(&context) != SPVC_SUCCESS) {
        fx_fail(error, "SPIRV-Cross does not start");
        return NULL;
    }
    if (spvc_context_parse_spirv(context, words, count, &parsed) ||
        spvc_context_create_compiler(context, SPVC_BACKEND_GLSL, parsed,
                                     SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler) ||
        spvc_compiler_create_compiler_options(compiler, &options) ||
        spvc_compiler_get_active_interface_variables(compiler, &used))
        return refuse(context, error);

    spvc_compiler_set_enabled_interface_variables(compiler, used);
    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, 330);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ENABLE_420PACK_EXTENSION,
                                   SPVC_FALSE);
    spvc_compiler_options_set_bool(
        options, SPVC_COMPILER_OPTION_GLSL_EMIT_UNIFORM_BUFFER_AS_PLAIN_UNIFORMS, SPVC_TRUE);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_FORCE_ZERO_INITIALIZED_VARIABLES,
                                   SPVC_TRUE);
    const char *glsl;
    if (spvc_compiler_install_compiler_options(compiler, options) ||
        spvc_compiler_compile(compiler, &glsl))
        return refuse(context, error);
    return g_strdup(glsl);
}
