#include "foreign/translate/shadertoy_json.h"

#include "base/file.h"
#include "base/inputs.h"
#include "foreign/translate/binding.h"

#include <jansson.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef struct {
    FxEffect *effect;
    json_t *passes[FX_MAX_BUFFERS + 1]; // one for each stage
    json_t *common;
    GHashTable *media; // the path of a texture on the site gives the index of its parameter
} Reader;

// The two forms have different keys for some things. Gives "" if there is neither.
static const char *text_at(const json_t *object, const char *key, const char *other_key)
{
    const char *text = json_string_value(json_object_get(object, key));
    if (!text && other_key)
        text = json_string_value(json_object_get(object, other_key));
    return text ? text : "";
}

static bool flag_at(const json_t *object, const char *key, bool fallback)
{
    const json_t *flag = json_object_get(object, key);
    return flag ? json_is_true(flag) || g_str_equal(text_at(object, key, NULL), "true") : fallback;
}

static const char *pass_name(const json_t *pass)
{
    const char *name = text_at(pass, "name", NULL);
    return *name ? name : text_at(pass, "type", NULL);
}

static bool sort_passes(Reader *reader, const json_t *passes, GError **error)
{
    FxForeign *foreign = reader->effect->foreign;
    json_t *image = NULL;
    for (size_t i = 0; i < json_array_size(passes); i++) {
        json_t *pass = json_array_get(passes, i);
        const char *type = text_at(pass, "type", NULL);
        if (g_str_equal(type, "image") || (!*type && *text_at(pass, "code", NULL)))
            image = pass;
        else if (g_str_equal(type, "common"))
            reader->common = pass;
        else if (g_str_equal(type, "sound"))
            foreign->remark = "its Sound tab is left out";
        else if (g_str_equal(type, "buffer") && foreign->buffer_count == FX_MAX_BUFFERS)
            return fx_refuse(error, "past the limit of %d buffers", FX_MAX_BUFFERS);
        else if (g_str_equal(type, "buffer"))
            reader->passes[foreign->buffer_count++] = pass;
    }
    reader->passes[foreign->buffer_count] = image;
    if (!image)
        return fx_refuse(error, "\"renderpass\" has no pass of type \"image\"");
    return true;
}

// -1 if it has none that is valid.
static int channel_of(const json_t *input)
{
    const json_t *number = json_object_get(input, "channel");
    int channel = -1;
    if (json_is_integer(number))
        channel = (int)CLAMP(json_integer_value(number), -1, FX_CHANNELS);
    else if (!fx_parse_whole(text_at(input, "channel", NULL), 0, FX_CHANNELS, &channel, NULL))
        return -1;
    return channel < FX_CHANNELS ? channel : -1;
}

static const json_t *find_channel(const json_t *pass, int channel)
{
    const json_t *inputs = json_object_get(pass, "inputs");
    for (size_t i = 0; i < json_array_size(inputs); i++)
        if (channel_of(json_array_get(inputs, i)) == channel)
            return json_array_get(inputs, i);
    return NULL;
}

// Ids are numbers in one form and strings in the other.
static int find_buffer(const Reader *reader, const json_t *input)
{
    for (int i = 0; i < reader->effect->foreign->buffer_count; i++) {
        const json_t *output = json_array_get(json_object_get(reader->passes[i], "outputs"), 0);
        if (json_equal(json_object_get(output, "id"), json_object_get(input, "id")))
            return i;
    }
    return -1;
}

// A copy of the site's file beside the JSON, bare or under the site's folders; else "".
static const char *find_media(const Reader *reader, const char *address)
{
    const char *slash = strrchr(address, '/');
    const char *places[] = {address + strspn(address, "/"), slash ? slash + 1 : address};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = fx_path_beside(reader->effect->name, places[i]);
        if (!*places[i] || strstr(places[i], ".."))
            continue;
        fx_inputs_add(path);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return places[i];
    }
    return "";
}

