// Draws an image or a text layer.
#include "render/raster.h"

static bool create_picture(void *state, FxStudio *studio, int layer, GError **error G_GNUC_UNUSED)
{
    *(FxRaster *)state = fx_raster_create(studio, layer);
    return true;
}

static bool place_picture(void *state, const FxPose *pose, FxFootprint *footprint, GError **error)
{
    FxRaster *raster = state;
    *footprint = (FxFootprint){.cover = &raster->cover};
    return fx_raster_place(raster, pose, pose->layer->image, error);
}

static bool draw_picture(void *state, const FxMoment *moment G_GNUC_UNUSED, const FxRegion *region,
                         const FxTarget *target, GError **error)
{
    return fx_raster_draw(state, region, target, error);
}

static void destroy_picture(void *state)
{
    fx_raster_clear(state);
}

const FxPainter fx_painter_picture = {.state_size = sizeof(FxRaster),
                                      .create = create_picture,
                                      .place = place_picture,
                                      .draw = draw_picture,
                                      .destroy = destroy_picture};
