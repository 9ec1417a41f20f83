// Draws a diagram layer: its drawing from a texture, and its traffic as strokes over that.
#include "diagram/restyle.h"
#include "diagram/shown.h"
#include "render/raster.h"
#include "render/strokes.h"
#include "scene/diagram_layer.h"

#include <string.h>

static const struct {
    const char *defines;
    bool is_on_edges, is_journeys;
} kinds[FX_TRAFFIC_KINDS] = {
    [FX_DASHES] = {"#define DASHES\n#define ON_EDGES 1\n", .is_on_edges = true},
    [FX_PULSES] = {"#define PULSES\n#define ON_EDGES 1\n", .is_on_edges = true},
    [FX_ARRIVALS] = {"#define ARRIVALS\n#define ON_EDGES 0\n", .is_journeys = true},
    [FX_JOURNEY] = {"#define PULSES\n#define ON_EDGES 1\n", .is_on_edges = true,
                    .is_journeys = true},
    [FX_ALERTS] = {"#define ALERTS\n#define ON_EDGES 0\n", .is_on_edges = false},
};

typedef struct {
    const FxStudio *studio;
    bool journeys_by_step;
    const FxLayer *layer;
    const FxDiagramPart *restyled; // that the two images were made for
    FxImage *shown_image, *keyed_image;
    FxRaster shown, keyed;
    FxStrokes strokes[FX_TRAFFIC_KINDS];
    GArray
        *track_ends[FX_TRAFFIC_KINDS]; // int: how many vertices the strokes have after each track
    double scale;                      // of the drawing in the pass
    FxRegion cover, live;
    FxSurface group; // where it is put together if it must fade as a whole
} Painter;

static bool create_diagram(void *state, FxStudio *studio, int layer, GError **error G_GNUC_UNUSED)
{
    *(Painter *)state =
        (Painter){.studio = studio,
                  .journeys_by_step = fx_diagram_journeys_by_step(studio->job, layer),
                  .shown = fx_raster_create(studio, layer),
                  .keyed = fx_raster_create(studio, layer)};
    for (int kind = 0; kind < FX_TRAFFIC_KINDS; kind++)
        ((Painter *)state)->track_ends[kind] = g_array_new(FALSE, FALSE, sizeof(int));
    return true;
}

static bool are_restyled_alike(const FxDiagramPart *a, const FxDiagramPart *b)
{
    size_t edges = a->diagram->looks->len;
    return a->diagram == b->diagram && memcmp(&a->paper, &b->paper, sizeof a->paper) == 0 &&
           memcmp(a->traffic->is_replaced, b->traffic->is_replaced, edges * sizeof(bool)) == 0 &&
           memcmp(a->traffic->reaches, b->traffic->reaches, edges * sizeof(double)) == 0;
}

static bool restyle(Painter *painter, const FxDiagramPart *part, GError **error)
{
    if (painter->restyled && are_restyled_alike(painter->restyled, part))
        return true;
    const FxTraffic *traffic = part->traffic;
    g_autoptr(FxDrawing) shown =
        fx_diagram_hide_edges(part->diagram, part->paper, traffic->is_replaced, error);
    g_autoptr(FxDrawing) keyed =
        shown ? fx_diagram_key_edges(part->diagram, part->paper, traffic->reaches, error) : NULL;
    if (!keyed)
        return false;
    fx_image_unref(painter->shown_image);
    fx_image_unref(painter->keyed_image);
    // A new image may get the address of the old one.
    painter->shown.contents.image = painter->keyed.contents.image = NULL;
    painter->shown_image = fx_image_from_drawing(shown, painter->layer->subject);
    painter->keyed_image = fx_image_from_drawing(keyed, painter->layer->subject);
    painter->restyled = part;
    return true;
}

