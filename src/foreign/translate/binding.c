#include "foreign/translate/binding.h"

#include "base/file.h"

#include <string.h>

// What hosts give to a variable of some name. Names are compared without their prefix, underscores
// and letter case, so "time" is also iTime, u_time and uTime.
typedef struct {
    const char *names;
    int fewest, most;  // components
    const char *value; // GLSL from host.glsl, cut to size. `$` makes it a parameter, and is that.
    const char *fallback; // of the parameter, unless it is zero
    const char *description;
} Convention;

static const Convention uniforms[] = {
    {"time globaltime elapsed elapsedtime timeelapsed seconds", 1, 1, .value = "fxhost_time"},
    {"frame framecount frameindex", 1, 1, .value = "fxhost_frame"},
    {"timedelta deltatime delta", 1, 1, .value = "1.0 / FXHOST_RATE"},
    {"framerate", 1, 1, .value = "FXHOST_RATE"},
    {"samplerate", 1, 1, .value = "44100.0"},
    {"channeltime0 channeltime1 channeltime2 channeltime3", 1, 1, .value = "0.0"},
    {"resolution res screenresolution screensize rendersize windowsize canvassize viewportsize", 2,
     4, .value = "vec4(FXHOST_SIZE, 1.0, 1.0)"},
    {"surfacesize", 2, 2, .value = "FXHOST_SIZE / FXHOST_SIZE.y"},
    {"date", 4, 4, .value = "$ + vec4(0.0, 0.0, 0.0, fxhost_time)", .fallback = "2000,0,1,0",
     .description = "Year, month from 0, day, and seconds to which the time is added"},
    {"pixelratio pixeldensity", 1, 1, .value = "$", .fallback = "1",
     .description = "Device pixels in a CSS pixel"},
    {"cameraposition", 3, 3, .value = "$", .fallback = "0,0,1",
     .description = "Where the camera stands"},
    {"viewmatrix modelmatrix modelviewmatrix projectionmatrix", 16, 16, .value = "$",
     .fallback = "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1", .description = "A matrix, column by column"},
};

// These hosts disagree about the pointer, so whole names are compared.
static const Convention pointers[] = {
    {"iMouse u_mouse", 2, 4, .value = "$ * FXHOST_ZOOM",
     .description = "The pointer, in pixels from the bottom left"},
    {"mouse", 2, 2, .value = "$", .fallback = "0.5,0.5",
     .description = "The pointer, from 0,0 at the bottom left to 1,1"},
};

// The shader lies on a plane from -1 to 1 that fills the box and faces the camera.
static const Convention varyings[] = {
    {"fxhostfragcoord fragcoord", 2, 4, .value = "vec4(fxhost_pixel, 0.5, 1.0)"},
    {"fxhostpointcoord", 2, 2, .value = "fxhost_uv * vec2(1.0, -1.0) + vec2(0.0, 1.0)"},
    {"surfaceposition", 2, 2, .value = "(fxhost_uv - 0.5) * FXHOST_SIZE / FXHOST_SIZE.y"},
    {"position pos worldposition worldpos localposition modelposition vertexposition fragpos", 2, 4,
     .value = "vec4(fxhost_uv * 2.0 - 1.0, 0.0, 1.0)"},
    {"normal worldnormal vertexnormal", 3, 4, .value = "vec4(0.0, 0.0, 1.0, 0.0)"},
    {"color vertexcolor vertcolor", 3, 4, .value = "$", .fallback = "white",
     .description = "The colour of the vertices"},
    {"uv uvw texcoord texcoords texturecoord verttexcoord fxhosttexcoord0", 3, 4,
     .value = "vec4(fxhost_uv, 0.0, 1.0)"},
    {"time", 1, 1, .value = "fxhost_time"},
    {"resolution", 2, 2, .value = "FXHOST_SIZE"},
    {NULL, 2, 2, .value = "fxhost_uv"},
};

static const Convention other_uniform = {.value = "$", .description = "A uniform of the shader"};
static const Convention other_varying = {.value = "$",
                                         .description = "A varying, the same in every pixel"};

static const char *keep(FxEffect *effect, const char *text)
{
    char *copy = g_strdup(text);
    g_ptr_array_add(effect->owned, copy);
    return copy;
}

int fx_binding_add_param(FxEffect *effect, FxParam param)
{
    for (guint i = 0; i < effect->params->len; i++) {
        const FxParam *other = &g_array_index(effect->params, FxParam, i);
        if (g_str_equal(other->name, param.name) && other->type == param.type &&
            other->components == param.components)
            return (int)i;
    }
    param.name = keep(effect, param.name);
    param.fallback = keep(effect, param.fallback);
    param.description = keep(effect, param.description);
    g_array_append_val(effect->params, param);
    return (int)effect->params->len - 1;
}

bool fx_binding_add_input(FxEffect *effect, FxStage *stage, const FxVariable *sampler,
                          FxInput input, GError **error)
{
    if (sampler && !g_str_equal(sampler->type, "sampler2D"))
        return fx_refuse(error,
                         "'%s' reads %s as a %s, which cannot be supplied; change it to read a "
                         "flat image, or to compute the value",
                         effect->name, sampler->name,
                         strstr(sampler->type, "Cube") ? "cube map or volume" : sampler->type);
    if (stage->input_count == FX_MAX_INPUTS)
        return fx_refuse(error, "'%s' is past the limit of %d textures", effect->name,
                         FX_MAX_INPUTS);
    input.sampler = sampler ? keep(effect, sampler->target) : NULL;
    stage->inputs[stage->input_count++] = input;
    return true;
}

