#include "render/effect_layer.h"

#include "render/guard.h"
#include "render/program.h"
#include "render/seam.h"
#include "render/surface.h"
#include "render/tiles.h"
#include "scene/uniforms.h"

#include <string.h>

struct FxEffectLayer {
    const FxJob *job;
    const FxLayer *layer;
    const FxPass *pass;
    GArray *uniforms;
    GLuint program;
    bool guarded;
    FxRegion region;
    FxSurface prepared; // over the region's bounds; unused if prepare() runs in every frame
};

// Each uniform that a shader reads costs llvmpipe about a quarter of a nanosecond a pixel, and a
// switch that is off costs all its code. Past this many pixels in a pass, compiling a program with
// the values as constants is cheaper than reusing a general one.
static const double pixels_worth_baking = 5e6;

// The guard would take an effect's own `discard` for a loop that was cut short.
static bool needs_guard(const FxEffect *source)
{
    return !source->built_in && source->loops && !source->discards;
}

static bool shade(const FxEffectLayer *effect, const FxRegion *region, GError **error)
{
    return fx_guard_shade(region, effect->guarded, effect->layer->effect->name, error);
}

// `fixed` says which uniforms to bake, or is NULL for none.
static GLuint compile(const FxEffectLayer *effect, FxContext *context, const char *main,
                      const bool *fixed, GError **error)
{
    const FxEffect *source = effect->layer->effect;
    int offset;
    g_autofree char *body = fx_effect_glsl(source, &offset);
    g_autofree char *glsl = g_strdup_printf(
        "%s#define FX_KEPT %d\n#define FX_GUARDED %d\n%s%s", body, effect->prepared.texture != 0,
        effect->guarded, effect->guarded ? fx_program_text("guard") : "", fx_program_text(main));
    g_autofree char *baked = fixed ? fx_uniforms_bake(glsl, effect->uniforms, fixed) : NULL;
    g_autoptr(GError) log = NULL;
    GLuint program = fx_program_get(context, baked ? baked : glsl, &log);
    if (!program) {
        g_autofree char *explained = fx_source_explain(source->source, log->message, offset + 1);
        fx_refuse(error, "'%s' does not compile:\n%s", source->name, explained);
    }
    return program;
}

static bool is_phase(const FxEffectLayer *effect, const FxUniform *uniform)
{
    return uniform->param >= 0 && effect->layer->params[uniform->param].type == FX_PARAM_PERIOD;
}

// Layers of one effect share a program, so each sets all its uniforms every time.
static void use(const FxEffectLayer *effect, GLuint program, const FxMoment *moment)
{
    glUseProgram(program);
    for (guint i = 0; i < effect->uniforms->len; i++) {
        const FxUniform *uniform = &g_array_index(effect->uniforms, FxUniform, i);
        GLint location = glGetUniformLocation(program, uniform->name);
        const double *value = uniform->values;
        if (location < 0)
            continue;
        if (is_phase(effect, uniform))
            glUniform1f(location, (float)fx_time_phase(effect->job, effect->layer, uniform->param,
                                                       effect->pass, moment));
        else if (uniform->type != FX_UNIFORM_FLOAT)
            glUniform1i(location, (GLint)value[0]);
        else if (uniform->components == 1)
            glUniform1f(location, (float)value[0]);
        else if (uniform->components == 2)
            glUniform2f(location, (float)value[0], (float)value[1]);
        else
            glUniform4f(location, (float)value[0], (float)value[1], (float)value[2],
                        (float)value[3]);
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
        rect.x -= bounds.x;
        rect.y -= bounds.y;
        if (!shade(effect, &(FxRegion){&rect, 1, rect}, error))
            return false;
    }
    return true;
}

static bool set_up(FxEffectLayer *effect, FxContext *context, size_t *spare_bytes, GError **error)
{
    GLuint survey = compile(effect, context, "survey", NULL, error);
    if (!survey)
        return false;
    use(effect, survey, &(FxMoment){0});
    glDisable(GL_BLEND);
    if (!find_region(effect, survey, error))
        return false;

    FxRect bounds = effect->region.bounds;
    size_t bytes = sizeof(float[4]) * bounds.width * bounds.height;
    if (!effect->layer->effect->has_prepare || effect->job->supersample > 1 || bytes == 0 ||
        bytes > *spare_bytes)
        return true;
    *spare_bytes -= bytes;
    return prepare(effect, survey, error);
}

