// Draws a layer that is an effect file, only where the effect can reach.
#include "gl/guard.h"
#include "gl/program.h"
#include "gl/seam.h"
#include "render/activity.h"
#include "render/effect_program.h"
#include "render/kept.h"
#include "render/tiles.h"

#include <string.h>

// What shaders/runtime/survey.glsl can be asked.
enum { ASK_REACH, ASK_PREPARE, ASK_COLOR };

typedef struct {
    FxEffectUse use;
    FxEffectProgram survey, asking, drawing;
    bool is_ready;                // `drawing` suits its pose
    bool is_checked;              // for whether it closes
    FxRegion cover, detail, wash; // the second and third make up the first
    float wash_color[4], under[4];
    FxKeptLayout layout; // of the cover
    FxSurface prepared;  // unused if prepare() runs in every frame
    FxActivity activity; // unused unless it is surveyed in every frame
} Effect;

static bool create_effect(void *state, FxStudio *studio, int layer, GError **error G_GNUC_UNUSED)
{
    Effect *effect = state;
    const FxEffect *source = studio->job->layers[layer].effect;
    // The guard would take an effect's own `discard` for a loop that was cut short.
    bool guarded = fx_context_has_loop_budget(studio->context) && !source->built_in &&
                   source->loops && !source->discards;
    effect->use = (FxEffectUse){.studio = studio, .index = layer, .guarded = guarded};
    effect->is_checked = source->built_in || !studio->is_loop || studio->job->once;
    g_ptr_array_add(studio->effects, &effect->use);
    return true;
}

static void forget_pose(Effect *effect)
{
    g_clear_pointer(&effect->use.uniforms, g_array_unref);
    fx_region_clear(&effect->cover);
    fx_region_clear(&effect->detail);
    fx_region_clear(&effect->wash);
    fx_kept_layout_clear(&effect->layout);
    fx_surface_release(&effect->prepared);
    fx_activity_clear(&effect->activity);
}

static bool shade(const Effect *effect, const FxRegion *region, GError **error)
{
    return fx_guard_shade(region, effect->use.guarded, effect->use.layer->effect->name, error);
}

// Returns the four numbers that the effect answers at the centre of each tile.
static float *ask_tiles(const Effect *effect, int question, const FxSurface *answers)
{
    fx_target_bind(&(FxTarget){.surface = answers});
    glUniform1i(effect->survey.question, question);
    fx_surface_shade_rect(fx_rect_whole(answers->size));
    float *numbers = g_new(float, (size_t)4 * answers->size.width * answers->size.height);
    glReadPixels(0, 0, answers->size.width, answers->size.height, GL_RGBA, GL_FLOAT, numbers);
    return numbers;
}

static bool find_regions(Effect *effect, GError **error)
{
    FxSize size = effect->use.studio->pass->size;
    g_auto(FxTiles) covered = fx_tiles_create(size);
    g_auto(FxTiles) detailed = fx_tiles_create(size);
    g_auto(FxTiles) washed = fx_tiles_create(size);
    g_auto(FxSurface) answers = {0};
    if (!fx_surface_init(&answers, covered.grid, GL_RGBA32F, NULL, error))
        return false;
    g_autofree float *gaps = ask_tiles(effect, ASK_REACH, &answers);
    g_autofree float *colors =
        effect->use.layer->effect->has_detail_reach ? ask_tiles(effect, ASK_COLOR, &answers) : NULL;

    const double corner_and_soft_edge = FX_TILE / G_SQRT2 + 1;
    bool has_wash = false;
    for (size_t i = 0; i < (size_t)covered.grid.width * covered.grid.height; i++) {
        covered.marked[i] = !(gaps[4 * i] > corner_and_soft_edge);
        bool is_flat = colors && covered.marked[i] && gaps[4 * i + 1] > corner_and_soft_edge;
        if (is_flat && !has_wash)
            memcpy(effect->wash_color, colors + 4 * i, sizeof effect->wash_color);
        has_wash |= is_flat;
        washed.marked[i] = is_flat && fx_colors_equal(effect->wash_color, colors + 4 * i);
        detailed.marked[i] = covered.marked[i] && !washed.marked[i];
    }
    effect->cover = fx_tiles_region(&covered);
    effect->detail = fx_tiles_region(&detailed);
    effect->wash = fx_tiles_region(&washed);
    return true;
}

