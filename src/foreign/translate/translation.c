#include "foreign/translate/translation.h"

#include "foreign/translate/interface.h"
#include "foreign/translate/webgl.h"
#include "glsl/aggregates.h"
#include "glsl/compiler.h"
#include "glsl/preprocessor.h"

#include <string.h>

enum { HEADER_LINES = 8 }; // before the shader's first, in both runs of the compiler

// What a shader may use without declaring it.
static const struct {
    const char *name, *declaration;
} provided[] = {
    {"iResolution", "uniform vec3 iResolution;"},
    {"iTime", "uniform float iTime;"},
    {"iGlobalTime", "uniform float iGlobalTime;"},
    {"iTimeDelta", "uniform float iTimeDelta;"},
    {"iFrame", "uniform int iFrame;"},
    {"iFrameRate", "uniform float iFrameRate;"},
    {"iMouse", "uniform vec4 iMouse;"},
    {"iDate", "uniform vec4 iDate;"},
    {"iSampleRate", "uniform float iSampleRate;"},
    {"iChannelTime", "uniform float iChannelTime[4];"},
    {"iChannelResolution", "uniform vec3 iChannelResolution[4];"},
    {"st_assert", "void st_assert(bool holds) {} void st_assert(bool holds, int color) {}"},
    {"cameraPosition", "uniform vec3 cameraPosition;"},
    {"viewMatrix", "uniform mat4 viewMatrix;"},
    {"fxhost_PointCoord", "in vec2 fxhost_PointCoord;"},
    {"fxhost_TexCoord", "in vec4 fxhost_TexCoord[2];"},
    {"fxhost_FragColor", "out vec4 fxhost_FragColor;"},
    {"fxhost_FragData", "out vec4 fxhost_FragData[4];"},
};

static const char main_image_call[] = "mainImage ( fxhost_color , fxhost_FragCoord . xy ) ";

static char *replace(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    char *replaced = g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
    return replaced ? replaced : g_strdup(text);
}