FxEffectLayer *fx_effect_layer_create(FxContext *context, const FxJob *job, const FxLayer *layer,
                                      const FxPass *pass, size_t *spare_bytes, GError **error)
{
    FxEffectLayer *effect = g_new0(FxEffectLayer, 1);
    effect->job = job;
    effect->layer = layer;
    effect->pass = pass;
    effect->guarded = fx_context_has_loop_budget(context) && needs_guard(layer->effect);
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

void fx_effect_layer_set_under(FxEffectLayer *effect, const float under[4])
{
    FxRect bounds = effect->region.bounds;
    fx_uniforms_add(effect->uniforms, "fx_corner", 2, (double[]){bounds.x, bounds.y});
    fx_uniforms_add(effect->uniforms, "fx_under", 4,
                    (double[]){under[0], under[1], under[2], under[3]});
    if (effect->job->supersample == 1)
        fx_uniforms_add(effect->uniforms, "fx_jitter", 2, (double[]){0, 0});
}

static bool same_value(const FxUniform *a, const FxUniform *b)
{
    for (int i = 0; i < a->components; i++)
        if ((float)a->values[i] != (float)b->values[i] && a->type == FX_UNIFORM_FLOAT)
            return false;
    return a->type == FX_UNIFORM_FLOAT || a->values[0] == b->values[0];
}

bool fx_effect_layer_compile(FxEffectLayer *effect, FxContext *context, const GPtrArray *all,
                             GError **error)
{
    g_autofree bool *shared = g_new(bool, effect->uniforms->len);
    memset(shared, true, effect->uniforms->len);
    double pixels = 0;
    for (guint i = 0; i < all->len; i++) {
        const FxEffectLayer *other = all->pdata[i];
        if (other->layer->effect != effect->layer->effect)
            continue;
        pixels += (double)fx_region_area(&other->region) * effect->pass->frames;
        for (guint u = 0; u < effect->uniforms->len; u++)
            shared[u] = shared[u] && same_value(&g_array_index(effect->uniforms, FxUniform, u),
                                                &g_array_index(other->uniforms, FxUniform, u));
    }
    effect->program =
        compile(effect, context, "draw", pixels > pixels_worth_baking ? shared : NULL, error);
    return effect->program != 0;
}

static void start_drawing(const FxEffectLayer *effect, const FxMoment *moment)
{
    use(effect, effect->program, moment);
    glUniform2f(glGetUniformLocation(effect->program, "fx_jitter"), (float)moment->dx,
                (float)moment->dy);
    glBindTexture(GL_TEXTURE_2D, effect->prepared.texture);
}

bool fx_effect_layer_draw(FxEffectLayer *effect, const FxMoment *moment, GError **error)
{
    start_drawing(effect, moment);
    return shade(effect, &effect->region, error);
}

// One Motion that runs on from the start of its cycle, while the others stand still.
typedef struct {
    const FxEffectLayer *effect;
    GLint location;
    double first_phase, cycle_frames;
} LoneMotion;

static FxFrame *draw_for_seam(void *subject, double position, int stride G_GNUC_UNUSED,
                              GError **error)
{
    const LoneMotion *motion = subject;
    const FxRegion *region = &motion->effect->region;
    glUniform1f(motion->location, (float)(motion->first_phase + position / motion->cycle_frames));
    glClearBufferfv(GL_COLOR, 0, (float[4]){0}); // an effect may discard
    return shade(motion->effect, region, error) ? fx_surface_read(region->bounds) : NULL;
}

// What the other motions are doing can hide a jump, so it is sought where the loop ends, and also
// where the motion's first cycle does.
static bool motion_closes(const FxEffectLayer *effect, const FxUniform *phase, bool *closes,
                          GError **error)
{
    int cycles = effect->layer->arguments[phase->param].cycles;
    LoneMotion motion = {.effect = effect,
                         .location = glGetUniformLocation(effect->program, phase->name),
                         .first_phase = phase->values[0],
                         .cycle_frames = (double)effect->pass->frames / cycles};
    FxSeamSource source = {.draw = draw_for_seam, .subject = &motion, .sketch_stride = 1};
    *closes = true;
    for (int cycle = 0; cycle < MIN(cycles, 2) && motion.location >= 0 && *closes; cycle++) {
        start_drawing(effect, &(FxMoment){.frame = (int)(cycle * motion.cycle_frames)});
        if (!fx_seam_closes(&source, motion.cycle_frames, closes, error))
            return false;
    }
    return true;
}

bool fx_effect_layer_check_closing(const FxEffectLayer *effect, GPtrArray *notes, GError **error)
{
    const FxLayer *layer = effect->layer;
    if (layer->effect->built_in || effect->region.count == 0)
        return true;
    FxRect bounds = effect->region.bounds;
    FxSize size = {bounds.x + bounds.width, bounds.y + bounds.height};
    g_auto(FxSurface) target = {0};
    if (!fx_surface_init(&target, size, GL_RGBA8, NULL, error))
        return false;
    glDisable(GL_BLEND);
    for (guint i = 0; i < effect->uniforms->len; i++) {
        const FxUniform *uniform = &g_array_index(effect->uniforms, FxUniform, i);
        bool closes = true;
        if (is_phase(effect, uniform) && !motion_closes(effect, uniform, &closes, error))
            return false;
        if (!closes)
            fx_notes_add(notes,
                         "'%s' does not close, so the loop jumps: the picture at %s + 1 must be "
                         "the same as at %s",
                         layer->effect->name, uniform->name, uniform->name);
    }
    return true;
}