// Tells the program where in the frame the corner of `prepared` lies, for one of the cover's parts.
static void set_corner(const Effect *effect, const FxEffectProgram *program, int part)
{
    FxRect rect = effect->cover.rects[part], place = effect->layout.places[part];
    glUniform2f(program->corner, (float)(rect.x - place.x), (float)(rect.y - place.y));
}

// Layers that change take turns with their share, so that no frame depends on the order of drawing.
static bool afford(const Effect *effect, size_t bytes)
{
    FxStudio *studio = effect->use.studio;
    if (fx_time_change(studio->job, effect->use.index) == FX_CHANGING)
        return bytes <= studio->spare_bytes / studio->job->layer_count;
    if (bytes > studio->spare_bytes)
        return false;
    studio->spare_bytes -= bytes;
    return true;
}

static bool keep_prepared(Effect *effect, GError **error)
{
    effect->layout = fx_kept_layout_create(&effect->cover);
    FxSize size = effect->layout.size;
    if (!afford(effect, sizeof(float[4]) * size.width * size.height))
        return true;
    if (!fx_surface_init(&effect->prepared, size, GL_RGBA32F, NULL, error))
        return false;
    effect->use.moves_corner = effect->layout.packed;
    glBindTexture(GL_TEXTURE_2D, 0);
    glUniform1i(effect->survey.question, ASK_PREPARE);
    for (int i = 0; i < effect->cover.count; i++) {
        set_corner(effect, &effect->survey, i);
        FxRect place = effect->layout.places[i];
        if (!shade(effect, &FX_REGION_OF(place), error))
            return false;
    }
    return true;
}

static void set_uniform(Effect *effect, const char *name, const double *values)
{
    GArray *uniforms = effect->use.uniforms;
    for (FxUniform *each = (FxUniform *)uniforms->data;
         each < (FxUniform *)uniforms->data + uniforms->len; each++)
        for (int i = 0; i < each->components && g_str_equal(each->name, name); i++)
            each->values[i] = values[i];
}

static int count_layers_of(const FxJob *job, const FxEffect *source)
{
    int count = 0;
    for (int i = 0; i < job->layer_count; i++)
        count += job->layers[i].effect == source;
    return count;
}

// A survey takes a round trip to the renderer in every frame, and another program to compile, which
// the effect's layers share.
static bool is_worth_surveying(const Effect *effect, const FxPose *pose)
{
    const double least_area = 2e4, least_pixels = 2e7;
    const FxStudio *studio = effect->use.studio;
    const FxEffect *source = pose->layer->effect;
    if (!source->has_reach_now && !source->has_motion_reach)
        return false;
    // All the samples of a frame must cover the same pixels.
    if (!studio->is_loop || !fx_pose_lasts(pose) || fx_sample_count(studio->job) > 1 ||
        effect->use.guarded || effect->detail.count == 0)
        return false;
    double area = fx_region_area(&effect->detail);
    double pixels = area * studio->pass->frames * count_layers_of(studio->job, source);
    if (studio->surveying == FX_SURVEY_IF_LARGE)
        return area > least_area && pixels > least_pixels;
    return studio->surveying == FX_SURVEY_ALWAYS;
}