// Called channelN, unless another pass has another texture on that channel.
static int add_texture(Reader *reader, const json_t *pass, const json_t *input, int channel)
{
    FxEffect *effect = reader->effect;
    const char *address = text_at(input, "filepath", "src");
    g_autofree char *key = g_strdup_printf("%d %s", channel, address);
    gpointer known;
    if (g_hash_table_lookup_extended(reader->media, key, NULL, &known))
        return GPOINTER_TO_INT(known);

    g_autofree char *name = g_strdup_printf("channel%d", channel);
    if (fx_param_find((FxParam *)effect->params->data, (int)effect->params->len, name) >= 0) {
        g_autofree char *tab = g_ascii_strdown(pass_name(pass), -1);
        g_free(name);
        name = g_strdup_printf("%s_channel%d", g_strcanon(tab, G_CSET_a_2_z G_CSET_DIGITS, '_'),
                               channel);
    }
    g_autofree char *description = g_strdup_printf("iChannel%d of %s; on shadertoy.com, %s",
                                                   channel, pass_name(pass), address);
    int index = fx_binding_add_param(effect, (FxParam){.name = name,
                                                       .type = FX_PARAM_IMAGE,
                                                       .fallback = find_media(reader, address),
                                                       .description = description});
    g_hash_table_insert(reader->media, g_steal_pointer(&key), GINT_TO_POINTER(index));
    return index;
}

static bool refuse_input(const Reader *reader, const json_t *pass, const char *type, int channel,
                         GError **error)
{
    const char *noun = fx_word_in(type, "music musicstream") ? "sound (music)"
                       : g_str_equal(type, "mic")            ? "sound (a microphone)"
                       : g_str_equal(type, "cubemap")        ? "a cube map"
                       : g_str_equal(type, "keyboard")       ? "the keyboard"
                                                             : NULL;
    const char *advice = fx_word_in(type, "cubemap volume") ? "change the code to do without it"
                         : fx_word_in(type, "webcam video")
                             ? "to use a still image, change that input's type to \"texture\""
                             : "delete that input from the file, and the channel reads as black";
    return fx_refuse(error, "'%s' reads %s%s on iChannel%d of %s, which cannot be supplied; %s",
                     reader->effect->name, noun ? "" : "a ", noun ? noun : type, channel,
                     pass_name(pass), advice);
}

// The site loads four of its grey textures as one channel. Its export names them by id; its API's
// ids are numbers, so there the start of the file's name tells.
static bool is_one_channel(const json_t *input)
{
    static const struct {
        const char *id, *file;
    } textures[] = {{"Xdf3zn", "/85a6d68622b36995"},
                    {"4sf3Rn", "/0a40562379b63dfb"},
                    {"4dXGzn", "/0c7bf5fe9462d5bf"},
                    {"4sf3Rr", "/ad56fba948dfba9a"}};
    for (size_t i = 0; i < G_N_ELEMENTS(textures); i++)
        if (g_str_equal(text_at(input, "id", NULL), textures[i].id) ||
            strstr(text_at(input, "filepath", "src"), textures[i].file))
            return true;
    return false;
}

// `sampler` is NULL if the code does not read the channel, though it may still ask for its size.
static bool connect(Reader *reader, int stage, int channel, const FxVariable *sampler,
                    GError **error)
{
    const json_t *pass = reader->passes[stage], *given = find_channel(pass, channel);
    const json_t *settings = json_object_get(given, "sampler");
    const char *type = text_at(given, "ctype", "type"), *filter = text_at(settings, "filter", NULL);
    FxInput input = {.buffer = g_str_equal(type, "buffer") ? find_buffer(reader, given) : -1,
                     .param = -1,
                     .filter = g_str_equal(filter, "nearest")  ? FX_FILTER_NEAREST
                               : g_str_equal(filter, "mipmap") ? FX_FILTER_MIPMAP
                                                               : FX_FILTER_LINEAR,
                     .repeats = g_str_equal(text_at(settings, "wrap", NULL), "repeat"),
                     .flipped = flag_at(settings, "vflip", true),
                     .srgb = flag_at(settings, "srgb", false),
                     .red_only = is_one_channel(given)};
    if (sampler && g_str_equal(type, "texture"))
        input.param = add_texture(reader, pass, given, channel);
    else if (sampler && given && !g_str_equal(type, "buffer"))
        return refuse_input(reader, pass, type, channel, error);
    return fx_binding_add_input(reader->effect, &reader->effect->foreign->stages[stage], sampler,
                                input, error);
}

