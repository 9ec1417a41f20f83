#include "render/effect_layer.h"

#include "render/program.h"
#include "render/surface.h"
#include "render/tiles.h"
#include "scene/uniforms.h"

#include <math.h>

struct FxEffectLayer {
    const FxJob *job;
    const FxLayer *layer;
    const FxPass *pass;
    GArray *uniforms;
    GLuint program;
    FxRegion region;
    FxSurface prepared; // over the region's bounds; unused if prepare() runs in every frame
};

static GLuint compile(FxContext *context, const FxEffect *effect, const char *main, bool kept,
                      GError **error)
{
    int offset;
    g_autofree char *glsl = fx_effect_glsl(effect, &offset);
    g_autofree char *configured = g_strdup_printf("%s#define FX_KEPT %d\n", glsl, kept);
    g_autoptr(GError) log = NULL;
    GLuint program = fx_program_get(context, configured, main, &log);
    if (!program) {
        g_autofree char *explained = fx_source_explain(effect->source, log->message, offset + 1);
        fx_refuse(error, "'%s' does not compile:\n%s", effect->name, explained);
    }
    return program;
}

// Layers of one effect share a program, so each sets all its uniforms every time.
static void use(const FxEffectLayer *effect, GLuint program, const FxMoment *moment)
{
    glUseProgram(program);
    for (guint i = 0; i < effect->uniforms->len; i++) {
        const FxUniform *uniform = &g_array_index(effect->uniforms, FxUniform, i);
        GLint location = glGetUniformLocation(program, uniform->name);
        if (uniform->param >= 0 && effect->layer->params[uniform->param].type == FX_PARAM_PERIOD)
            glUniform1f(location, (float)fx_layer_phase(effect->job, effect->layer, uniform->param,
                                                        effect->pass, moment));
        else if (uniform->type != FX_UNIFORM_FLOAT)
            glUniform1i(location, (GLint)uniform->values[0]);
        else if (uniform->components == 1)
            glUniform1fv(location, 1, uniform->values);
        else if (uniform->components == 2)
            glUniform2fv(location, 1, uniform->values);
        else
            glUniform4fv(location, 1, uniform->values);
    }
}

// Asks the effect, at the centre of each tile, how many pixels away it draws.
static bool find_region(FxEffectLayer *effect, GLuint survey, GError **error)
{
    g_auto(FxTiles) tiles = fx_tiles_create(effect->pass->size);
    g_auto(FxSurface) gaps = {0};
    if (!fx_surface_init(&gaps, tiles.grid, GL_RGBA32F, NULL, error))
        return false;
    glUniform1f(glGetUniformLocation(survey, "fx_tile"), FX_TILE);
    fx_surface_shade_rect(fx_rect_whole(tiles.grid));

    size_t count = (size_t)tiles.grid.width * tiles.grid.height;
    g_autofree float *gap = g_new(float, count);
    glReadPixels(0, 0, tiles.grid.width, tiles.grid.height, GL_RED, GL_FLOAT, gap);
    const double corner_and_soft_edge = FX_TILE / G_SQRT2 + 1;
    for (size_t i = 0; i < count; i++)
        tiles.marked[i] = !(gap[i] > corner_and_soft_edge);
    effect->region = fx_tiles_region(&tiles);
    return true;
}

static bool prepare(FxEffectLayer *effect, GLuint survey, GError **error)
{
    FxRect bounds = effect->region.bounds;
    if (!fx_surface_init(&effect->prepared, (FxSize){bounds.width, bounds.height}, GL_RGBA32F, NULL,
                         error))
        return false;
    glBindTexture(GL_TEXTURE_2D, 0);
    glUniform1f(glGetUniformLocation(survey, "fx_tile"), 0);
    glUniform2f(glGetUniformLocation(survey, "fx_corner"), (float)bounds.x, (float)bounds.y);
    for (int i = 0; i < effect->region.count; i++) {
        FxRect rect = effect->region.rects[i];
        fx_surface_shade_rect(
            (FxRect){rect.x - bounds.x, rect.y - bounds.y, rect.width, rect.height});
    }
    return true;
}

static bool set_up(FxEffectLayer *effect, FxContext *context, size_t *spare_bytes, GError **error)
{
    const FxEffect *source = effect->layer->effect;
    GLuint survey = compile(context, source, "survey", false, error);
    if (!survey)
        return false;
    use(effect, survey, &(FxMoment){0});
    glDisable(GL_BLEND);
    if (!find_region(effect, survey, error))
        return false;

    size_t bytes = sizeof(float[4]) * effect->region.bounds.width * effect->region.bounds.height;
    bool kept =
        source->has_prepare && effect->job->supersample == 1 && bytes > 0 && bytes <= *spare_bytes;
    if (kept) {
        *spare_bytes -= bytes;
        if (!prepare(effect, survey, error))
            return false;
    }
    effect->program = compile(context, source, "draw", kept, error);
    return effect->program != 0;
}

FxEffectLayer *fx_effect_layer_create(FxContext *context, const FxJob *job, const FxLayer *layer,
                                      const FxPass *pass, size_t *spare_bytes, GError **error)
{
    FxEffectLayer *effect = g_new0(FxEffectLayer, 1);
    effect->job = job;
    effect->layer = layer;
    effect->pass = pass;
    effect->uniforms = fx_layer_uniforms(job, layer, pass);
    if (!set_up(effect, context, spare_bytes, error))
        g_clear_pointer(&effect, fx_effect_layer_destroy);
    return effect;
}

void fx_effect_layer_destroy(FxEffectLayer *effect)
{
    if (!effect)
        return;
    fx_surface_clear(&effect->prepared);
    g_array_unref(effect->uniforms);
    g_free(effect->region.rects);
    g_free(effect);
}

const FxRegion *fx_effect_layer_region(const FxEffectLayer *effect)
{
    return &effect->region;
}

void fx_effect_layer_draw(FxEffectLayer *effect, const FxMoment *moment, const float under[4])
{
    GLuint program = effect->program;
    use(effect, program, moment);
    glUniform2f(glGetUniformLocation(program, "fx_jitter"), (float)moment->dx, (float)moment->dy);
    glUniform2f(glGetUniformLocation(program, "fx_corner"), (float)effect->region.bounds.x,
                (float)effect->region.bounds.y);
    glUniform4fv(glGetUniformLocation(program, "fx_under"), 1, under);
    glBindTexture(GL_TEXTURE_2D, effect->prepared.texture);
    fx_surface_shade(&effect->region);
}
