// Draws an image or a text layer, from a texture that is made on the processor.
#include "render/placement.h"
#include "scene/picture_layer.h"

#include <math.h>

// An image is fitted to a box this many times too large, where rounding is too fine to see at any
// zoom.
enum { FINE_FIT = 16 };

// What a texture holds. It is made again only when this changes.
typedef struct {
    const FxImage *image; // NULL for words, which are quick to draw
    FxFit fit;
    FxSize fitted; // the box that the image is fitted to
    FxBox over;    // where that box lies in the texture
    FxSize size;
} Raster;

typedef struct {
    const FxStudio *studio;
    bool is_fixed; // in size, for the whole job
    FxPlacement placement;
    Raster raster;
    FxSurface texture;
    FxRect solid; // a part of the texture that is opaque
    FxRegion cover;
} Picture;

static bool create_picture(void *state, FxStudio *studio, int layer, GError **error G_GNUC_UNUSED)
{
    Picture *picture = state;
    picture->studio = studio;
    picture->is_fixed = !studio->job->has_views && !fx_time_size_changes(studio->job, layer);
    return true;
}

// The part of the box that the texture is to show. Unless it is turned, that lies on the frame's
// own pixels, and so a picture is as sharp on the move as at rest.
static FxBox choose_window(const Picture *picture, const FxPose *pose)
{
    FxBox box = picture->placement.box;
    FxRect seen = fx_box_visible_part(box, pose->layer->rotation, picture->studio->pass->size);
    FxBox window = {box.x + seen.x, box.y + seen.y, seen.width, seen.height};
    if (seen.width > 0 && pose->in_transit && !picture->placement.filtered)
        return (FxBox){floor(window.x), floor(window.y), seen.width + 1, seen.height + 1};
    return seen.width > 0 && picture->is_fixed && !pose->in_transit ? box : window;
}

static bool rasters_equal(const Raster *a, const Raster *b)
{
    return a->image == b->image && a->fit == b->fit && fx_boxes_equal(a->over, b->over) &&
           a->fitted.width == b->fitted.width && a->fitted.height == b->fitted.height &&
           a->size.width == b->size.width && a->size.height == b->size.height;
}

// A photo is opaque but for the margins that fitting it leaves. Empty for any other picture.
static FxRect find_solid(const FxFrame *pixels)
{
    FxSize size = pixels->size;
    int left = 0, right = size.width, top = 0, bottom = size.height;
    while (left < right && fx_frame_at(pixels, left, size.height / 2)[3] < 255)
        left++;
    while (left < right && fx_frame_at(pixels, right - 1, size.height / 2)[3] < 255)
        right--;
    while (top < bottom && fx_frame_at(pixels, size.width / 2, top)[3] < 255)
        top++;
    while (top < bottom && fx_frame_at(pixels, size.width / 2, bottom - 1)[3] < 255)
        bottom--;
    FxRect solid = {left, top, right - left, bottom - top};
    return left < right && top < bottom && fx_frame_is_opaque(pixels, solid) ? solid : (FxRect){0};
}

static bool fill_texture(Picture *picture, const FxLayer *layer, GError **error)
{
    FxBox box = picture->placement.box, window = picture->placement.window;
    FxBox fitted = {0, 0, FINE_FIT * layer->box.width, FINE_FIT * layer->box.height};
    fitted = fx_box_snap(picture->is_fixed ? (FxBox){0, 0, box.width, box.height} : fitted);
    Raster raster = {.image = layer->image,
                     .fit = layer->fit,
                     .fitted = {(int)fitted.width, (int)fitted.height},
                     .over = {box.x - window.x, box.y - window.y, box.width, box.height},
                     .size = {(int)window.width, (int)window.height}};
    if (raster.image && rasters_equal(&raster, &picture->raster))
        return true;
    picture->raster = raster;
    FxBox over = raster.over;
    g_autoptr(FxFrame) pixels =
        layer->text
            ? fx_text_draw(layer->text, raster.size, over.x, over.y, over.width, over.height)
            : fx_image_draw_zoomed(layer->image, raster.fitted, layer->fit, over, raster.size,
                                   error);
    if (!pixels)
        return false;
    picture->solid = find_solid(pixels);
    return fx_surface_load(&picture->texture, pixels, error);
}

static bool place_picture(void *state, const FxPose *pose, FxFootprint *footprint, GError **error)
{
    Picture *picture = state;
    const FxLayer *layer = pose->layer;
    picture->placement = (FxPlacement){.box = pose->in_transit ? pose->box : fx_box_snap(pose->box),
                                       .rotation = layer->rotation,
                                       .opacity = layer->opacity,
                                       .tint = fx_layer_tint(layer),
                                       .filtered = layer->rotation != 0};
    picture->placement.window = choose_window(picture, pose);
    fx_region_clear(&picture->cover);
    picture->cover = fx_placement_cover(&picture->placement, picture->studio->pass->size);
    *footprint = (FxFootprint){.cover = &picture->cover};
    return picture->cover.count == 0 || fill_texture(picture, layer, error);
}

// On llvmpipe a copy is many times faster than a shader.
static bool draw_picture(void *state, const FxMoment *moment G_GNUC_UNUSED, const FxRegion *region,
                         const FxTarget *target, GError **error)
{
    const Picture *picture = state;
    const FxPlacement *placement = &picture->placement;
    FxContext *context = picture->studio->context;
    if (picture->solid.width == 0 || placement->filtered || placement->opacity < 1 ||
        placement->tint.a > 0 || target->blend == FX_BLEND_ADD)
        return fx_placement_draw(placement, context, picture->texture.texture, region, target,
                                 error);

    FxRect solid = picture->solid;
    int x = (int)placement->window.x, y = (int)placement->window.y;
    solid.x += x;
    solid.y += y;
    g_auto(FxRegion) copied = fx_region_intersect(&FX_REGION_OF(solid), region);
    fx_surface_paste(&picture->texture, x, y, target->surface, &copied);

    FxSize size = picture->texture.size;
    int right = solid.x + solid.width, bottom = solid.y + solid.height;
    FxRect margins[] = {{x, y, size.width, solid.y - y},
                        {x, bottom, size.width, y + size.height - bottom},
                        {x, solid.y, solid.x - x, solid.height},
                        {right, solid.y, x + size.width - right, solid.height}};
    g_auto(FxRegion) shaded =
        fx_region_intersect(&(FxRegion){.rects = margins, .count = G_N_ELEMENTS(margins)}, region);
    return shaded.count == 0 ||
           fx_placement_draw(placement, context, picture->texture.texture, &shaded, target, error);
}

static void destroy_picture(void *state)
{
    Picture *picture = state;
    fx_surface_release(&picture->texture);
    fx_region_clear(&picture->cover);
}

const FxPainter fx_painter_picture = {.state_size = sizeof(Picture),
                                      .create = create_picture,
                                      .place = place_picture,
                                      .draw = draw_picture,
                                      .destroy = destroy_picture};
