// Draws a radar, a globe or a map: its effect or its ground, and over that its strokes.
#include "plot/ground.h"
#include "render/placement.h"
#include "render/plot_strokes.h"
#include "scene/plot_layer.h"

typedef struct {
    FxStudio *studio;
    void *effect; // the state of its effect's painter, or NULL for a map
    FxFootprint of_effect;
    const FxPose *pose;
    FxPlotShot shot; // but for its phases; it has no lettering if there are no marks

    FxPlacement placement; // of the ground
    FxSurface ground;
    FxRegion ground_cover;

    FxSprites sprites; // without their pixels, which are in the texture
    FxSurface sprite_texture;

    FxRegion cover, live;
    FxSurface scratch; // for its share of a cross-fade
} Plot;

static bool create_plot(void *state, FxStudio *studio, int layer, GError **error)
{
    Plot *plot = state;
    plot->studio = studio;
    if (!studio->job->layers[layer].effect)
        return true;
    plot->effect = g_malloc0(fx_painter_effect.state_size);
    return fx_painter_effect.create(plot->effect, studio, layer, error);
}

static bool make_ground(Plot *plot, double dot_zoom, GError **error)
{
    const FxPose *pose = plot->pose;
    FxSize frame = plot->studio->pass->size;
    FxBox bounds = fx_box_turned_bounds(pose->box, pose->layer->rotation);
    FxRect window = fx_box_pixels(bounds, 0, frame);
    FxBox box = {window.x, window.y, window.width, window.height};
    plot->placement = (FxPlacement){.box = box, .window = box, .opacity = pose->layer->opacity};
    plot->ground_cover = fx_placement_cover(&plot->placement, frame);
    if (plot->ground_cover.count == 0)
        return true;
    g_autoptr(FxFrame) pixels =
        fx_ground_draw(plot->shot.plot, &plot->shot.camera, window, plot->shot.scale, dot_zoom);
    return fx_surface_load(&plot->ground, pixels, error);
}

static bool make_sprites(Plot *plot, GError **error)
{
    fx_sprites_clear(&plot->sprites);
    plot->sprites = fx_sprites_create(plot->shot.lettering, plot->shot.plot, plot->shot.scale);
    g_autoptr(FxFrame) pixels = g_steal_pointer(&plot->sprites.pixels);
    return !pixels || fx_surface_load(&plot->sprite_texture, pixels, error);
}

// Marks and labels grow with the layer's box, up to a point, but not with the view.
static bool frame_shot(Plot *plot, GError **error)
{
    const FxPose *pose = plot->pose;
    const FxPlotPart *part = fx_layer_plot_part(pose->layer);
    FxPlotShot before = plot->shot;
    double frame_scale =
        (double)plot->studio->pass->size.width / plot->studio->job->pass.size.width;
    double growth =
        MIN(pose->layer->box.width, pose->layer->box.height) / 2 / fx_plot_unit(part->plot);
    plot->shot = (FxPlotShot){.plot = part->plot,
                              .lettering = part->lettering,
                              .camera = fx_plot_camera(pose->layer, pose->box, 0),
                              .scale = frame_scale * MIN(growth, 1.5),
                              .frame_scale = frame_scale,
                              .is_at_rest = !pose->in_transit && part->plot->kind != FX_PLOT_GLOBE};
    // Two layouts that move into each other would tangle, so one has gone before the other comes.
    plot->shot.label_opacity =
        pose->in_transit ? MIN(fx_ease(2 * pose->weight - 1) / MAX(pose->weight, 0.5), 1) : 1;
    bool has_sprites = before.lettering == part->lettering && before.scale == plot->shot.scale;
    if (part->lettering && !has_sprites && !make_sprites(plot, error))
        return false;
    plot->shot.sprite_rects = plot->sprites.rects;
    return plot->effect || make_ground(plot, pose->zoom / part->zoom, error);
}

static bool place_plot(void *state, const FxPose *pose, FxFootprint *footprint, GError **error)
{
    Plot *plot = state;
    plot->pose = pose;
    fx_region_clear(&plot->ground_cover);
    fx_region_clear(&plot->cover);
    fx_region_clear(&plot->live);
    *footprint = (FxFootprint){.cover = &plot->cover, .live = &plot->live};
    if (plot->effect && !fx_painter_effect.place(plot->effect, pose, &plot->of_effect, error))
        return false;
    if (pose->layer->opacity == 0)
        return true;
    if (!frame_shot(plot, error))
        return false;
    g_auto(FxTiles) tiles = fx_tiles_create(plot->studio->pass->size);
    if (plot->effect)
        fx_tiles_mark(&tiles, plot->of_effect.cover);
    if (plot->shot.lettering)
        fx_plot_mark_reach(&plot->shot, &tiles);
    plot->live = fx_tiles_region(&tiles);
    fx_tiles_mark(&tiles, &plot->ground_cover);
    plot->cover = fx_tiles_region(&tiles);
    return true;
}

static void set_color(GLuint program, const char *name, FxColor color)
{
    float alpha = (float)color.a / 255, scale = alpha / 255;
    glUniform4f(glGetUniformLocation(program, name), (float)color.r * scale, (float)color.g * scale,
                (float)color.b * scale, alpha);
}

