#include "foreign/translate/foreign.h"

#include "base/embedded.h"
#include "base/file.h"
#include "foreign/translate/binding.h"
#include "foreign/translate/shadertoy_json.h"

#include <string.h>

typedef enum { HOST_SHADERTOY, HOST_GLSLVIEWER, HOST_SANDBOX, HOST_THREE, HOST_UNKNOWN } Host;

// How each host reads a texture, unless it is told otherwise.
static const struct {
    const char *description;
    FxFilter filter;
    bool repeats;
} hosts[] = {
    [HOST_SHADERTOY] = {.description = "A Shadertoy shader",
                        .filter = FX_FILTER_MIPMAP,
                        .repeats = true},
    [HOST_GLSLVIEWER] = {.description = "A glslViewer or glslCanvas shader",
                         .filter = FX_FILTER_LINEAR,
                         .repeats = true},
    [HOST_SANDBOX] = {.description = "A GLSL Sandbox shader",
                      .filter = FX_FILTER_LINEAR,
                      .repeats = true},
    [HOST_THREE] = {.description = "A three.js fragment shader",
                    .filter = FX_FILTER_MIPMAP,
                    .repeats = false},
    [HOST_UNKNOWN] = {.description = "A fragment shader",
                      .filter = FX_FILTER_LINEAR,
                      .repeats = true},
};

// A file of GLSL, which may hold its own buffers.
typedef struct {
    FxEffect *effect;
    Host host;
    // glslViewer draws the buffer u_buffer0 with the same file, having defined BUFFER_0.
    char macros[FX_MAX_BUFFERS][24];
} Loader;

static const FxVariable *variable_at(const FxTranslation *translation, guint index)
{
    return &g_array_index(translation->variables, FxVariable, index);
}

static bool uses(const FxTranslation *translation, const char *names)
{
    for (guint i = 0; i < translation->variables->len; i++)
        if (fx_word_in(variable_at(translation, i)->name, names))
            return true;
    return false;
}

static bool converts_color_space(const FxSource *source)
{
    return g_hash_table_contains(source->included, "<colorspace_fragment>");
}

static Host recognise(const FxSource *source, const FxTranslation *translation)
{
    if (translation->has_main_image)
        return HOST_SHADERTOY;
    if (converts_color_space(source) ||
        uses(translation, "vUv vPosition vNormal uTime uResolution"))
        return HOST_THREE;
    if (uses(translation, "u_time u_resolution u_mouse u_tex0 v_texcoord v_position"))
        return HOST_GLSLVIEWER;
    if (uses(translation, "resolution surfacePosition"))
        return HOST_SANDBOX;
    return HOST_UNKNOWN;
}

static const char backbuffers[] = "backbuffer bb u_backbuffer prevFrame";

// glslViewer takes a buffer's size, such as 8x8, or its scale from a comment after its sampler.
static bool read_buffer_size(const char *text, const char *sampler, FxStage *stage, GError **error)
{
    g_autofree char *pattern = g_strdup_printf(
        "^\\h*uniform\\h+sampler2D\\h+%s;\\h*//+\\h(?:(\\d+)x(\\d+)|(\\d*\\.\\d+|\\d+))", sampler);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return true;
    g_auto(GStrv) found = g_match_info_fetch_all(match);
    bool valid;
    if (*found[1])
        valid = fx_parse_whole(found[1], 1, FX_MAX_SIDE, &stage->fixed_size.width, error) &&
                fx_parse_whole(found[2], 1, FX_MAX_SIDE, &stage->fixed_size.height, error);
    else
        valid = fx_parse_number(found[3], 0.0001, FX_MAX_SIDE, &stage->scale, error);
    if (!valid)
        g_prefix_error(error, "the size in the comment after %s: ", sampler);
    return valid;
}

static bool find_buffers(Loader *loader, const FxSource *source, GError **error)
{
    g_autofree char *text = fx_source_join(source);
    FxForeign *foreign = loader->effect->foreign;
    for (int i = 0; i < 2 * FX_MAX_BUFFERS && foreign->buffer_count < FX_MAX_BUFFERS; i++) {
        char *macro = loader->macros[foreign->buffer_count];
        bool doubled = i >= FX_MAX_BUFFERS;
        g_snprintf(macro, sizeof loader->macros[0], "%sBUFFER_%d", doubled ? "DOUBLE_" : "",
                   i % FX_MAX_BUFFERS);
        g_autofree char *tested = g_strdup_printf("^\\h*#\\h*(?:el)?if.*\\b%s\\b", macro);
        g_autofree char *sampler =
            g_strdup_printf("u_%suffer%d", doubled ? "doubleB" : "b", i % FX_MAX_BUFFERS);
        if (!strstr(text, sampler) || !g_regex_match_simple(tested, text, G_REGEX_MULTILINE, 0))
            continue;
        if (!read_buffer_size(text, sampler, &foreign->stages[foreign->buffer_count++], error))
            return fx_blame(error, loader->effect->name);
    }
    return true;
}

