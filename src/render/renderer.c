#include "render/renderer.h"

#include "gl/program.h"
#include "render/layers.h"
#include "render/readback.h"

// For what all the layers compute once: enough to fill the frame twice.
static size_t prepared_bytes(FxSize frame)
{
    return CLAMP(2 * sizeof(float[4]) * frame.width * frame.height, 64 << 20, 256 << 20);
}

struct FxRenderer {
    FxPass pass;
    FxStudio studio;
    bool redraws_all;
    FxLayers *layers;
    FxReadback readback;
    FxTiles dirty, base_dirty; // what must be drawn again

    // Layers are blended on the canvas. An opaque frame of one sample is finished there.
    FxSurface canvas;
    int base_count;     // the bottom layers, which are pictures
    FxSurface base;     // the background and those layers; unused if the bottom layer paints it
    FxSurface sum;      // of a frame's samples, if it has several
    FxSurface finished; // 8 bits with straight alpha, unless the canvas is
};

static bool create_surfaces(FxRenderer *renderer, GError **error)
{
    const FxJob *job = renderer->studio.job;
    FxSize size = renderer->pass.size;
    bool summed = fx_sample_count(job) > 1, transparent = fx_job_is_transparent(job);
    GLenum format = transparent ? GL_RGBA16 : GL_RGBA8; // dividing by alpha needs more than 8 bits
    if (!fx_surface_init(&renderer->canvas, size, format, NULL, error))
        return false;
    if (fx_layers_hand_over_background(renderer->layers))
        fx_surface_fill(&renderer->canvas, NULL, renderer->studio.background);
    else if (!fx_surface_init(&renderer->base, size, format, NULL, error))
        return false;
    if (summed && !fx_surface_init(&renderer->sum, size, GL_RGBA32F, NULL, error))
        return false;
    return !(summed || transparent) ||
           fx_surface_init(&renderer->finished, size, GL_RGBA8, NULL, error);
}

static FxSurveying choose_surveying(const FxRendererParams *params)
{
    if (params->redraws_all)
        return FX_SURVEY_NEVER;
    return params->always_surveys ? FX_SURVEY_ALWAYS : FX_SURVEY_IF_LARGE;
}

