#include "foreign/translate/decompiler.h"

#include "glsl/compiler.h"

static bool choose_options(spvc_compiler compiler)
{
    spvc_set used;
    spvc_compiler_options options;
    if (spvc_compiler_get_active_interface_variables(compiler, &used) != SPVC_SUCCESS)
        return false;
    if (spvc_compiler_create_compiler_options(compiler, &options) != SPVC_SUCCESS)
        return false;
    spvc_compiler_set_enabled_interface_variables(compiler, used);
    spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, 330);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ENABLE_420PACK_EXTENSION,
                                   SPVC_FALSE);
    spvc_compiler_options_set_bool(
        options, SPVC_COMPILER_OPTION_GLSL_EMIT_UNIFORM_BUFFER_AS_PLAIN_UNIFORMS, SPVC_TRUE);
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_FORCE_ZERO_INITIALIZED_VARIABLES,
                                   SPVC_TRUE);
    return spvc_compiler_install_compiler_options(compiler, options) == SPVC_SUCCESS;
}

static bool decompile(FxDecompiled *decompiled)
{
    spvc_parsed_ir parsed;
    if (spvc_context_parse_spirv(decompiled->context, (SpvId *)decompiled->words->data,
                                 decompiled->words->len, &parsed) != SPVC_SUCCESS)
        return false;
    if (spvc_context_create_compiler(decompiled->context, SPVC_BACKEND_GLSL, parsed,
                                     SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                     &decompiled->compiler) != SPVC_SUCCESS)
        return false;
    if (!choose_options(decompiled->compiler))
        return false;
    return spvc_compiler_compile(decompiled->compiler, &decompiled->glsl) == SPVC_SUCCESS;
}

FxDecompiled *fx_decompiled_create(const char *glsl, GError **error)
{
    g_autoptr(FxDecompiled) decompiled = g_new0(FxDecompiled, 1);
    decompiled->words = fx_compiler_compile(glsl, error);
    if (!decompiled->words)
        return NULL;
    if (spvc_context_create(&decompiled->context) != SPVC_SUCCESS) {
        fx_fail(error, "SPIRV-Cross does not start");
        return NULL;
    }
    if (!decompile(decompiled)) {
        fx_refuse(error, "%s", spvc_context_get_last_error_string(decompiled->context));
        return NULL;
    }
    return g_steal_pointer(&decompiled);
}

void fx_decompiled_destroy(FxDecompiled *decompiled)
{
    if (!decompiled)
        return;
    g_clear_pointer(&decompiled->context, spvc_context_destroy);
    g_clear_pointer(&decompiled->words, g_array_unref);
    g_free(decompiled);
}
