#include "render/renderer.h"

#include "render/effect_layer.h"
#include "render/foreign_layer.h"
#include "render/picture_layer.h"
#include "render/program.h"
#include "render/samples.h"
#include "render/tiles.h"

#include <string.h>

enum { PREPARED_BYTES = 256 << 20 }; // for what all the layers compute once

// One of the three.
typedef struct {
    FxEffectLayer *effect;
    FxForeignLayer *foreign;
    FxPictureLayer picture;
} Layer;

struct FxRenderer {
    const FxJob *job;
    FxPass pass;
    GPtrArray *notes;
    Layer *layers;
    size_t spare_bytes; // of PREPARED_BYTES
    int first_moving;   // the layers below this one never change
    FxRegion moving;
    int64_t frames_drawn;
    float background[4]; // premultiplied

    // Layers are blended on the canvas. An opaque frame of one sample is finished there.
    FxSurface canvas;
    FxSurface base;     // the canvas below `first_moving`; unused if that layer covers for it
    FxSurface sum;      // of a frame's samples, if it has several
    FxSurface finished; // 8 bits with straight alpha, unless the canvas is
    GLuint resolve;
};

static const float clear_color[4] = {0};

static void blend(GLenum keep_of_destination)
{
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, keep_of_destination);
}

// Marks the tiles in which the layer moves.
static bool create_layer(FxRenderer *renderer, FxContext *context, int index, FxTiles *moving,
                         GError **error)
{
    const FxJob *job = renderer->job;
    const FxLayer *source = &job->layers[index];
    Layer *layer = &renderer->layers[index];
    if (source->kind != FX_LAYER_EFFECT)
        return fx_picture_layer_init(&layer->picture, context, job, source, &renderer->pass, error);

    renderer->first_moving = MIN(renderer->first_moving, index);
    if (source->effect->foreign) {
        layer->foreign = fx_foreign_layer_create(context, job, source, &renderer->pass,
                                                 index == 0 ? renderer->background : NULL,
                                                 renderer->notes, error);
        if (layer->foreign)
            fx_tiles_mark(moving, fx_foreign_layer_bounds(layer->foreign));
        return layer->foreign != NULL;
    }
    layer->effect = fx_effect_layer_create(context, job, source, &renderer->pass,
                                           &renderer->spare_bytes, error);
    if (!layer->effect)
        return false;
    const FxRegion *region = fx_effect_layer_region(layer->effect);
    for (int i = 0; i < region->count; i++)
        fx_tiles_mark(moving, region->rects[i]);
    return true;
}

static bool create_layers(FxRenderer *renderer, FxContext *context, GError **error)
{
    g_auto(FxTiles) moving = fx_tiles_create(renderer->pass.size);
    renderer->spare_bytes = PREPARED_BYTES;
    renderer->first_moving = renderer->job->layer_count;
    for (int i = 0; i < renderer->job->layer_count; i++)
        if (!create_layer(renderer, context, i, &moving, error))
            return false;
    if (!memchr(moving.marked, true, (size_t)moving.grid.width * moving.grid.height))
        moving.marked[0] = true;
    renderer->moving = fx_tiles_region(&moving);
    return true;
}

// Then it can paint the background along with itself, and nothing needs restoring or blending.
static bool bottom_layer_covers_all_motion(const FxRenderer *renderer)
{
    if (renderer->layers[0].foreign)
        return fx_foreign_layer_replaces_canvas(renderer->layers[0].foreign);
    if (!renderer->layers[0].effect)
        return false;
    const FxRegion *bottom = fx_effect_layer_region(renderer->layers[0].effect);
    return bottom->count == renderer->moving.count &&
           memcmp(bottom->rects, renderer->moving.rects, bottom->count * sizeof(FxRect)) == 0;
}

static bool create_surfaces(FxRenderer *renderer, FxContext *context, GError **error)
{
    FxSize size = renderer->pass.size;
    bool summed = fx_sample_count(renderer->job) > 1;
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
                               GPtrArray *notes, GError **error)
{
    g_autoptr(FxRenderer) renderer = g_new0(FxRenderer, 1);
    renderer->job = job;
    renderer->pass = *pass;
    renderer->notes = notes;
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
        fx_foreign_layer_destroy(renderer->layers[i].foreign);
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

static bool draw_layer(FxRenderer *renderer, Layer *layer, const FxMoment *moment, GError **error)
{
    if (layer->foreign)
        return fx_foreign_layer_draw(layer->foreign, moment, &renderer->canvas, error);
    if (layer->effect)
        return fx_effect_layer_draw(layer->effect, moment, error);
    fx_picture_layer_draw(&layer->picture, layer->picture.still.texture, &renderer->moving);
    return true;
}

static bool draw_moving_layers(FxRenderer *renderer, const FxMoment *moment, GError **error)
{
    if (renderer->base.texture)
        fx_surface_copy(&renderer->base, &renderer->canvas, &renderer->moving);
    else
        fx_surface_bind(&renderer->canvas);
    bool drawn = true;
    for (int i = renderer->first_moving; drawn && i < renderer->job->layer_count; i++) {
        if (i > 0 || renderer->base.texture)
            blend(GL_ONE_MINUS_SRC_ALPHA);
        drawn = draw_layer(renderer, &renderer->layers[i], moment, error);
    }
    glDisable(GL_BLEND);
    return drawn;
}

static void read_back(const FxRenderer *renderer, FxFrame *frame)
{
    const FxRegion *moving = &renderer->moving;
    FxRect one = frame->moving == moving ? moving->bounds : fx_rect_whole(frame->size);
    bool scattered = frame->moving == moving && 3 * fx_region_area(moving) < one.width * one.height;
    frame->moving = moving;
    glPixelStorei(GL_PACK_ROW_LENGTH, frame->size.width);
    for (int i = 0; i < (scattered ? moving->count : 1); i++) {
        FxRect part = scattered ? moving->rects[i] : one;
        glReadPixels(part.x, part.y, part.width, part.height, GL_RGBA, GL_UNSIGNED_BYTE,
                     fx_frame_at(frame, part.x, part.y));
    }
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
}

static bool check_closing(const FxRenderer *renderer, GError **error)
{
    for (int i = 0; i < renderer->job->layer_count; i++) {
        const FxEffectLayer *effect = renderer->layers[i].effect;
        if (effect && !fx_effect_layer_check_closing(effect, renderer->notes, error))
            return false;
    }
    return true;
}

bool fx_renderer_draw(FxRenderer *renderer, int index, FxFrame *frame, GError **error)
{
    // A still has no second frame, and no need to close.
    if (++renderer->frames_drawn == 2 && !check_closing(renderer, error))
        return false;
    int samples = fx_sample_count(renderer->job);
    for (int sample = 0; sample < samples; sample++) {
        FxMoment moment = fx_sample_moment(renderer->job, index, sample);
        if (!draw_moving_layers(renderer, &moment, error))
            return false;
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

    read_back(renderer, frame);
    GLenum fault = glGetError();
    return fault == GL_NO_ERROR || fx_fail(error, "drawing failed with OpenGL error 0x%x", fault);
}