FxRenderer *fx_renderer_create(FxContext *context, const FxRendererParams *params, GError **error)
{
    g_autoptr(FxRenderer) renderer = g_new0(FxRenderer, 1);
    renderer->pass = params->pass;
    renderer->redraws_all = params->redraws_all;
    renderer->studio =
        (FxStudio){.context = context,
                   .job = params->job,
                   .pass = &renderer->pass,
                   .is_loop = params->is_loop,
                   .surveying = choose_surveying(params),
                   .notes = params->notes,
                   .spare_bytes = prepared_bytes(params->pass.size),
                   .effects = g_ptr_array_new(),
                   .baked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    FxColor color = params->job->background;
    const uint8_t channels[] = {color.r, color.g, color.b, 255};
    for (int i = 0; i < 4; i++)
        renderer->studio.background[i] = (float)(channels[i] * color.a / 255.0 / 255.0);
    renderer->readback.size = params->pass.size;
    renderer->dirty = fx_tiles_create(params->pass.size);
    renderer->base_dirty = fx_tiles_create(params->pass.size);

    renderer->layers = fx_layers_create(&renderer->studio, error);
    if (!renderer->layers || !create_surfaces(renderer, error))
        return NULL;
    renderer->base_count = fx_layers_count_pictures(renderer->layers);
    fx_tiles_mark_all(&renderer->dirty);
    fx_tiles_mark_all(&renderer->base_dirty);
    return g_steal_pointer(&renderer);
}

void fx_renderer_destroy(FxRenderer *renderer)
{
    if (!renderer)
        return;
    fx_layers_destroy(renderer->layers);
    fx_surface_release(&renderer->canvas);
    fx_surface_release(&renderer->base);
    fx_surface_release(&renderer->sum);
    fx_surface_release(&renderer->finished);
    fx_readback_clear(&renderer->readback);
    fx_tiles_clear(&renderer->dirty);
    fx_tiles_clear(&renderer->base_dirty);
    g_ptr_array_unref(renderer->studio.effects);
    g_hash_table_unref(renderer->studio.baked);
    fx_program_trim(renderer->studio.context);
    g_free(renderer);
}

static bool refresh_base(FxRenderer *renderer, const FxMoment *moment, GError **error)
{
    g_auto(FxRegion) region = fx_tiles_region(&renderer->base_dirty);
    if (region.count == 0)
        return true;
    fx_tiles_reset(&renderer->base_dirty);
    fx_surface_fill(&renderer->base, &region, renderer->studio.background);
    if (!fx_layers_draw(renderer->layers, 0, renderer->base_count, moment, &region, &renderer->base,
                        error))
        return false;
    if (!renderer->redraws_all)
        fx_layers_retire(renderer->layers, renderer->base_count);
    return true;
}

// Replaces `*region` with the part of the canvas that it has drawn.
static bool draw_sample(FxRenderer *renderer, const FxMoment *moment, FxRegion *region,
                        GError **error)
{
    if (!fx_layers_advance(renderer->layers, moment, renderer->base_count, &renderer->dirty,
                           &renderer->base_dirty, error))
        return false;
    fx_region_clear(region);
    *region = fx_tiles_region(&renderer->dirty);
    if (renderer->base.texture) {
        if (!refresh_base(renderer, moment, error))
            return false;
        fx_surface_copy(&renderer->base, &renderer->canvas, region);
    } else if (renderer->readback.taken == 0 || renderer->redraws_all) {
        fx_surface_fill(&renderer->canvas, NULL, renderer->studio.background);
    }
    return fx_layers_draw(renderer->layers, renderer->base_count, renderer->studio.job->layer_count,
                          moment, region, &renderer->canvas, error);
}

// Leaves the finished picture bound, and `*region` as the part of it that was drawn.
static bool draw_samples(FxRenderer *renderer, int index, FxRegion *region, GError **error)
{
    const FxJob *job = renderer->studio.job;
    FxContext *context = renderer->studio.context;
    int samples = fx_sample_count(job);
    for (int sample = 0; sample < samples; sample++) {
        FxMoment moment = fx_sample_moment(job, index, sample);
        if (!draw_sample(renderer, &moment, region, error))
            return false;
        FxTarget sum = {.surface = &renderer->sum,
                        .blend = sample > 0 ? FX_BLEND_ADD : FX_BLEND_REPLACE,
                        .weight = 1.0F / (float)samples};
        if (samples > 1 &&
            !fx_surface_resolve(context, &renderer->canvas, &sum, false, region, error))
            return false;
    }
    fx_surface_bind(&renderer->canvas);
    return !renderer->finished.texture ||
           fx_surface_resolve(context, samples > 1 ? &renderer->sum : &renderer->canvas,
                              &(FxTarget){.surface = &renderer->finished}, true, region, error);
}

const FxFrame *fx_renderer_draw(FxRenderer *renderer, int index, bool starts, GError **error)
{
    const FxJob *job = renderer->studio.job;
    // Every sample must cover the same pixels, and with steps each could move to new ones.
    if (renderer->redraws_all || (job->motion_blur > 1 && (job->step_count > 1 || job->has_rides)))
        fx_tiles_mark_all(&renderer->dirty);
    if (renderer->redraws_all)
        fx_tiles_mark_all(&renderer->base_dirty);
    g_auto(FxRegion) region = {0};
    if (!draw_samples(renderer, index, &region, error))
        return NULL;
    fx_tiles_reset(&renderer->dirty);
    const FxFrame *frame = fx_readback_take(&renderer->readback, &region, starts);
    GLenum fault = glGetError();
    if (fault != GL_NO_ERROR) {
        fx_fail(error, "drawing failed with OpenGL error 0x%x", fault);
        return NULL;
    }
    return frame;
}
