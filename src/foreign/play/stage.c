#include "foreign/play/stage.h"

#include "gl/program.h"

#include <string.h>

// Texture unit 0 is left to the rest of the renderer.
enum { FIRST_UNIT = 1 };

// Defines a macro as `count` floats, separated by commas and inside `constructor`.
static void define(GString *glsl, const char *name, const char *constructor, const double *numbers,
                   int count)
{
    g_string_append_printf(glsl, "#define FXHOST_%s %s", name, constructor);
    for (int i = 0; i < count; i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(glsl, "%s%s", i ? ", " : "",
                               g_ascii_formatd(digits, sizeof digits, "%.9e", numbers[i]));
    }
    g_string_append(glsl, *constructor ? ")\n" : "\n");
}

// Returns how many numbers the value has.
static int list_numbers(const FxValue *value, double numbers[FX_VALUE_CAPACITY])
{
    numbers[0] = value->number;
    for (int item = 0; item < value->count; item++)
        numbers[item] = value->items[item].amount;
    return MAX(value->count, 1);
}

// An argument that changes is a uniform, and any other a constant.
static void define_arguments(GString *glsl, const FxStaging *staging)
{
    const FxLayer *layer = staging->layer;
    for (int i = 0; i < layer->param_count; i++) {
        const FxValue *value = &layer->arguments[i].value;
        g_autofree char *name = g_strdup_printf("ARGUMENT_%d", i);
        double numbers[FX_VALUE_CAPACITY];
        int count = list_numbers(value, numbers);
        bool whole = layer->params[i].type == FX_PARAM_WHOLE; // a float holds only 24 bits of it
        if (fx_time_argument_changes(staging->job, staging->index, i)) {
            g_string_append_printf(glsl, "uniform %s fxhost_argument%d[%d];\n#define FXHOST_%s",
                                   whole ? "int" : "float", i, count, name);
            for (int item = 0; item < count; item++)
                g_string_append_printf(glsl, "%s fxhost_argument%d[%d]", item ? "," : "", i, item);
            g_string_append_c(glsl, '\n');
        } else if (whole) {
            g_string_append_printf(glsl, "#define FXHOST_%s %d\n", name, (int)value->number);
        } else {
            define(glsl, name, "", numbers, count);
        }
    }
}

static void set_arguments(GLuint program, const FxStaging *staging, const FxLayer *layer)
{
    for (int i = 0; i < layer->param_count; i++) {
        if (!fx_time_argument_changes(staging->job, staging->index, i))
            continue;
        double numbers[FX_VALUE_CAPACITY];
        for (int item = list_numbers(&layer->arguments[i].value, numbers) - 1; item >= 0; item--) {
            g_autofree char *name = g_strdup_printf("fxhost_argument%d[%d]", i, item);
            if (layer->params[i].type == FX_PARAM_WHOLE)
                glUniform1i(glGetUniformLocation(program, name), (GLint)numbers[item]);
            else
                glUniform1f(glGetUniformLocation(program, name), (float)numbers[item]);
        }
    }
}

FxSize fx_staging_stage_size(const FxStaging *staging, int index)
{
    const FxStage *stage = &staging->layer->effect->foreign->stages[index];
    if (stage->fixed_size.width > 0)
        return stage->fixed_size;
    FxSize size = fx_staging_resolution(staging);
    if (stage->scale == 0)
        return size;
    // In floats and rounded down, as glslViewer has it.
    return (FxSize){MAX(1, (int)((float)size.width * (float)stage->scale)),
                    MAX(1, (int)((float)size.height * (float)stage->scale))};
}

static void define_inputs(GString *glsl, const FxStageProgram *compiled, const FxStage *stage,
                          const FxStaging *staging)
{
    for (int i = 0; i < stage->input_count; i++) {
        int buffer = stage->inputs[i].buffer;
        FxSize size =
            buffer >= 0 ? fx_staging_stage_size(staging, buffer) : compiled->images[i].size;
        g_autofree char *name = g_strdup_printf("INPUT_%d", i);
        define(glsl, name, "", (double[]){size.width, size.height}, 2);
    }
}

static char *assemble(const FxStageProgram *compiled, const FxStaging *staging, int index)
{
    const FxForeign *foreign = staging->layer->effect->foreign;
    const FxStage *stage = &foreign->stages[index];
    GString *glsl = g_string_new("#extension GL_ARB_shading_language_packing : enable\n"
                                 "#extension GL_ARB_gpu_shader5 : enable\n");
    g_string_append_printf(glsl,
                           "#define FXHOST_IS_BUFFER %d\n#define FXHOST_GUARDED %d\n"
                           "#define FXHOST_OPAQUE %s\n",
                           index < foreign->buffer_count, compiled->guarded,
                           foreign->opaque ? "true" : "false");
    FxSize resolution = fx_staging_resolution(staging);
    double zoom =
        (double)staging->density * staging->pass->size.width / staging->job->pass.size.width;
    const float *under = staging->under;
    FxSize target = fx_staging_stage_size(staging, index);
    if (foreign->buffer_count == 0 && fx_time_size_changes(staging->job, staging->index)) {
        g_string_append(glsl, "uniform vec2 fxhost_size;\n#define FXHOST_SIZE fxhost_size\n"
                              "#define FXHOST_TARGET_SIZE fxhost_size\n");
    } else {
        define(glsl, "SIZE", "vec2(", (double[]){resolution.width, resolution.height}, 2);
        define(glsl, "TARGET_SIZE", "vec2(", (double[]){target.width, target.height}, 2);
    }
    define(glsl, "UNDER", "vec4(", (double[]){under[0], under[1], under[2], under[3]}, 4);
    define(glsl, "OPACITY", "", &staging->opacity, 1);
    define(glsl, "RATE", "", (double[]){av_q2d(staging->pass->rate)}, 1);
    define(glsl, "ZOOM", "", &zoom, 1);
    define_arguments(glsl, staging);
    define_inputs(glsl, compiled, stage, staging);

    g_string_append(glsl, fx_program_text("host"));
    g_string_append(glsl, fx_program_text("undefined"));
    g_string_append(glsl, stage->glsl);
    g_string_append(glsl, fx_program_text("guard"));
    g_string_append(glsl, fx_program_text("stage"));
    return g_string_free(glsl, FALSE);
}

