// Draws an image or a text layer, from a texture that is made on the processor.
#include "render/placement.h"
#include "scene/picture_layer.h"

#include <math.h>
#include <string.h>

// An image is fitted to a box this many times too large, where rounding is too fine to see at any
// zoom.
enum { FINE_FIT = 16 };

// Which pixels of an image a texture holds: `part` of its box, when that is of size `zoomed`.
typedef struct {
    const FxImage *image;
    FxFit fit;
    FxSize box, zoomed;
    FxRect part;
} Cutting;

typedef struct {
    const FxStudio *studio;
    bool is_fixed; // in size, for the whole job
    FxPlacement placement;
    Cutting cutting;
    FxSurface raster;
    FxRegion cover;
} Picture;

static bool create_picture(void *state, FxStudio *studio, int layer, GError **error G_GNUC_UNUSED)
{
    Picture *picture = state;
    picture->studio = studio;
    picture->is_fixed = !studio->job->has_views && !fx_time_size_changes(studio->job, layer);
    return true;
}

static bool upload(Picture *picture, const FxFrame *pixels, GError **error)
{
    fx_surface_release(&picture->raster);
    return pixels &&
           fx_surface_init(&picture->raster, pixels->size, GL_RGBA8, pixels->pixels, error);
}

// Words are set afresh wherever they are, so they are as sharp on the move as at rest.
static bool place_text(Picture *picture, const FxPose *pose, FxRect seen, GError **error)
{
    FxPlacement *placement = &picture->placement;
    FxBox box = placement->box;
    FxBox *window = &placement->window;
    *window = (FxBox){box.x + seen.x, box.y + seen.y, seen.width, seen.height};
    if (pose->in_transit && !placement->filtered)
        *window = (FxBox){floor(window->x), floor(window->y), seen.width + 1, seen.height + 1};
    g_autoptr(FxFrame) pixels =
        fx_text_draw(pose->layer->text, (FxSize){(int)window->width, (int)window->height},
                     box.x - window->x, box.y - window->y, box.width, box.height);
    return upload(picture, pixels, error);
}

// An image on the move is filtered from a somewhat larger cutting, which serves for several frames.
// The cutting follows from the pose alone, so no frame depends on which were drawn before it.
static void cut_for_transit(Cutting *cutting, FxBox box, FxRect seen, FxSize frame, bool is_turned)
{
    enum { LEVELS_PER_OCTAVE = 3, SLIDE = 384 };
    double level = ceil(LEVELS_PER_OCTAVE * log2(box.width / frame.width) - 1e-6);
    double across = round(frame.width * exp2(level / LEVELS_PER_OCTAVE));
    double shape = (double)cutting->box.height / cutting->box.width;
    cutting->zoomed = (FxSize){(int)MAX(across, 1), (int)MAX(round(across * shape), 1)};

    double most = exp2(1.0 / LEVELS_PER_OCTAVE), diagonal = hypot(frame.width, frame.height);
    FxRect part = {.x = (int)(seen.x * cutting->zoomed.width / box.width / SLIDE) * SLIDE,
                   .y = (int)(seen.y * cutting->zoomed.height / box.height / SLIDE) * SLIDE,
                   .width = (int)(most * ((is_turned ? diagonal : frame.width) + FX_TILE)) + SLIDE,
                   .height =
                       (int)(most * ((is_turned ? diagonal : frame.height) + FX_TILE)) + SLIDE};
    cutting->part = fx_rect_intersect(part, fx_rect_whole(cutting->zoomed));
}

static bool cuttings_equal(const Cutting *a, const Cutting *b)
{
    return a->image == b->image && a->fit == b->fit && !memcmp(&a->box, &b->box, sizeof a->box) &&
           !memcmp(&a->zoomed, &b->zoomed, sizeof a->zoomed) &&
           !memcmp(&a->part, &b->part, sizeof a->part);
}

static bool place_image(Picture *picture, const FxPose *pose, FxRect seen, GError **error)
{
    const FxLayer *layer = pose->layer;
    FxPlacement *placement = &picture->placement;
    FxBox box = placement->box;
    FxSize size = {(int)MAX(round(box.width), 1), (int)MAX(round(box.height), 1)};
    Cutting cutting = {layer->image, layer->fit, size, size, seen};
    if (!picture->is_fixed)
        cutting.box = (FxSize){(int)MAX(FINE_FIT * layer->box.width, 1),
                               (int)MAX(FINE_FIT * layer->box.height, 1)};
    if (picture->is_fixed)
        cutting.part = fx_rect_whole(size);
    else if (pose->in_transit)
        cut_for_transit(&cutting, box, seen, picture->studio->pass->size, layer->rotation != 0);

    double across = box.width / cutting.zoomed.width, down = box.height / cutting.zoomed.height;
    placement->window = (FxBox){box.x + cutting.part.x * across, box.y + cutting.part.y * down,
                                cutting.part.width * across, cutting.part.height * down};
    placement->filtered |= pose->in_transit;
    if (cuttings_equal(&cutting, &picture->cutting))
        return true;
    picture->cutting = cutting;
    g_autoptr(FxFrame) pixels =
        picture->is_fixed ? fx_image_draw_part(layer->image, size, layer->fit, cutting.part, error)
                          : fx_image_draw_zoomed(layer->image, cutting.box, layer->fit,
                                                 cutting.zoomed, cutting.part, error);
    return upload(picture, pixels, error);
}

static bool place_picture(void *state, const FxPose *pose, FxFootprint *footprint, GError **error)
{
    Picture *picture = state;
    const FxLayer *layer = pose->layer;
    FxSize frame = picture->studio->pass->size;
    picture->placement = (FxPlacement){.box = pose->in_transit ? pose->box : fx_box_snap(pose->box),
                                       .rotation = layer->rotation,
                                       .opacity = layer->opacity,
                                       .tint = fx_layer_tint(layer),
                                       .filtered = layer->rotation != 0};
    fx_region_clear(&picture->cover);
    *footprint = (FxFootprint){.cover = &picture->cover};
    FxRect seen = fx_box_visible_part(picture->placement.box, layer->rotation, frame);
    if (seen.width == 0 || layer->opacity == 0)
        return true;
    if (!(layer->text ? place_text : place_image)(picture, pose, seen, error))
        return false;
    picture->cover = fx_placement_cover(&picture->placement, frame);
    return true;
}

static bool draw_picture(void *state, const FxMoment *moment G_GNUC_UNUSED, const FxRegion *region,
                         const FxTarget *target, GError **error)
{
    const Picture *picture = state;
    return fx_placement_draw(&picture->placement, picture->studio->context, picture->raster.texture,
                             region, target, error);
}

static void destroy_picture(void *state)
{
    Picture *picture = state;
    fx_surface_release(&picture->raster);
    fx_region_clear(&picture->cover);
}

const FxPainter fx_painter_picture = {.state_size = sizeof(Picture),
                                      .create = create_picture,
                                      .place = place_picture,
                                      .draw = draw_picture,
                                      .destroy = destroy_picture};
