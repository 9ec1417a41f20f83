#include "scene/mix.h"

#include "picture/count.h"
#include "scene/picture_layer.h"

#include <math.h>
#include <string.h>

bool fx_arguments_equal(const FxParam *param, const FxArgument *a, const FxArgument *b)
{
    const FxValue *one = &a->value, *other = &b->value;
    if (param->type == FX_PARAM_TEXT || param->type == FX_PARAM_IMAGE)
        return g_str_equal(one->text, other->text);
    if (a->long_path || b->long_path)
        return a->long_path && b->long_path && a->long_path->len == b->long_path->len &&
               memcmp(a->long_path->data, b->long_path->data,
                      a->long_path->len * sizeof(FxPoint)) == 0;
    bool equal = one->number == other->number && one->count == other->count &&
                 fx_colors_match(one->color, other->color);
    for (int i = 0; equal && i < one->count; i++)
        equal = one->items[i].amount == other->items[i].amount;
    return equal;
}

bool fx_layers_count(const FxLayer *from, const FxLayer *to)
{
    g_autofree char *counted = from->text ? fx_count_between(from->subject, to->subject, 0) : NULL;
    return counted != NULL;
}

static bool argument_glides(const FxParam *param, const FxArgument *from, const FxArgument *to)
{
    switch (param->type) {
    case FX_PARAM_NUMBER:
    case FX_PARAM_COLOR:
    case FX_PARAM_PERIOD:
    case FX_PARAM_POINT:
    case FX_PARAM_POINTS:
    case FX_PARAM_VECTOR:
        return from->value.count == to->value.count && !from->long_path && !to->long_path;
    default:
        return false;
    }
}

bool fx_layers_glide(const FxLayer *from, const FxLayer *to)
{
    for (int i = 0; i < from->param_count; i++) {
        const FxParam *param = &from->params[i];
        if (!argument_glides(param, &from->arguments[i], &to->arguments[i]) &&
            !fx_arguments_equal(param, &from->arguments[i], &to->arguments[i]) &&
            !(fx_param_is_subject(param) && fx_layers_count(from, to)))
            return false;
    }
    if (from->effect && (from->effect->foreign ? from->loop != to->loop : from->boxed != to->boxed))
        return false;
    return !from->kind || !from->kind->glides || from->kind->glides(from, to);
}

static void mix_values(const FxValue *from, const FxValue *to, double mix, FxValue *value)
{
    value->number = fx_mix(from->number, to->number, mix);
    value->color = fx_color_mix(from->color, to->color, mix);
    for (int i = 0; i < value->count; i++)
        value->items[i].amount = fx_mix(from->items[i].amount, to->items[i].amount, mix);
}

static bool is_set_alike(const FxLayer *a, const FxLayer *b)
{
    bool alike =
        a->box.width == b->box.width && a->box.height == b->box.height && a->tabular == b->tabular;
    for (int i = 0; alike && i < a->param_count; i++)
        alike = fx_arguments_equal(&a->params[i], &a->arguments[i], &b->arguments[i]);
    return alike;
}

// The words of `mixed` are still those of the layer that it is like.
static void set_words(FxLayer *mixed, const FxLayer *from, const FxLayer *to, double mix)
{
    if (is_set_alike(from, to))
        return;
    g_autofree char *counted = fx_count_between(from->subject, to->subject, mix);
    // It fails only if no font has one of the digits.
    FxText *text = fx_layer_set_text(mixed, counted ? counted : mixed->subject, NULL);
    mixed->owns_text = text != NULL;
    if (text)
        mixed->text = text;
}

// Of a layer that is pinned, only the box that can be seen means anything.
static FxBox mix_boxes(const FxLayer *from, const FxLayer *to, double mix)
{
    if (from->is_pinned && (from->opacity == 0 || to->opacity == 0))
        return from->opacity == 0 ? to->box : from->box;
    return fx_box_mix(from->box, to->box, mix);
}

static FxOpening mix_openings(FxOpening from, FxOpening to, double mix)
{
    return (FxOpening){.box = fx_box_mix(from.box, to.box, mix),
                       .rotation = fx_mix(from.rotation, to.rotation, mix),
                       .radius = fx_mix(from.radius, to.radius, mix),
                       .opacity = fx_mix(from.opacity, to.opacity, mix)};
}

FxLayer *fx_layer_mix(const FxLayer *from, const FxLayer *to, double mix, const FxLayer *like)
{
    FxLayer *mixed = fx_layer_borrow(like);
    mixed->box = mix_boxes(from, to, mix);
    mixed->anchor.x = fx_mix(from->anchor.x, to->anchor.x, mix);
    mixed->anchor.y = fx_mix(from->anchor.y, to->anchor.y, mix);
    mixed->opacity = fx_mix(from->opacity, to->opacity, mix);
    mixed->rotation = fx_mix(from->rotation, to->rotation, mix);
    mixed->phase = fx_mix(from->phase, to->phase, mix);
    for (int i = 0; i < like->opening_count; i++)
        mixed->openings[i] = mix_openings(from->openings[i], to->openings[i], mix);

    bool only_fades = from->is_pinned && (from->opacity == 0 || to->opacity == 0);
    if (only_fades || (like->text && !fx_layers_glide(from, to))) { // and so keeps its own size
        mixed->box.x += (mixed->box.width - like->box.width) / 2;
        mixed->box.y += (mixed->box.height - like->box.height) / 2;
        mixed->box.width = like->box.width;
        mixed->box.height = like->box.height;
        return mixed;
    }
    for (int i = 0; i < like->param_count; i++)
        if (argument_glides(&like->params[i], &from->arguments[i], &to->arguments[i]))
            mix_values(&from->arguments[i].value, &to->arguments[i].value, mix,
                       &mixed->arguments[i].value);
    if (like->text)
        set_words(mixed, from, to, mix);
    return mixed;
}
