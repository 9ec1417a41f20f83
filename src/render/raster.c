#include "render/raster.h"

#include "picture/fit.h"
#include "scene/picture_layer.h"

#include <math.h>

// An image is fitted to a box this many times too large, where rounding is too fine to see at any
// zoom.
enum { FINE_FIT = 16 };

FxRaster fx_raster_create(const FxStudio *studio, int layer)
{
    return (FxRaster){.studio = studio,
                      .is_fixed =
                          !studio->job->has_views && !fx_time_size_changes(studio->job, layer)};
}

void fx_raster_clear(FxRaster *raster)
{
    fx_surface_release(&raster->texture);
    fx_region_clear(&raster->cover);
}

// The part of the box that the texture is to show. Unless it is turned, that lies on the frame's
// own pixels, and so a picture is as sharp on the move as at rest.
static FxBox choose_window(const FxRaster *raster, const FxPose *pose)
{
    FxBox box = raster->placement.box;
    FxRect seen = fx_box_visible_part(box, pose->layer->rotation, raster->studio->pass->size);
    FxBox window = {box.x + seen.x, box.y + seen.y, seen.width, seen.height};
    if (seen.width > 0 && pose->in_transit && !raster->placement.filtered)
        return (FxBox){floor(window.x), floor(window.y), seen.width + 1, seen.height + 1};
    return seen.width > 0 && raster->is_fixed && !pose->in_transit ? box : window;
}

static bool contents_equal(const FxRasterContents *a, const FxRasterContents *b)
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

static bool fill_texture(FxRaster *raster, const FxLayer *layer, const FxImage *image,
                         GError **error)
{
    FxBox box = raster->placement.box, window = raster->placement.window;
    FxBox fitted = {0, 0, FINE_FIT * layer->box.width, FINE_FIT * layer->box.height};
    fitted = fx_box_snap(raster->is_fixed ? (FxBox){0, 0, box.width, box.height} : fitted);
    FxRasterContents contents = {
        .image = image,
        .fit = layer->fit,
        .fitted = {(int)fitted.width, (int)fitted.height},
        .over = {box.x - window.x, box.y - window.y, box.width, box.height},
        .size = {(int)window.width, (int)window.height}};
    if (contents.image && contents_equal(&contents, &raster->contents))
        return true;
    raster->contents = contents;
    FxBox over = contents.over;
    g_autoptr(FxFrame) pixels =
        image ? fx_image_draw_zoomed(image, contents.fitted, layer->fit, over, contents.size, error)
              : fx_text_draw(layer->text, contents.size, over.x, over.y, over.width, over.height);
    if (!pixels)
        return false;
    raster->solid = find_solid(pixels);
    return fx_surface_load(&raster->texture, pixels, error);
}

bool fx_raster_place(FxRaster *raster, const FxPose *pose, const FxImage *image, GError **error)
{
    const FxLayer *layer = pose->layer;
    raster->placement = (FxPlacement){.box = pose->in_transit ? pose->box : fx_box_snap(pose->box),
                                      .rotation = layer->rotation,
                                      .opacity = layer->opacity,
                                      .tint = fx_layer_tint(layer),
                                      .filtered = layer->rotation != 0};
    raster->placement.window = choose_window(raster, pose);
    fx_region_clear(&raster->cover);
    raster->cover = fx_placement_cover(&raster->placement, raster->studio->pass->size);
    return raster->cover.count == 0 || fill_texture(raster, layer, image, error);
}

FxBox fx_raster_image_box(const FxRaster *raster)
{
    const FxRasterContents *contents = &raster->contents;
    FxRect place =
        fx_fit_find(fx_image_size(contents->image), contents->fitted, contents->fit).place;
    return fx_rect_stretch(place, contents->fitted, raster->placement.box);
}

// On llvmpipe a copy is many times faster than a shader.
bool fx_raster_draw(const FxRaster *raster, const FxRegion *region, const FxTarget *target,
                    GError **error)
{
    const FxPlacement *placement = &raster->placement;
    FxContext *context = raster->studio->context;
    if (raster->solid.width == 0 || placement->filtered || placement->opacity < 1 ||
        placement->tint.a > 0 || target->blend == FX_BLEND_ADD)
        return fx_placement_draw(placement, context, raster->texture.texture, region, target,
                                 error);

    FxRect solid = raster->solid;
    int x = (int)placement->window.x, y = (int)placement->window.y;
    solid.x += x;
    solid.y += y;
    g_auto(FxRegion) copied = fx_region_intersect(&FX_REGION_OF(solid), region);
    fx_surface_paste(&raster->texture, x, y, target->surface, &copied);

    FxSize size = raster->texture.size;
    int right = solid.x + solid.width, bottom = solid.y + solid.height;
    FxRect margins[] = {{x, y, size.width, solid.y - y},
                        {x, bottom, size.width, y + size.height - bottom},
                        {x, solid.y, solid.x - x, solid.height},
                        {right, solid.y, x + size.width - right, solid.height}};
    g_auto(FxRegion) shaded =
        fx_region_intersect(&(FxRegion){.rects = margins, .count = G_N_ELEMENTS(margins)}, region);
    return shaded.count == 0 ||
           fx_placement_draw(placement, context, raster->texture.texture, &shaded, target, error);
}
