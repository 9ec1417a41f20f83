#include "render/renderer.h"

#include "render/effect_layer.h"
#include "render/picture_layer.h"
#include "render/program.h"
#include "render/tiles.h"

#include <string.h>

enum { PREPARED_BYTES = 256 << 20 }; // for what all the layers compute once

typedef struct {
    FxEffectLayer *effect; // else a picture
    FxPictureLayer picture;
} Layer;

struct FxRenderer {
    const FxJob *job;
    FxPass pass;
    Layer *layers;
    int first_moving; // the layers below this one never change
    FxRegion moving;
    float background[4]; // premultiplied

    // Layers are blended on the canvas. An opaque frame of one sample is finished there.
    FxSurface canvas;
    FxSurface base;     // the canvas below `first_moving`; unused if that layer covers for it
    FxSurface sum;      // of a frame's samples, if it has several
    FxSurface finished; // 8 bits with straight alpha, unless the canvas is
    GLuint resolve;
};

static const float clear_color[4] = {0};

static int sample_count(const FxJob *job)
{
    return job->supersample * job->supersample * job->motion_blur;
}

static void blend(GLenum keep_of_destination)
{
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, keep_of_destination);
}

static bool create_layers(FxRenderer *renderer, FxContext *context, GError **error)
{
    const FxJob *job = renderer->job;
    g_auto(FxTiles) moving = fx_tiles_create(renderer->pass.size);
    size_t spare_bytes = PREPARED_BYTES;
    renderer->first_moving = job->layer_count;
    for (int i = 0; i < job->layer_count; i++) {
        Layer *layer = &renderer->layers[i];
        const FxLayer *source = &job->layers[i];
        if (source->kind != FX_LAYER_EFFECT) {
            if (!fx_picture_layer_init(&layer->picture, context, job, source, &renderer->pass,
                                       error))
                return false;
            continue;
        }
        layer->effect =
            fx_effect_layer_create(context, job, source, &renderer->pass, &spare_bytes, error);
        if (!layer->effect)
            return false;
        renderer->first_moving = MIN(renderer->first_moving, i);
        const FxRegion *region = fx_effect_layer_region(layer->effect);
        for (int r = 0; r < region->count; r++)
            fx_tiles_mark(&moving, region->rects[r]);
    }
    if (!memchr(moving.marked, true, (size_t)moving.grid.width * moving.grid.height))
        moving.marked[0] = true;
    renderer->moving = fx_tiles_region(&moving);
    return true;
}

// Then it can paint the background along with itself, and nothing needs restoring or blending.
static bool bottom_layer_covers_all_motion(const FxRenderer *renderer)
{
    if (!renderer->layers[0].effect)
        return false;
    const FxRegion *bottom = fx_effect_layer_region(renderer->layers[0].effect);
    return bottom->count == renderer->moving.count &&
           memcmp(bottom->rects, renderer->moving.rects, bottom->count * sizeof(FxRect)) == 0;
}

static bool create_surfaces(FxRenderer *renderer, FxContext *context, GError **error)
{
    FxSize size = renderer->pass.size;
    bool summed = sample_count(renderer->job) > 1;
    // Dividing by alpha needs more than 8 bits to start from.
    bool transparent = fx_job_is_transparent(renderer->job);
    GLenum format = transparent ? GL_RGBA16 : GL_RGBA8;
    if (!fx_surface_init(&renderer->canvas, size, format, NULL, error) ||
        (!bottom_layer_covers_all_motion(renderer) &&
         !fx_surface_init(&renderer->base, size, format, NULL, error)) ||
        (summed && !fx_surface_init(&renderer->sum, size, GL_RGBA32F, NULL, error)))
        return false;
    if (!summed && !transparent)
        return true;
    renderer->resolve = fx_program_get(context, fx_program_text("resolve"), error);
    return renderer->resolve && fx_surface_init(&renderer->finished, size, GL_RGBA8, NULL, error);
}

static bool compile_effects(FxRenderer *renderer, FxContext *context, GError **error)
{
    g_autoptr(GPtrArray) effects = g_ptr_array_new();
    for (int i = 0; i < renderer->job->layer_count; i++) {
        FxEffectLayer *effect = renderer->layers[i].effect;
        if (!effect)
            continue;
        bool paints_background = i == 0 && !renderer->base.texture;
        fx_effect_layer_set_under(effect, paints_background ? renderer->background : clear_color);
        g_ptr_array_add(effects, effect);
    }
    for (guint i = 0; i < effects->len; i++)
        if (!fx_effect_layer_compile(effects->pdata[i], context, effects, error))
            return false;
    return true;
}

static void resolve(const FxRenderer *renderer, const FxSurface *from, const FxSurface *to,
                    float weight, const FxRegion *region)
{
    fx_surface_bind(to);
    glUseProgram(renderer->resolve);
    glUniform1f(glGetUniformLocation(renderer->resolve, "weight"), weight);
    glUniform1i(glGetUniformLocation(renderer->resolve, "straighten"), to == &renderer->finished);
    glBindTexture(GL_TEXTURE_2D, from->texture);
    fx_surface_shade(region);
}