static bool append_code(const Reader *reader, FxSource *source, const json_t *pass, GError **error)
{
    g_autofree char *label = g_strdup_printf("%s (%s)", reader->effect->name, pass_name(pass));
    g_autoptr(GString) code = g_string_new(text_at(pass, "code", NULL));
    g_string_replace(code, "\r\n", "\n", 0);
    g_string_replace(code, "\r", "\n", 0);
    return fx_source_append(source, label, code->str, error);
}

static bool load_stage(Reader *reader, int stage, GError **error)
{
    FxEffect *effect = reader->effect;
    const json_t *pass = reader->passes[stage];
    if (find_channel(pass, -1))
        return fx_refuse(error, "%s: an input of %s needs a \"channel\" from 0 to 3", effect->name,
                         pass_name(pass));
    g_autoptr(FxSource) source = fx_source_create();
    if ((reader->common && !append_code(reader, source, reader->common, error)) ||
        !append_code(reader, source, pass, error))
        return false;
    fx_source_list_files(source, effect->files);

    FxTranslationParams params = {.name = effect->name};
    for (int i = 0; i < FX_CHANNELS; i++) {
        const char *type = text_at(find_channel(pass, i), "ctype", "type");
        params.channel_types[i] = g_str_equal(type, "cubemap")  ? "samplerCube"
                                  : g_str_equal(type, "volume") ? "sampler3D"
                                                                : NULL;
    }
    g_autoptr(FxTranslation) translation = fx_translation_create(source, params, error);
    if (!translation)
        return false;

    const FxVariable *samplers[FX_CHANNELS] = {NULL};
    for (guint i = 0; i < translation->variables->len; i++) {
        const FxVariable *variable = &g_array_index(translation->variables, FxVariable, i);
        if (fx_binding_channel(variable) >= 0)
            samplers[fx_binding_channel(variable)] = variable;
    }
    for (int i = 0; i < FX_CHANNELS; i++)
        if (!connect(reader, stage, i, samplers[i], error))
            return false;
    // The site gives nothing to a sampler of the author's own.
    for (guint i = 0; i < translation->variables->len; i++) {
        const FxVariable *variable = &g_array_index(translation->variables, FxVariable, i);
        if (variable->components == 0 && fx_binding_channel(variable) < 0 &&
            !fx_binding_add_input(effect, &effect->foreign->stages[stage], variable,
                                  (FxInput){.buffer = -1, .param = -1}, error))
            return false;
    }
    fx_binding_finish(effect, &effect->foreign->stages[stage], translation, (int[]){0, 1, 2, 3});
    return true;
}

static void describe(FxEffect *effect, const json_t *info)
{
    const char *title = text_at(info, "name", NULL), *author = text_at(info, "username", NULL);
    char *description = g_strconcat("A Shadertoy shader", *title ? ": " : "", title,
                                    *author ? ", by " : "", author, NULL);
    g_ptr_array_add(effect->owned, description);
    effect->description = description;
}

bool fx_shadertoy_json_load(FxEffect *effect, GError **error)
{
    json_error_t fault;
    g_autoptr(json_t) root = json_loads(effect->text, 0, &fault);
    if (!root)
        return fx_refuse(error, "%s:%d: %s", effect->name, fault.line, fault.text);
    if (json_array_size(root) > 1)
        return fx_refuse(error,
                         "'%s' holds %zu shaders; save the one to render in a file of its own",
                         effect->name, json_array_size(root));
    const json_t *shader = json_is_array(root) ? json_array_get(root, 0) : root;
    if (json_object_get(shader, "Shader"))
        shader = json_object_get(shader, "Shader");

    g_autoptr(GHashTable) media = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader reader = {.effect = effect, .media = media};
    if (!sort_passes(&reader, json_object_get(shader, "renderpass"), error))
        return fx_blame(error, effect->name);
    describe(effect, json_object_get(shader, "info"));
    effect->foreign->opaque = true;

    // The image goes first, so that its textures get the short names.
    int count = effect->foreign->buffer_count + 1;
    for (int i = 0; i < count; i++)
        if (!load_stage(&reader, (i + count - 1) % count, error))
            return false;
    return true;
}