// llvmpipe filters 8-bit textures in 8 bits, with a bias that depends on its version and adds up
// from one mipmap to the next. It filters the others in floating point, and as fast.
static GLenum texture_format(const FxInput *input)
{
    if (input->red_only)
        return GL_R16;
    if (input->srgb)
        return GL_SRGB8_ALPHA8;
    return input->filter == FX_FILTER_NEAREST ? GL_RGBA8 : GL_RGBA16;
}

static bool upload(FxSurface *surface, const FxInput *input, const FxImage *image, GError **error)
{
    g_autoptr(FxFrame) upright = fx_image_pixels(image, error);
    if (!upright)
        return false;
    FxSize size = upright->size;
    g_autoptr(FxFrame) flipped = input->flipped ? fx_frame_create(size) : NULL;
    for (int y = 0; flipped && y < size.height; y++)
        memcpy(fx_frame_at(flipped, 0, y), fx_frame_at(upright, 0, size.height - 1 - y),
               (size_t)size.width * 4);
    if (!fx_surface_init(surface, size, texture_format(input),
                         (flipped ? flipped : upright)->pixels, error))
        return false;
    if (input->filter == FX_FILTER_MIPMAP)
        glGenerateMipmap(GL_TEXTURE_2D);
    return true;
}

static GLuint create_sampler(const FxInput *input)
{
    static const GLint shrinking[] = {[FX_FILTER_NEAREST] = GL_NEAREST,
                                      [FX_FILTER_LINEAR] = GL_LINEAR,
                                      [FX_FILTER_MIPMAP] = GL_LINEAR_MIPMAP_LINEAR};
    GLint wrap = input->repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    GLuint sampler;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, shrinking[input->filter]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER,
                        input->filter == FX_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap);
    return sampler;
}

static const FxImage *image_for(const FxInput *input, const FxLayer *layer)
{
    return input->param >= 0 ? layer->arguments[input->param].image : NULL;
}

static bool compile(FxStageProgram *compiled, FxContext *context, const FxStaging *staging,
                    int stage, const FxLayer *layer, GError **error)
{
    fx_stage_program_clear(compiled);
    const FxForeign *foreign = layer->effect->foreign;
    const FxStage *source = &foreign->stages[stage];
    for (int i = 0; i < source->input_count; i++) {
        const FxInput *input = &source->inputs[i];
        compiled->samplers[i] = create_sampler(input);
        compiled->sources[i] = image_for(input, layer);
        if (compiled->sources[i] &&
            !upload(&compiled->images[i], input, compiled->sources[i], error))
            return false;
    }
    // The guard counts dropped pixels, so it cannot watch a buffer that drops its own.
    compiled->guarded = fx_context_has_loop_budget(context) && source->loops &&
                        !(source->discards && stage < foreign->buffer_count);
    g_autofree char *glsl = assemble(compiled, staging, stage);
    compiled->program = fx_program_get_with(context, "stage_cover", glsl, error);
    if (!compiled->program)
        g_prefix_error(error, "this renderer cannot compile '%s': ", layer->effect->name);
    return compiled->program != 0;
}

void fx_stage_program_clear(FxStageProgram *compiled)
{
    glDeleteSamplers(FX_MAX_INPUTS, compiled->samplers);
    for (int i = 0; i < FX_MAX_INPUTS; i++)
        fx_surface_release(&compiled->images[i]);
    *compiled = (FxStageProgram){0};
}

bool fx_stage_program_use(FxStageProgram *compiled, FxContext *context, const FxStaging *staging,
                          int index, const FxFraming *framing, const GLuint *buffers,
                          GError **error)
{
    const FxStage *stage = &staging->layer->effect->foreign->stages[index];
    bool is_current = compiled->program != 0;
    for (int i = 0; i < stage->input_count; i++)
        is_current &= compiled->sources[i] == image_for(&stage->inputs[i], framing->layer);
    if (!is_current && !compile(compiled, context, staging, index, framing->layer, error))
        return false;

    glUseProgram(compiled->program);
    set_arguments(compiled->program, staging, framing->layer);
    glUniform2f(glGetUniformLocation(compiled->program, "fxhost_size"), (float)framing->width,
                (float)framing->height);
    for (int i = 0; i < stage->input_count; i++) {
        const FxInput *input = &stage->inputs[i];
        if (!input->sampler)
            continue;
        glActiveTexture(GL_TEXTURE0 + FIRST_UNIT + i);
        glBindTexture(GL_TEXTURE_2D,
                      input->buffer >= 0 ? buffers[input->buffer] : compiled->images[i].texture);
        glBindSampler(FIRST_UNIT + i, compiled->samplers[i]);
        glUniform1i(glGetUniformLocation(compiled->program, input->sampler), FIRST_UNIT + i);
    }
    glActiveTexture(GL_TEXTURE0);
    return true;
}