// The stage that draws what the sampler reads, or -1.
static int find_buffer(const Loader *loader, const char *sampler)
{
    const FxForeign *foreign = loader->effect->foreign;
    if (foreign->byte_buffers && fx_word_in(sampler, backbuffers))
        return 0;
    for (int i = 0; i < foreign->buffer_count; i++) {
        g_autoptr(GString) name = g_string_new(loader->macros[i]);
        g_string_replace(name, "_", "", 0);
        if (g_ascii_strcasecmp(sampler, g_string_prepend(name, "u_")->str) == 0)
            return i;
    }
    return -1;
}

static FxInput choose_input(const Loader *loader, const FxVariable *sampler)
{
    FxInput input = {.buffer = find_buffer(loader, sampler->name), .param = -1};
    if (input.buffer >= 0) {
        input.filter = loader->effect->foreign->byte_buffers ? FX_FILTER_NEAREST : FX_FILTER_LINEAR;
        return input;
    }
    int channel = fx_binding_channel(sampler);
    g_autofree char *name =
        channel >= 0 ? g_strdup_printf("channel%d", channel) : g_strdup(sampler->name);
    g_autofree char *description = g_strconcat("The texture ", sampler->name, NULL);
    input.param = fx_binding_add_param(loader->effect, (FxParam){.name = name,
                                                                 .type = FX_PARAM_IMAGE,
                                                                 .fallback = "",
                                                                 .description = description});
    input.filter = hosts[loader->host].filter;
    input.repeats = hosts[loader->host].repeats;
    input.flipped = true;
    return input;
}

static bool bind_stage(const Loader *loader, int index, const FxTranslation *translation,
                       GError **error)
{
    FxStage *stage = &loader->effect->foreign->stages[index];
    int channels[FX_CHANNELS] = {-1, -1, -1, -1};
    for (guint i = 0; i < translation->variables->len; i++) {
        const FxVariable *variable = variable_at(translation, i);
        if (variable->components > 0)
            continue;
        if (fx_binding_channel(variable) >= 0)
            channels[fx_binding_channel(variable)] = stage->input_count;
        if (!fx_binding_add_input(loader->effect, stage, variable, choose_input(loader, variable),
                                  error))
            return false;
    }
    fx_binding_finish(loader->effect, stage, translation, channels);
    return true;
}

// A shader that reads its own last frame becomes a buffer, and the image a copy of that.
static bool load_with_backbuffer(Loader *loader, const FxTranslation *translation, GError **error)
{
    FxForeign *foreign = loader->effect->foreign;
    foreign->byte_buffers = true;
    foreign->stages[++foreign->buffer_count] =
        (FxStage){.glsl = g_strdup(fx_embedded_find("shaders/runtime", "backbuffer", ".glsl")),
                  .inputs = {{.sampler = "backbuffer", .buffer = 0, .param = -1}},
                  .input_count = 1};
    return bind_stage(loader, 0, translation, error);
}

static bool load_glsl(FxEffect *effect, GError **error)
{
    g_autoptr(FxSource) source = fx_source_create();
    if (!fx_source_append(source, effect->name, effect->text, error))
        return false;
    fx_source_list_files(source, effect->files);
    FxTranslationParams params = {.name = effect->name};
    g_autoptr(FxTranslation) image = fx_translation_create(source, params, error);
    if (!image)
        return false;

    FxForeign *foreign = effect->foreign;
    Loader loader = {.effect = effect, .host = recognise(source, image)};
    effect->description = hosts[loader.host].description;
    foreign->opaque = loader.host == HOST_SHADERTOY;
    foreign->linear_colors = loader.host == HOST_THREE || converts_color_space(source);
    if (!find_buffers(&loader, source, error))
        return false;
    if (foreign->buffer_count == 0 && uses(image, backbuffers))
        return load_with_backbuffer(&loader, image, error);
    for (int i = 0; i < foreign->buffer_count; i++) {
        params.macro = loader.macros[i];
        g_autoptr(FxTranslation) buffer = fx_translation_create(source, params, error);
        if (!buffer || !bind_stage(&loader, i, buffer, error))
            return false;
    }
    return bind_stage(&loader, foreign->buffer_count, image, error);
}

// A buffer holds an earlier frame when it is read before it is drawn, or where it is not drawn.
static bool has_feedback(const FxForeign *foreign)
{
    for (int i = 0; i < foreign->buffer_count; i++) {
        const FxStage *stage = &foreign->stages[i];
        for (int input = 0; input < stage->input_count; input++)
            if (stage->inputs[input].sampler && stage->inputs[input].buffer >= i)
                return true;
        if (stage->discards)
            return true;
    }
    return false;
}

static void destroy(FxForeign *foreign)
{
    for (size_t i = 0; i < G_N_ELEMENTS(foreign->stages); i++)
        g_free(foreign->stages[i].glsl);
    g_free(foreign);
}

bool fx_foreign_load(FxEffect *effect, GError **error)
{
    effect->foreign = g_new0(FxForeign, 1);
    effect->destroy_foreign = destroy;
    char first = effect->text[strspn(effect->text, " \t\n")];
    bool is_json =
        first == '{' || first == '[' || fx_word_in(fx_path_extension(effect->name), "json");
    if (is_json && !fx_shadertoy_json_load(effect, error))
        return false;
    if (!is_json && !load_glsl(effect, error))
        return false;
    effect->foreign->has_feedback = has_feedback(effect->foreign);
    return true;
}