static bool place_effect(void *state, const FxPose *pose, FxFootprint *footprint, GError **error)
{
    Effect *effect = state;
    FxEffectUse *use = &effect->use;
    const FxJob *job = use->studio->job;
    forget_pose(effect);
    effect->is_ready = false;
    use->layer = pose->layer;
    use->uniforms = fx_layer_uniforms(job, pose, use->studio->pass);
    fx_uniforms_add(use->uniforms, "fx_corner", 2, (double[2]){0});
    const float *under = effect->under;
    fx_uniforms_add(use->uniforms, "fx_under", 4,
                    (double[]){under[0], under[1], under[2], under[3]});
    if (job->supersample == 1)
        fx_uniforms_add(use->uniforms, "fx_jitter", 2, (double[2]){0});
    *footprint = (FxFootprint){.cover = &effect->cover, .wash = &effect->wash};
    if (pose->layer->opacity == 0 && job->has_steps)
        return true;

    if (!fx_effect_program_for_survey(&effect->survey, use, error))
        return false;
    fx_effect_program_use(&effect->survey, use, &(FxMoment){0});
    if (!find_regions(effect, error))
        return false;
    use->area = fx_region_area(&effect->cover);
    set_uniform(effect, "fx_corner", (double[]){effect->cover.bounds.x, effect->cover.bounds.y});
    bool moves = fx_layer_main_period(pose->layer) >= 0;
    if (moves && is_worth_surveying(effect, pose)) {
        if (!fx_effect_program_for_activity(&effect->asking, use, error) ||
            !fx_activity_init(&effect->activity, &effect->detail, use->studio->pass->size, error))
            return false;
        footprint->has_gaps = pose->layer->effect->has_reach_now;
    } else if (moves) {
        footprint->live = effect->wash.count ? &effect->detail : &effect->cover;
    }
    memcpy(footprint->wash_color, effect->wash_color, sizeof effect->wash_color);

    bool keeps = pose->layer->effect->has_prepare && fx_pose_lasts(pose) && job->supersample == 1;
    return !keeps || use->area == 0 || keep_prepared(effect, error);
}

static bool take_background(void *state)
{
    Effect *effect = state;
    const float *under = effect->use.studio->background;
    memcpy(effect->under, under, sizeof effect->under);
    set_uniform(effect, "fx_under", (double[]){under[0], under[1], under[2], under[3]});
    return true;
}

static void mark_changes(void *state, const FxMoment *moment, FxTiles *changed)
{
    Effect *effect = state;
    if (effect->activity.surface.texture) {
        fx_effect_program_use(&effect->asking, &effect->use, moment);
        fx_activity_survey(&effect->activity, effect->asking.corner, changed);
    }
}

static void start_drawing(const Effect *effect, const FxMoment *moment)
{
    fx_effect_program_use(&effect->drawing, &effect->use, moment);
    glBindTexture(GL_TEXTURE_2D, effect->prepared.texture);
}

static bool shade_drawing(const Effect *effect, const FxRegion *region, GError **error)
{
    if (!effect->prepared.texture || !effect->layout.packed)
        return shade(effect, region, error);
    for (int i = 0; i < effect->cover.count; i++) {
        FxRect rect = effect->cover.rects[i];
        g_auto(FxRegion) part = {0};
        if (region != &effect->cover)
            part = fx_region_intersect(&FX_REGION_OF(rect), region);
        set_corner(effect, &effect->drawing, i);
        if (!shade(effect, region == &effect->cover ? &FX_REGION_OF(rect) : &part, error))
            return false;
    }
    return true;
}

// One Motion that runs on from the start of its cycle, while the others stand still.
typedef struct {
    const Effect *effect;
    GLint location;
    double first_phase, cycle_frames;
} LoneMotion;

static FxFrame *draw_for_seam(void *subject, double position, int stride G_GNUC_UNUSED,
                              GError **error)
{
    const LoneMotion *motion = subject;
    const FxRegion *cover = &motion->effect->cover;
    glUniform1f(motion->location, (float)(motion->first_phase + position / motion->cycle_frames));
    glClearBufferfv(GL_COLOR, 0, (float[4]){0}); // an effect may discard
    return shade_drawing(motion->effect, cover, error) ? fx_surface_read(cover->bounds) : NULL;
}