static bool use_program(const Plot *plot, FxPlotStrokeKind kind, const FxMoment *moment,
                        GError **error)
{
    static const char *const names[] = {[FX_PLOT_LINES] = "plot_line",
                                        [FX_PLOT_COMETS] = "plot_comet",
                                        [FX_PLOT_MARKS] = "plot_mark",
                                        [FX_PLOT_SPRITES] = "plot_sprite"};
    const FxPlot *shown = plot->shot.plot;
    bool has_bubbles = shown->amount_title && !shown->sizes_routes;
    g_autofree char *defines = g_strdup_printf(
        "#define FX_RADAR %d\n#define FX_SIZED %d\n#define FX_FILTERED %d\n",
        kind == FX_PLOT_MARKS && shown->kind == FX_PLOT_RADAR, kind == FX_PLOT_MARKS && has_bubbles,
        kind == FX_PLOT_SPRITES && !plot->shot.is_at_rest);
    GLuint program = fx_strokes_use_program(plot->studio, defines, names[kind], moment, error);
    if (!program)
        return false;
    glUniform1f(glGetUniformLocation(program, "opacity"), (float)plot->pose->layer->opacity);
    glUniform1f(glGetUniformLocation(program, "glow"), (float)shown->glow);
    glUniform1f(glGetUniformLocation(program, "pen"),
                (float)MAX(shown->pen * plot->shot.scale, 0.5));
    // On a light slide the accent is dark, and would muddy the colour of a place.
    FxColor accent = shown->accent, paper = shown->backdrop;
    paper.a = accent.a;
    bool is_hollow =
        kind == FX_PLOT_MARKS && shown->kind != FX_PLOT_RADAR && !fx_color_is_dark(paper);
    set_color(program, "accent", is_hollow && !has_bubbles ? paper : accent);
    set_color(program, "backdrop", shown->backdrop);
    if (kind == FX_PLOT_SPRITES) {
        glBindTexture(GL_TEXTURE_2D, plot->sprite_texture.texture);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    }
    return true;
}

static bool draw_strokes(const Plot *plot, const FxMoment *moment, const FxTarget *target,
                         GError **error)
{
    const FxStudio *studio = plot->studio;
    const FxLayer *layer = plot->pose->layer;
    FxPlotShot shot = plot->shot;
    shot.phase =
        fx_time_phase(studio->job, layer, fx_layer_main_period(layer), studio->pass, moment);
    shot.turn = fx_plot_turn(studio->job, layer, studio->pass, moment);
    shot.camera = fx_plot_camera(layer, plot->pose->box, shot.turn);
    g_auto(FxTiles) touched = fx_tiles_create(studio->pass->size);
    FxStrokes strokes[FX_PLOT_STROKE_KINDS] = {0};
    fx_plot_add_strokes(&shot, strokes, &touched);
    bool drawn = true;
    for (int kind = 0; kind < FX_PLOT_STROKE_KINDS; kind++) {
        bool has_any = strokes[kind].vertices && strokes[kind].vertices->len > 0;
        if (drawn && has_any)
            drawn = use_program(plot, kind, moment, error);
        if (drawn && has_any)
            fx_strokes_draw(&strokes[kind], target);
        fx_strokes_clear(&strokes[kind]);
    }
    return drawn;
}

static bool draw_over(const Plot *plot, const FxMoment *moment, const FxRegion *region,
                      const FxTarget *target, GError **error)
{
    g_auto(FxRegion) under =
        fx_region_intersect(plot->effect ? plot->of_effect.cover : &plot->ground_cover, region);
    bool drawn = true;
    if (under.count > 0 && plot->effect)
        drawn = fx_painter_effect.draw(plot->effect, moment, &under, target, error);
    else if (under.count > 0)
        drawn = fx_placement_draw(&plot->placement, plot->studio->context, plot->ground.texture,
                                  &under, target, error);
    return drawn && (!plot->shot.lettering || draw_strokes(plot, moment, target, error));
}

// Its parts must be laid over one another before they are added to anything.
static bool draw_plot(void *state, const FxMoment *moment, const FxRegion *region,
                      const FxTarget *target, GError **error)
{
    Plot *plot = state;
    if (target->blend != FX_BLEND_ADD)
        return draw_over(plot, moment, region, target, error);
    if (!plot->scratch.texture &&
        !fx_surface_init(&plot->scratch, target->surface->size, GL_RGBA8, NULL, error))
        return false;
    fx_surface_fill(&plot->scratch, region, (float[4]){0});
    return draw_over(plot, moment, region,
                     &(FxTarget){.surface = &plot->scratch, .blend = FX_BLEND_OVER}, error) &&
           fx_surface_resolve(plot->studio->context, &plot->scratch, target, false, region, error);
}

static void destroy_plot(void *state)
{
    Plot *plot = state;
    if (plot->effect)
        fx_painter_effect.destroy(plot->effect);
    g_free(plot->effect);
    fx_surface_release(&plot->ground);
    fx_surface_release(&plot->sprite_texture);
    fx_surface_release(&plot->scratch);
    fx_sprites_clear(&plot->sprites);
    fx_region_clear(&plot->ground_cover);
    fx_region_clear(&plot->cover);
    fx_region_clear(&plot->live);
}

const FxPainter fx_painter_plot = {.state_size = sizeof(Plot),
                                   .shades = true,
                                   .create = create_plot,
                                   .place = place_plot,
                                   .draw = draw_plot,
                                   .destroy = destroy_plot};
