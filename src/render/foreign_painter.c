// Draws a layer that is a shader from another host.
#include "foreign/play/looper.h"
#include "render/placement.h"

#include <math.h>

enum { NAMES_LISTED = 12 };

typedef struct {
    const FxStudio *studio;
    FxLooper *looper;
    bool fills_canvas; // it is drawn straight there, background and all
    FxSize first_size; // of its box in the first step, without the view
    FxFraming framing;
    FxPlacement placement;
    FxSurface picture;
    FxRegion cover;
} Foreign;

static bool is_left_at_zero(const FxParam *param, const FxArgument *argument)
{
    bool zero = !argument->given && param->type != FX_PARAM_IMAGE && argument->value.number == 0;
    for (int i = 0; i < argument->value.count; i++)
        zero = zero && argument->value.items[i].amount == 0;
    return zero;
}

static void add_notes(const FxLayer *layer, GPtrArray *notes)
{
    g_autoptr(GString) names = g_string_new(NULL);
    int count = 0;
    for (int i = 0; i < layer->param_count; i++)
        if (is_left_at_zero(&layer->params[i], &layer->arguments[i]) && count++ < NAMES_LISTED)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", layer->params[i].name);
    if (count > NAMES_LISTED)
        g_string_append_printf(names, " and %d more", count - NAMES_LISTED);
    const FxEffect *effect = layer->effect;
    if (count > 0)
        fx_notes_add(notes, "'%s' has %s left at zero; --set NAME=VALUE gives a value",
                     effect->name, names->str);
    if (effect->foreign->remark)
        fx_notes_add(notes, "'%s': %s", effect->name, effect->foreign->remark);
}

static bool create_foreign(void *state, FxStudio *studio, int index, GError **error)
{
    Foreign *foreign = state;
    const FxJob *job = studio->job;
    const FxLayer *layer = &job->layers[index];
    FxSize frame = studio->pass->size;
    FxBox box = fx_box_snap(fx_pass_box(job, studio->pass, layer->box));
    foreign->studio = studio;
    foreign->first_size = (FxSize){(int)box.width, (int)box.height};
    foreign->fills_canvas = index == 0 && fx_time_change(job, index) != FX_CHANGING &&
                            !job->has_views && layer->rotation == 0 && box.x == 0 && box.y == 0 &&
                            box.width == frame.width && box.height == frame.height;

    // Jitter cannot reach into a buffer, so a shader that has any is supersampled by enlarging it.
    FxStaging staging = {.job = job,
                         .index = index,
                         .layer = layer,
                         .pass = studio->pass,
                         .size = foreign->first_size,
                         .density = layer->effect->foreign->buffer_count > 0 ? job->supersample : 1,
                         .opacity = foreign->fills_canvas ? layer->opacity : 1};
    for (int i = 0; i < 4 && foreign->fills_canvas; i++)
        staging.under[i] = studio->background[i];
    add_notes(layer, studio->notes);
    foreign->looper = fx_looper_create(studio->context, &staging, studio->notes, error);
    return foreign->looper != NULL;
}

// Only the part that can be seen is drawn, at the frame's own resolution. The shader is told of its
// box's size without the view, or with buffers, of the size that those have.
static FxRect frame_shader(Foreign *foreign, const FxPose *pose)
{
    const FxJob *job = foreign->studio->job;
    const FxLayer *layer = pose->layer;
    FxBox box = fx_box_snap(pose->box), exact = pose->in_transit ? pose->box : box;
    FxRect part = fx_rect_whole((FxSize){(int)box.width, (int)box.height});
    if (job->has_views)
        part = fx_box_visible_part(box, layer->rotation, foreign->studio->pass->size);
    FxBox window = {box.x + part.x, box.y + part.y, part.width, part.height};
    foreign->placement = (FxPlacement){.box = box,
                                       .window = window,
                                       .rotation = layer->rotation,
                                       .opacity = layer->opacity,
                                       .filtered = layer->rotation != 0};

    FxBox own = fx_pass_box(job, foreign->studio->pass, layer->box);
    if (!fx_time_size_changes(job, layer->index) || layer->effect->foreign->buffer_count > 0)
        own = (FxBox){.width = foreign->first_size.width, .height = foreign->first_size.height};
    double across = own.width / exact.width, down = own.height / exact.height;
    foreign->framing =
        (FxFraming){.layer = layer,
                    .width = own.width,
                    .height = own.height,
                    .window = {(window.x - exact.x) * across, (window.y - exact.y) * down,
                               window.width * across, window.height * down}};
    return part;
}

static bool place_foreign(void *state, const FxPose *pose, FxFootprint *footprint, GError **error)
{
    Foreign *foreign = state;
    FxRect part = frame_shader(foreign, pose);
    FxSize frame = foreign->studio->pass->size;
    fx_region_clear(&foreign->cover);
    foreign->cover = foreign->fills_canvas ? fx_region_create(fx_rect_whole(frame))
                                           : fx_placement_cover(&foreign->placement, frame);
    *footprint = (FxFootprint){.cover = &foreign->cover, .live = &foreign->cover};
    FxSize size = foreign->picture.size;
    if (foreign->fills_canvas || part.width == 0 ||
        (size.width == part.width && size.height == part.height))
        return true;
    fx_surface_release(&foreign->picture);
    GLenum format = fx_job_is_transparent(foreign->studio->job) ? GL_RGBA16 : GL_RGBA8;
    return fx_surface_init(&foreign->picture, (FxSize){part.width, part.height}, format, NULL,
                           error);
}

static bool take_background(void *state)
{
    return ((Foreign *)state)->fills_canvas;
}

static bool draw_foreign(void *state, const FxMoment *moment, const FxRegion *region,
                         const FxTarget *target, GError **error)
{
    Foreign *foreign = state;
    if (foreign->fills_canvas)
        return fx_looper_draw(foreign->looper, moment, &foreign->framing, target->surface, error);
    return fx_looper_draw(foreign->looper, moment, &foreign->framing, &foreign->picture, error) &&
           fx_placement_draw(&foreign->placement, foreign->studio->context,
                             foreign->picture.texture, region, target, error);
}

static void destroy_foreign(void *state)
{
    Foreign *foreign = state;
    fx_looper_destroy(foreign->looper);
    fx_surface_release(&foreign->picture);
    fx_region_clear(&foreign->cover);
}

const FxPainter fx_painter_foreign = {.state_size = sizeof(Foreign),
                                      .shades = true,
                                      .create = create_foreign,
                                      .place = place_foreign,
                                      .take_background = take_background,
                                      .draw = draw_foreign,
                                      .destroy = destroy_foreign};