// What the other motions are doing can hide a jump, so it is sought where the loop ends, and also
// where the motion's first cycle does.
static bool motion_closes(const Effect *effect, guint index, bool *closes, GError **error)
{
    const FxUniform *phase = &g_array_index(effect->use.uniforms, FxUniform, index);
    int cycles = effect->use.layer->arguments[phase->param].cycles;
    LoneMotion motion = {.effect = effect,
                         .location = effect->drawing.locations[index],
                         .first_phase = phase->values[0],
                         .cycle_frames = (double)effect->use.studio->pass->frames / cycles};
    FxSeamSource source = {.draw = draw_for_seam, .subject = &motion, .sketch_stride = 1};
    *closes = true;
    for (int cycle = 0; cycle < MIN(cycles, 2) && motion.location >= 0 && *closes; cycle++) {
        start_drawing(effect, &(FxMoment){.frame = (int)(cycle * motion.cycle_frames)});
        if (!fx_seam_closes(&source, motion.cycle_frames, closes, error))
            return false;
    }
    return true;
}

// Built-ins are left to the tests.
static bool check_closing(const Effect *effect, GError **error)
{
    const FxLayer *layer = effect->use.layer;
    FxRect bounds = effect->cover.bounds;
    FxSize size = {bounds.x + bounds.width, bounds.y + bounds.height};
    g_auto(FxSurface) scratch = {0};
    if (!fx_surface_init(&scratch, size, GL_RGBA8, NULL, error))
        return false;
    fx_target_bind(&(FxTarget){.surface = &scratch});
    for (guint i = 0; i < effect->use.uniforms->len; i++) {
        const FxUniform *uniform = &g_array_index(effect->use.uniforms, FxUniform, i);
        bool closes = true;
        if (fx_uniform_is_phase(uniform, layer) && !motion_closes(effect, i, &closes, error))
            return false;
        if (!closes)
            fx_notes_add(effect->use.studio->notes,
                         "'%s' does not close, so the loop jumps: the picture at %s + 1 must be "
                         "the same as at %s",
                         layer->effect->name, uniform->name, uniform->name);
    }
    return true;
}

static bool draw_wash(const Effect *effect, const FxRegion *region, GError **error)
{
    GLuint program = fx_program_get(effect->use.studio->context, fx_program_text("wash"), error);
    if (!program)
        return false;
    glUseProgram(program);
    glUniform4fv(glGetUniformLocation(program, "color"), 1, effect->wash_color);
    glUniform4fv(glGetUniformLocation(program, "under"), 1, effect->under);
    g_auto(FxRegion) part = fx_region_intersect(&effect->wash, region);
    fx_surface_shade(&part);
    return true;
}

static bool draw_detail(const Effect *effect, const FxRegion *region, GError **error)
{
    if (!effect->activity.answers || !effect->use.layer->effect->has_reach_now ||
        effect->layout.packed)
        return shade_drawing(effect, region, error);
    fx_activity_shade(&effect->activity, region);
    return true;
}

// Compiling waits until now, when all the layers that may share the program have been placed.
static bool draw_effect(void *state, const FxMoment *moment, const FxRegion *region,
                        const FxTarget *target, GError **error)
{
    Effect *effect = state;
    bool kept = effect->prepared.texture != 0;
    if (!effect->is_ready &&
        !fx_effect_program_for_drawing(&effect->drawing, &effect->use, kept, error))
        return false;
    if (!effect->is_checked && !check_closing(effect, error))
        return false;
    effect->is_ready = effect->is_checked = true;
    start_drawing(effect, moment);
    fx_target_bind(target);
    if (effect->wash.count == 0)
        return draw_detail(effect, region, error);
    g_auto(FxRegion) part = fx_region_intersect(&effect->detail, region);
    return draw_detail(effect, &part, error) && draw_wash(effect, region, error);
}

static void destroy_effect(void *state)
{
    Effect *effect = state;
    forget_pose(effect);
    fx_effect_program_clear(&effect->survey);
    fx_effect_program_clear(&effect->asking);
    fx_effect_program_clear(&effect->drawing);
}

const FxPainter fx_painter_effect = {.state_size = sizeof(Effect),
                                     .shades = true,
                                     .create = create_effect,
                                     .place = place_effect,
                                     .take_background = take_background,
                                     .mark_changes = mark_changes,
                                     .draw = draw_effect,
                                     .destroy = destroy_effect};