static void add_track(Painter *painter, FxTrafficKind kind, const FxTrack *track,
                      const cairo_matrix_t *to_frame, FxTiles *live)
{
    const double flatness = 0.06; // pixels
    g_autoptr(FxLine) exact = fx_line_transform(track->line, to_frame);
    g_autoptr(FxLine) line = fx_line_simplify(exact, flatness);
    double scale = painter->scale, alpha = track->color.a / 255.0, level = alpha / 255;
    FxStroke stroke = {.line = line,
                       .reach = track->reach * scale + 0.5,
                       .is_filled = !kinds[kind].is_on_edges,
                       .color = {(float)(track->color.r * level), (float)(track->color.g * level),
                                 (float)(track->color.b * level), (float)alpha},
                       .values = {(float)(track->offset * scale), (float)(track->spacing * scale),
                                  (float)(track->radius * scale), (float)(track->length * scale)}};
    fx_strokes_add(&painter->strokes[kind], &stroke, live);
    g_array_append_vals(painter->track_ends[kind],
                        &(int){(int)painter->strokes[kind].vertices->len}, 1);
}

static void forget_pose(Painter *painter)
{
    for (int kind = 0; kind < FX_TRAFFIC_KINDS; kind++) {
        fx_strokes_clear(&painter->strokes[kind]);
        g_array_set_size(painter->track_ends[kind], 0);
    }
    fx_region_clear(&painter->cover);
    fx_region_clear(&painter->live);
}

static bool place_diagram(void *state, const FxPose *pose, FxFootprint *footprint, GError **error)
{
    Painter *painter = state;
    const FxDiagramPart *part = pose->layer->part;
    forget_pose(painter);
    painter->layer = pose->layer;
    *footprint = (FxFootprint){.cover = &painter->cover, .live = &painter->live};
    if (pose->layer->opacity == 0)
        return true;
    if (!restyle(painter, part, error) ||
        !fx_raster_place(&painter->shown, pose, painter->shown_image, error))
        return false;
    if (painter->shown.cover.count == 0)
        return true;
    painter->shown.placement.opacity = 1; // the group fades instead

    FxBox box = fx_raster_image_box(&painter->shown);
    cairo_matrix_t to_frame = fx_diagram_matrix(part->diagram, box, pose->layer->rotation,
                                                fx_box_centre(painter->shown.placement.box));
    painter->scale = box.width / part->diagram->shapes->page.width;
    g_auto(FxTiles) tiles = fx_tiles_create(painter->studio->pass->size);
    bool needs_key = false;
    for (int kind = 0; kind < FX_TRAFFIC_KINDS; kind++) {
        const GArray *tracks = part->traffic->tracks[kind];
        for (guint i = 0; i < tracks->len; i++)
            add_track(painter, kind, &g_array_index(tracks, FxTrack, i), &to_frame, &tiles);
        needs_key |= kinds[kind].is_on_edges && tracks->len > 0;
    }
    painter->live = fx_tiles_region(&tiles);
    fx_tiles_mark(&tiles, &painter->shown.cover);
    painter->cover = fx_tiles_region(&tiles);
    return !needs_key || fx_raster_place(&painter->keyed, pose, painter->keyed_image, error);
}

// How many cycles this kind of traffic has made.
static double phase_of(const Painter *painter, FxTrafficKind kind, const FxMoment *moment)
{
    const FxStudio *studio = painter->studio;
    const FxLayer *layer = painter->layer;
    if (kinds[kind].is_journeys && painter->journeys_by_step)
        return fx_time_hold_share(studio->job, studio->pass, moment);
    double phase =
        fx_time_phase(studio->job, layer, fx_layer_main_period(layer), studio->pass, moment);
    return kinds[kind].is_journeys ? phase
                                   : phase * ((const FxDiagramPart *)layer->part)->flow_beats;
}

// A journey is on only a few of its tracks at a time.
static void draw_lit_tracks(Painter *painter, FxTrafficKind kind, double travelled,
                            const FxTarget *target)
{
    const GArray *tracks = ((const FxDiagramPart *)painter->layer->part)->traffic->tracks[kind];
    const GArray *ends = painter->track_ends[kind];
    for (guint i = 0; i < ends->len; i++)
        if (fx_track_is_lit(&g_array_index(tracks, FxTrack, i), kind, travelled))
            fx_strokes_draw_part(&painter->strokes[kind], i ? g_array_index(ends, int, i - 1) : 0,
                                 g_array_index(ends, int, i), target);
}