static bool matches(const char *text, const char *pattern)
{
    return g_regex_match_simple(pattern, text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

static gboolean fill_call(const GMatchInfo *match, GString *text, gpointer unary_macros)
{
    g_autofree char *call = g_match_info_fetch(match, 0);
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_string_append(text, call);
    if (g_hash_table_contains(unary_macros, name))
        g_string_append(text, "FXHOST_NOTHING");
    return FALSE;
}

// A browser lets F() pass one empty argument to a macro. glslang needs something there.
static char *fill_empty_arguments(const char *text)
{
    g_autoptr(GRegex) definition =
        g_regex_new("#\\h*define\\h+(\\w+)\\(\\h*\\w+\\h*\\)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) unary = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(definition, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_hash_table_add(unary, g_match_info_fetch(match, 1));
    g_autoptr(GRegex) call =
        g_regex_new("(?<!define )\\b(\\w+)\\h*\\((?=\\h*\\))", G_REGEX_RAW, 0, NULL);
    char *filled = g_regex_replace_eval(call, text, -1, 0, 0, fill_call, unary, NULL);
    return filled ? filled : g_strdup(text);
}

// The shader as the preprocessor should see it, with a browser's macros. Those cannot be defined
// under their own names. A call of mainImage follows a marker at the end, in case that is a macro.
static char *add_browser_macros(const FxSource *source, const char *macro)
{
    g_autofree char *joined = fx_source_join(source);
    // Code copied from a web page brings no-break and zero-width spaces with it.
    g_autofree char *text = replace(joined, "\u00a0|\u200b|\ufeff", " ");
    bool desktop = matches(text, "^\\h*#\\h*version\\h++(?!100|\\d+\\h+es)");
    bool webgl1 = !matches(text, "^\\h*#\\h*version\\h++(?!100)") &&
                  matches(text, "\\bgl_FragColor\\b") && matches(text, "\\bmain\\b");
    g_autofree char *bare =
        replace(text, "^\\h*#\\h*(?:version|extension|line|pragma)\\b(?:(?!/\\*|\\*/).)*", "");
    g_autofree char *filled = fill_empty_arguments(bare);
    g_autofree char *body = replace(
        filled, "\\b(GL_ES|GL_OES_standard_derivatives|GL_EXT_shader_texture_lod|__VERSION__)\\b",
        "FXHOST_\\1");

    const char *const macros[] = {
        "FXHOST_NOTHING",
        "FXHOST_GL_OES_standard_derivatives 1",
        "FXHOST_GL_EXT_shader_texture_lod 1",
        desktop ? "FXHOST___VERSION__ 330" : "FXHOST_GL_ES 1",
        desktop  ? NULL
        : webgl1 ? "FXHOST___VERSION__ 100"
                 : "FXHOST___VERSION__ 300",
        matches(text, "#\\h*define\\h+HW_PERFORMANCE\\b") ? NULL : "HW_PERFORMANCE 1",
        macro,
    };
    G_STATIC_ASSERT(1 + G_N_ELEMENTS(macros) == HEADER_LINES);
    GString *prepared = g_string_new(FX_COMPILER_VERSION);
    for (size_t i = 0; i < G_N_ELEMENTS(macros); i++)
        g_string_append_printf(prepared, "%s%s\n", macros[i] ? "#define " : "",
                               macros[i] ? macros[i] : "");
    g_string_append_printf(prepared, "%s\nfxhost_marker %s\n", body, main_image_call);
    return g_string_free(prepared, FALSE);
}

static void *refuse_log(const FxSource *source, const char *name, const GError *log, GError **error)
{
    g_autofree char *trimmed = replace(
        log->message, "^.*(?:compilation terminated|compilation errors).*\\n?|'' : +|\\h+$", "");
    g_autofree char *explained = fx_source_explain(source, trimmed, HEADER_LINES);
    fx_refuse(error, "'%s' does not compile:\n%s", name, explained);
    return NULL;
}

static bool needs(const FxTokens *tokens, const char *name)
{
    return fx_tokens_mention(tokens, name) && !g_hash_table_contains(tokens->globals, name);
}

static bool declares_output(const FxTokens *tokens)
{
    for (int i = 0; i < tokens->count; i++)
        if (tokens->items[i].depth == 0 && fx_tokens_is(tokens, i, "out"))
            return true;
    return needs(tokens, "fxhost_FragColor") || needs(tokens, "fxhost_FragData");
}

static bool refuse_entry(const FxTokens *tokens, const char *name, GError **error)
{
    if (fx_tokens_mention(tokens, "gl_Position"))
        return fx_refuse(error, "'%s' is a vertex shader; give its fragment shader instead", name);
    if (fx_tokens_define_function(tokens, "mainSound"))
        return fx_refuse(error, "'%s' makes sound, not a picture; give the Image tab's code", name);
    if (fx_tokens_define_function(tokens, "mainCubemap"))
        return fx_refuse(error, "'%s' draws a cube map, not a picture; give the Image tab's code",
                         name);
    if (fx_tokens_define_function(tokens, "main"))
        return fx_refuse(error, "'%s' writes no colour; set gl_FragColor or an out vec4", name);
    return fx_refuse(error,
                     "%s:1: there is no mainImage() or main(); an effect file starts with: "
                     "//! effect \"What it shows\"",
                     name);
}

typedef struct {
    FxTokens *tokens;
    int marker;    // where the shader's own tokens end
    char *call;    // of mainImage, or NULL if the shader's main() is the entry point
    char *globals; // that edits have made necessary, or NULL
    bool has_main_image;
} Draft;

static void clear_draft(Draft *draft)
{
    fx_tokens_destroy(draft->tokens);
    g_free(draft->call);
    g_free(draft->globals);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, clear_draft)

// False if there is none. A main() beside a mainImage() is its author's own wrapper, and wins.
static bool find_entry(Draft *draft)
{
    FxTokens *tokens = draft->tokens;
    draft->marker = tokens->count;
    for (int i = 0; i < tokens->count; i++)
        if (fx_tokens_is(tokens, i, "fxhost_marker"))
            draft->marker = i;
    g_autofree char *expanded = fx_tokens_quote(tokens, draft->marker + 1, tokens->count);
    bool is_function = fx_tokens_define_function(tokens, "mainImage");
    draft->has_main_image = is_function || !g_str_equal(expanded, main_image_call);
    if (fx_tokens_define_function(tokens, "main") && declares_output(tokens))
        return true;
    if (!draft->has_main_image)
        return false;

    draft->call = g_strdup(is_function ? main_image_call : expanded);
    for (int i = 0; i < tokens->count; i++)
        if (fx_tokens_is(tokens, i, "main"))
            tokens->items[i].text = "fxhost_unused_main";
    return true;
}

// A slip such as a missing brace can hide the entry point, and then the compiler knows better.
static bool may_hide_entry(const Draft *draft)
{
    bool named = false;
    for (int i = 0; i < draft->marker; i++)
        named |=
            fx_tokens_is(draft->tokens, i, "main") || fx_tokens_is(draft->tokens, i, "mainImage");
    return named && !fx_tokens_define_function(draft->tokens, "main");
}

static FxDecompiled *compile(const Draft *draft, const char *const *channel_types, GError **log)
{
    g_autoptr(GString) glsl = g_string_new(FX_COMPILER_VERSION "in vec4 fxhost_FragCoord;");
    for (size_t i = 0; i < G_N_ELEMENTS(provided); i++)
        if (needs(draft->tokens, provided[i].name))
            g_string_append(glsl, provided[i].declaration);
    for (int i = 0; i < FX_CHANNELS; i++) {
        g_autofree char *name = g_strdup_printf("iChannel%d", i);
        if (needs(draft->tokens, name))
            g_string_append_printf(glsl, "uniform %s %s;",
                                   channel_types[i] ? channel_types[i] : "sampler2D", name);
    }
    g_string_append(glsl, draft->globals ? draft->globals : "");
    fx_tokens_write(draft->tokens, draft->marker, 2, glsl);
    if (draft->call)
        g_string_append_printf(glsl,
                               "out vec4 fxhost_Image; void main() { vec4 fxhost_color = vec4(0); "
                               "%s; fxhost_Image = fxhost_color; }\n",
                               draft->call);
    return fx_decompiled_create(glsl->str, log);
}

// A Shadertoy file does not say what its channels are. If it compiles only with cube maps, the
// caller can refuse those by name, which helps more than the compiler's complaint would.
static FxDecompiled *compile_with_cube_maps(const Draft *draft)
{
    for (int cubes = 1; cubes < 1 << FX_CHANNELS; cubes++) {
        const char *types[FX_CHANNELS] = {NULL};
        bool all_used = true;
        for (int i = 0; i < FX_CHANNELS; i++) {
            g_autofree char *name = g_strdup_printf("iChannel%d", i);
            types[i] = cubes >> i & 1 ? "samplerCube" : NULL;
            if (types[i] && !needs(draft->tokens, name))
                all_used = false;
        }
        if (!all_used)
            continue;
        FxDecompiled *decompiled = compile(draft, types, NULL);
        if (decompiled)
            return decompiled;
    }
    return NULL;
}

// The edits that get round the compilers' gaps make slower code, so they wait for a failure.
static FxDecompiled *compile_with_workarounds(Draft *draft, const char *const *channel_types,
                                              GError **log)
{
    FxDecompiled *decompiled = compile(draft, channel_types, log);
    if (!decompiled && strstr((*log)->message, "const initializers must be constant")) {
        g_clear_error(log);
        fx_webgl_relax_constants(draft->tokens);
        decompiled = compile(draft, channel_types, log);
    }
    if (!decompiled &&
        !strstr((*log)->message, "ERROR")) { // which starts all of glslang's complaints
        draft->globals = fx_webgl_fold_steps(draft->tokens);
        decompiled = compile(draft, channel_types, NULL);
    }
    if (!decompiled)
        decompiled = compile_with_cube_maps(draft);
    return decompiled;
}

// Only glslang's preprocessor reports mistakes, and only ours stops at a limit.
static FxTokens *read_tokens(const char *prepared, GError **log)
{
    g_autofree char *bounded = fx_preprocessor_run(prepared, log);
    if (!bounded)
        return NULL;
    g_autofree char *preprocessed = fx_compiler_preprocess(prepared, log);
    if (!preprocessed)
        return NULL;
    g_autoptr(FxTokens) tokens = fx_tokens_create(preprocessed, log);
    if (!tokens || !fx_aggregates_check(tokens, log))
        return NULL;
    return g_steal_pointer(&tokens);
}

FxTranslation *fx_translation_create(const FxSource *source, FxTranslationParams params,
                                     GError **error)
{
    g_autoptr(GError) log = NULL;
    g_autofree char *prepared = add_browser_macros(source, params.macro);
    g_auto(Draft) draft = {.tokens = read_tokens(prepared, &log)};
    if (!draft.tokens)
        return refuse_log(source, params.name, log, error);
    fx_webgl_rename(draft.tokens);
    fx_webgl_expand_channels(draft.tokens);
    fx_webgl_zero(draft.tokens);
    if (!find_entry(&draft) && !may_hide_entry(&draft)) {
        refuse_entry(draft.tokens, params.name, error);
        return NULL;
    }

    g_autoptr(FxDecompiled) decompiled =
        compile_with_workarounds(&draft, params.channel_types, &log);
    if (!decompiled)
        return refuse_log(source, params.name, log, error);

    g_autoptr(FxTranslation) translation = g_new0(FxTranslation, 1);
    translation->glsl = g_string_new(NULL);
    translation->variables = g_array_new(FALSE, FALSE, sizeof(FxVariable));
    translation->strings = g_string_chunk_new(1 << 10);
    translation->has_main_image = draft.has_main_image;
    if (!fx_interface_extract(translation, decompiled, draft.tokens->names, error)) {
        g_prefix_error(error, "%s: ", params.name);
        return NULL;
    }
    return g_steal_pointer(&translation);
}

void fx_translation_destroy(FxTranslation *translation)
{
    if (!translation)
        return;
    g_string_free(translation->glsl, TRUE);
    g_array_unref(translation->variables);
    g_string_chunk_free(translation->strings);
    g_free(translation);
}