static int channel_after(const char *name, const char *prefix)
{
    const char *digit = g_str_has_prefix(name, prefix) ? name + strlen(prefix) : "";
    return *digit >= '0' && *digit < '0' + FX_CHANNELS && !digit[1] ? *digit - '0' : -1;
}

int fx_binding_channel(const FxVariable *variable)
{
    return variable->components == 0 ? channel_after(variable->name, "iChannel") : -1;
}

static char *strip_name(const char *name)
{
    bool prefixed =
        name[0] && strchr("iuvf", name[0]) && (name[1] == '_' || g_ascii_isupper(name[1]));
    GString *stem = g_string_new(name + prefixed);
    g_string_replace(stem, "_", "", 0);
    return g_string_free(stem, FALSE);
}

static const Convention *find_in(const Convention *table, size_t count, const char *name,
                                 int components)
{
    for (const Convention *row = table; row < table + count; row++)
        if (components >= row->fewest && components <= row->most &&
            (!row->names || fx_word_in(name, row->names)))
            return row;
    return NULL;
}

static const Convention *find_convention(const FxVariable *variable)
{
    g_autofree char *stem = strip_name(variable->name);
    int components = variable->components;
    const Convention *found;
    if (variable->storage == FX_STORAGE_VARYING) {
        found = find_in(varyings, G_N_ELEMENTS(varyings), stem, components);
        return found ? found : &other_varying;
    }
    found = find_in(pointers, G_N_ELEMENTS(pointers), variable->name, components);
    if (!found)
        found = find_in(uniforms, G_N_ELEMENTS(uniforms), stem, components);
    return found ? found : &other_uniform;
}

static int add_number_param(FxEffect *effect, const FxVariable *variable, const Convention *rule)
{
    FxParam param = {.name = variable->name,
                     .fallback = rule->fallback ? rule->fallback : variable->initial,
                     .description = rule->description,
                     .components = variable->components};
    if (variable->components > 1) {
        param.type = FX_PARAM_VECTOR;
        param.linear = effect->foreign->linear_colors;
    } else if (g_str_equal(variable->type, "bool")) {
        param.type = FX_PARAM_SWITCH;
        param.fallback = g_str_equal(param.fallback, "0") ? "false" : "true";
    } else if (g_str_equal(variable->type, "float")) {
        param.type = FX_PARAM_NUMBER;
        param.min = -G_MAXFLOAT;
        param.max = G_MAXFLOAT;
    } else {
        param.type = FX_PARAM_WHOLE;
        param.min = g_str_equal(variable->type, "uint") ? 0 : G_MININT;
        param.max = G_MAXINT;
    }
    return fx_binding_add_param(effect, param);
}

// The size of a texture: iChannelResolution[n], or glslViewer's u_tex0Resolution. Else NULL.
static char *input_size(const FxStage *stage, const FxVariable *variable, const int *channels)
{
    int channel = channel_after(variable->name, "iChannelResolution_");
    int input = channel >= 0 ? channels[channel] : -1;
    for (int i = 0; i < stage->input_count && variable->components == 2; i++) {
        g_autofree char *name = g_strconcat(stage->inputs[i].sampler, "Resolution", NULL);
        if (g_strcmp0(name, variable->target) == 0)
            input = i;
    }
    if (input >= 0)
        return g_strdup_printf("vec4(FXHOST_INPUT_%d, 1.0, 1.0)", input);
    return channel >= 0 ? g_strdup("0.0") : NULL;
}

static char *value_of(FxEffect *effect, const FxStage *stage, const FxVariable *variable,
                      const int *channels)
{
    if (variable->storage == FX_STORAGE_OUTPUT)
        return g_strdup("0");
    char *size = input_size(stage, variable, channels);
    if (size)
        return size;
    const Convention *rule = find_convention(variable);
    if (*rule->value != '$')
        return g_strdup(rule->value);
    return g_strdup_printf("%s(FXHOST_ARGUMENT_%d)%s", variable->type,
                           add_number_param(effect, variable, rule), rule->value + 1);
}

void fx_binding_finish(FxEffect *effect, FxStage *stage, const FxTranslation *translation,
                       const int channels[FX_CHANNELS])
{
    GString *glsl = g_string_new(translation->glsl->str);
    g_string_append(glsl, "vec4 fxhost_run() {\n");
    const FxVariable *color = NULL;
    for (guint i = 0; i < translation->variables->len; i++) {
        const FxVariable *variable = &g_array_index(translation->variables, FxVariable, i);
        if (variable->components == 0)
            continue;
        g_autofree char *value = value_of(effect, stage, variable, channels);
        g_string_append_printf(glsl, "    %s = %s(%s);\n", variable->target, variable->type, value);
        if (variable->storage == FX_STORAGE_OUTPUT &&
            (!color || g_str_equal(variable->name, "fxhost_Image")))
            color = variable;
    }
    static const char *const padding[] = {"", ", 0.0, 0.0, 1.0", ", 0.0, 1.0", ", 1.0", ""};
    g_string_append_printf(glsl, "    fxhost_shader();\n    return vec4(%s%s);\n}\n",
                           color ? color->target : "0.0",
                           padding[color ? MIN(color->components, 4) : 0]);
    stage->glsl = g_string_free(glsl, FALSE);
    stage->loops = translation->loops;
    stage->discards = translation->discards;
}