static bool draw_traffic(Painter *painter, FxTrafficKind kind, const FxMoment *moment,
                         const FxTarget *target, GError **error)
{
    const FxTraffic *traffic = ((const FxDiagramPart *)painter->layer->part)->traffic;
    GLuint program =
        fx_strokes_use_program(painter->studio, kinds[kind].defines, "traffic", moment, error);
    if (!program)
        return false;
    double phase = phase_of(painter, kind, moment);
    double travelled = (phase - floor(phase)) * traffic->travel[kind];
    glUniform1f(glGetUniformLocation(program, "travelled"), (float)(travelled * painter->scale));
    glUniform1f(glGetUniformLocation(program, "glow"), (float)traffic->glow);
    glUniform1f(glGetUniformLocation(program, "glare"), traffic->is_on_dark ? 0.8F : 0);
    if (kinds[kind].is_on_edges) {
        float to_texture[6];
        fx_placement_to_texture(&painter->shown.placement, to_texture);
        glUniformMatrix3x2fv(glGetUniformLocation(program, "to_texture"), 1, GL_FALSE, to_texture);
        glUniform1i(glGetUniformLocation(program, "keyed"), 1);
        glActiveTexture(GL_TEXTURE1);
        fx_placement_bind(&painter->shown.placement, painter->keyed.texture.texture);
        glActiveTexture(GL_TEXTURE0);
        fx_placement_bind(&painter->shown.placement, painter->shown.texture.texture);
    }
    if (kinds[kind].is_journeys)
        draw_lit_tracks(painter, kind, travelled, target);
    else
        fx_strokes_draw(&painter->strokes[kind], target);
    return true;
}

static bool draw_opaque(Painter *painter, const FxMoment *moment, const FxRegion *region,
                        const FxTarget *target, GError **error)
{
    g_auto(FxRegion) drawn = fx_region_intersect(&painter->shown.cover, region);
    if (!fx_raster_draw(&painter->shown, &drawn, target, error))
        return false;
    const FxTraffic *traffic = ((const FxDiagramPart *)painter->layer->part)->traffic;
    for (int kind = 0; kind < FX_TRAFFIC_KINDS; kind++)
        if (traffic->tracks[kind]->len > 0 && !draw_traffic(painter, kind, moment, target, error))
            return false;
    return true;
}

// The region always holds all that is live, so the strokes need no clipping.
static bool draw_diagram(void *state, const FxMoment *moment, const FxRegion *region,
                         const FxTarget *target, GError **error)
{
    Painter *painter = state;
    double opacity = painter->layer->opacity;
    if (opacity == 1 && target->blend == FX_BLEND_OVER)
        return draw_opaque(painter, moment, region, target, error);
    if (!painter->group.texture &&
        !fx_surface_init(&painter->group, target->surface->size, GL_RGBA8, NULL, error))
        return false;
    fx_surface_fill(&painter->group, region, (float[4]){0});
    FxTarget faded = *target;
    faded.weight = (float)opacity * (target->blend == FX_BLEND_ADD ? target->weight : 1);
    return faded.weight == 0 ||
           (draw_opaque(painter, moment, region, &(FxTarget){&painter->group, FX_BLEND_OVER, 0},
                        error) &&
            fx_surface_resolve(painter->studio->context, &painter->group, &faded, false, region,
                               error));
}

static void destroy_diagram(void *state)
{
    Painter *painter = state;
    forget_pose(painter);
    for (int kind = 0; kind < FX_TRAFFIC_KINDS; kind++)
        g_clear_pointer(&painter->track_ends[kind], g_array_unref);
    fx_raster_clear(&painter->shown);
    fx_raster_clear(&painter->keyed);
    fx_image_unref(painter->shown_image);
    fx_image_unref(painter->keyed_image);
    fx_surface_release(&painter->group);
}

const FxPainter fx_painter_diagram = {.state_size = sizeof(Painter),
                                      .shades = true,
                                      .create = create_diagram,
                                      .place = place_diagram,
                                      .draw = draw_diagram,
                                      .destroy = destroy_diagram};
