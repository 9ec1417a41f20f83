#include "render/foreign_layer.h"

#include "render/looper.h"
#include "render/picture_layer.h"

#include <string.h>

enum { NAMES_LISTED = 12 };

struct FxForeignLayer {
    FxLooper *looper;
    FxPictureLayer placement;
    FxSurface picture; // unused if it replaces the canvas
};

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

FxForeignLayer *fx_foreign_layer_create(FxContext *context, const FxJob *job, const FxLayer *layer,
                                        const FxPass *pass, const float *background,
                                        GPtrArray *notes, GError **error)
{
    g_autoptr(FxForeignLayer) foreign = g_new0(FxForeignLayer, 1);
    if (!fx_picture_layer_init(&foreign->placement, context, job, layer, pass, error))
        return NULL;
    FxRect box = foreign->placement.box, frame = fx_rect_whole(pass->size);
    // Jitter cannot reach into a buffer, so a shader that has any is supersampled by enlarging it.
    int density = layer->effect->foreign->buffer_count > 0 ? job->supersample : 1;
    FxStaging staging = {job, layer, pass, {box.width, box.height}, density, .opacity = 1};
    if (background && layer->rotation == 0 && memcmp(&box, &frame, sizeof box) == 0) {
        staging.opacity = layer->opacity;
        memcpy(staging.under, background, sizeof staging.under);
    } else if (!fx_surface_init(&foreign->picture, staging.size,
                                fx_job_is_transparent(job) ? GL_RGBA16 : GL_RGBA8, NULL, error)) {
        return NULL;
    }
    add_notes(layer, notes);
    foreign->looper = fx_looper_create(context, &staging, notes, error);
    return foreign->looper ? g_steal_pointer(&foreign) : NULL;
}

void fx_foreign_layer_destroy(FxForeignLayer *foreign)
{
    if (!foreign)
        return;
    fx_looper_destroy(foreign->looper);
    fx_picture_layer_clear(&foreign->placement);
    fx_surface_clear(&foreign->picture);
    g_free(foreign);
}

FxRect fx_foreign_layer_bounds(const FxForeignLayer *foreign)
{
    return foreign->placement.bounds;
}

bool fx_foreign_layer_replaces_canvas(const FxForeignLayer *foreign)
{
    return !foreign->picture.texture;
}

bool fx_foreign_layer_draw(FxForeignLayer *foreign, const FxMoment *moment, const FxSurface *canvas,
                           GError **error)
{
    if (fx_foreign_layer_replaces_canvas(foreign))
        return fx_looper_draw(foreign->looper, moment, canvas, error);
    if (!fx_looper_draw(foreign->looper, moment, &foreign->picture, error))
        return false;
    FxRect bounds = foreign->placement.bounds;
    fx_surface_bind(canvas);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    fx_picture_layer_draw(&foreign->placement, foreign->picture.texture,
                          &(FxRegion){&bounds, 1, bounds});
    return true;
}