// Gives every pixel outside the moving region its final colour.
static void draw_still_parts(FxRenderer *renderer)
{
    FxRect all = fx_rect_whole(renderer->pass.size);
    FxRegion everywhere = {&all, 1, all};
    fx_surface_bind(&renderer->canvas);
    glClearBufferfv(GL_COLOR, 0, renderer->background);
    blend(GL_ONE_MINUS_SRC_ALPHA);
    for (int i = 0; i <= renderer->job->layer_count; i++) {
        if (i == renderer->first_moving && renderer->base.texture) {
            fx_surface_copy(&renderer->canvas, &renderer->base, &renderer->moving);
            fx_surface_bind(&renderer->canvas);
        }
        const FxPictureLayer *picture = &renderer->layers[i].picture;
        if (i < renderer->job->layer_count && picture->still.texture)
            fx_picture_layer_draw(picture, picture->still.texture, &everywhere);
    }
    glDisable(GL_BLEND);
    if (renderer->resolve)
        resolve(renderer, &renderer->canvas, &renderer->finished, 1, &everywhere);
    for (int i = 0; i < renderer->first_moving; i++)
        fx_picture_layer_clear(&renderer->layers[i].picture);
}

FxRenderer *fx_renderer_create(FxContext *context, const FxJob *job, const FxPass *pass,
                               GPtrArray *notes G_GNUC_UNUSED, GError **error)
{
    g_autoptr(FxRenderer) renderer = g_new0(FxRenderer, 1);
    renderer->job = job;
    renderer->pass = *pass;
    renderer->layers = g_new0(Layer, job->layer_count + 1);
    FxColor color = job->background;
    const uint8_t channels[] = {color.r, color.g, color.b, 255};
    for (int i = 0; i < 4; i++)
        renderer->background[i] = (float)(channels[i] * color.a / 255.0 / 255.0);

    if (!create_layers(renderer, context, error) || !create_surfaces(renderer, context, error) ||
        !compile_effects(renderer, context, error))
        return NULL;
    draw_still_parts(renderer);
    return g_steal_pointer(&renderer);
}

void fx_renderer_destroy(FxRenderer *renderer)
{
    if (!renderer)
        return;
    for (int i = 0; i < renderer->job->layer_count; i++) {
        fx_effect_layer_destroy(renderer->layers[i].effect);
        fx_picture_layer_clear(&renderer->layers[i].picture);
    }
    fx_surface_clear(&renderer->canvas);
    fx_surface_clear(&renderer->base);
    fx_surface_clear(&renderer->sum);
    fx_surface_clear(&renderer->finished);
    g_free(renderer->layers);
    g_free(renderer->moving.rects);
    g_free(renderer);
}

const FxRegion *fx_renderer_moving(const FxRenderer *renderer)
{
    return &renderer->moving;
}

static void draw_moving_layers(FxRenderer *renderer, const FxMoment *moment)
{
    int next = renderer->first_moving;
    if (renderer->base.texture) {
        fx_surface_copy(&renderer->base, &renderer->canvas, &renderer->moving);
    } else {
        fx_surface_bind(&renderer->canvas);
        fx_effect_layer_draw(renderer->layers[next++].effect, moment);
    }
    blend(GL_ONE_MINUS_SRC_ALPHA);
    for (; next < renderer->job->layer_count; next++) {
        Layer *layer = &renderer->layers[next];
        if (layer->effect)
            fx_effect_layer_draw(layer->effect, moment);
        else
            fx_picture_layer_draw(&layer->picture, layer->picture.still.texture, &renderer->moving);
    }
    glDisable(GL_BLEND);
}

// Samples lie on a grid in each pixel, and evenly through the frame's time.
static FxMoment sample_moment(const FxJob *job, int frame, int sample)
{
    int side = job->supersample;
    int column = sample % side, row = sample / side % side, instant = sample / (side * side);
    return (FxMoment){frame, (double)instant / job->motion_blur, (column + 0.5) / side - 0.5,
                      (row + 0.5) / side - 0.5};
}

bool fx_renderer_draw(FxRenderer *renderer, int index, FxFrame *frame, GError **error)
{
    int samples = sample_count(renderer->job);
    for (int sample = 0; sample < samples; sample++) {
        FxMoment moment = sample_moment(renderer->job, index, sample);
        draw_moving_layers(renderer, &moment);
        if (samples == 1)
            break;
        if (sample > 0)
            blend(GL_ONE);
        resolve(renderer, &renderer->canvas, &renderer->sum, 1.0F / (float)samples,
                &renderer->moving);
        glDisable(GL_BLEND);
    }
    if (renderer->resolve)
        resolve(renderer, samples > 1 ? &renderer->sum : &renderer->canvas, &renderer->finished, 1,
                &renderer->moving);

    FxRect part =
        frame->moving == &renderer->moving ? renderer->moving.bounds : fx_rect_whole(frame->size);
    frame->moving = &renderer->moving;
    glPixelStorei(GL_PACK_ROW_LENGTH, frame->size.width);
    glReadPixels(part.x, part.y, part.width, part.height, GL_RGBA, GL_UNSIGNED_BYTE,
                 fx_frame_at(frame, part.x, part.y));
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    GLenum fault = glGetError();
    return fault == GL_NO_ERROR || fx_fail(error, "drawing failed with OpenGL error 0x%x", fault);
}
