#include "scene/layer.h"

#include "base/file.h"
#include "scene/beneath.h"
#include "scene/colors.h"
#include "scene/picture_layer.h"
#include "scene/plot_layer.h"
#include "scene/points.h"
#include "scene/readout.h"
#include "scene/rides.h"
#include "scene/space.h"

#include <math.h>

static bool load_subject(FxLayerBuilder *builder, GError **error)
{
    const FxSetting *subject = &builder->draft->subject;
    FxLayer *layer = builder->layer;
    layer->kind = fx_layer_kind_find(subject->key);
    if (layer->kind) {
        layer->params = layer->kind->params;
        layer->param_count = layer->kind->param_count;
        return layer->kind->open(builder, error);
    }
    bool built_in = !fx_word_in(subject->key, "shader") && !fx_name_is_path(subject->value);
    layer->kind = built_in ? fx_effect_kind_find(subject->value) : NULL;
    if (layer->kind)
        return layer->kind->open(builder, error);
    const char *name = built_in ? subject->value : fx_setting_path(subject, builder->job->strings);
    layer->effect = fx_assets_effect(builder->assets, name, built_in, error);
    if (!layer->effect)
        return false;
    layer->subject = layer->effect->name;
    layer->params = (const FxParam *)layer->effect->params->data;
    layer->param_count = (int)layer->effect->params->len;
    for (guint i = 0; i < layer->effect->files->len; i++)
        g_ptr_array_add(builder->job->inputs, g_strdup(layer->effect->files->pdata[i]));
    return true;
}

bool fx_layer_builder_open(FxLayerBuilder *builder, FxJob *job, int index,
                           const FxDraftLayer *draft, FxAssets *assets, GError **error)
{
    FxLayer *layer = g_new0(FxLayer, 1);
    g_ptr_array_add(job->built, layer);
    *builder = (FxLayerBuilder){.job = job,
                                .layer = layer,
                                .assets = assets,
                                .draft = draft,
                                .options = fx_options_default(),
                                .ranges = g_ptr_array_new()};
    layer->index = index;
    layer->id = draft->id;
    if (!load_subject(builder, error))
        return draft->subject.origin && fx_blame(error, draft->subject.origin);
    layer->arguments = g_new0(FxArgument, layer->param_count);
    builder->settings = g_new0(const FxSetting *, layer->param_count);
    for (int i = 0; i < layer->param_count; i++) {
        const FxParam *param = &layer->params[i];
        const char *text = fx_param_is_subject(param) ? layer->subject : param->fallback;
        if (!fx_param_parse(param, text, &layer->arguments[i].value, error))
            return fx_blame(error, param->name);
    }
    return true;
}

void fx_layer_builder_clear(FxLayerBuilder *builder)
{
    g_free(builder->settings);
    g_clear_pointer(&builder->ranges, g_ptr_array_unref);
}

static const FxOption *layer_option(const char *name)
{
    const FxOption *option = fx_option_find(name);
    return option && option->scope == FX_SCOPE_LAYER ? option : NULL;
}

bool fx_layer_takes(const FxLayer *layer, const char *name)
{
    return layer_option(name) || fx_param_find(layer->params, layer->param_count, name) >= 0;
}

// The setting's value, or the end of it that the builder's step has if it is a range.
static const char *value_in_step(FxLayerBuilder *builder, const FxSetting *setting)
{
    g_autofree char *end = setting->step ? NULL : fx_range_end(setting->value, builder->step > 1);
    if (!end)
        return setting->value;
    g_ptr_array_add(builder->ranges, (gpointer)setting);
    return g_string_chunk_insert_const(builder->job->strings, end);
}

static bool apply_param(FxLayerBuilder *builder, int index, const FxSetting *setting,
                        GError **error)
{
    const FxParam *param = &builder->layer->params[index];
    if (fx_param_is_subject(param) && !strchr(setting->key, '.') && !builder->draft->is_backdrop)
        return fx_refuse(error, "say which layer's, as in --set title.text=Hello");
    if (!setting->value && param->type != FX_PARAM_SWITCH)
        return fx_refuse(error, "needs a value, as in --%s=%s", setting->key,
                         *param->fallback ? param->fallback : "FILE");
    FxArgument *argument = &builder->layer->arguments[index];
    argument->given = true;
    builder->settings[index] = setting;
    bool is_words = param->type == FX_PARAM_TEXT || param->type == FX_PARAM_IMAGE;
    const char *value = is_words ? setting->value : value_in_step(builder, setting);
    argument->role = param->type == FX_PARAM_COLOR ? fx_role_find(value) : FX_ROLE_NONE;
    if (argument->role) {
        argument->value = (FxValue){.text = value};
        return true;
    }
    if (fx_param_holds_points(param) && fx_may_name_place(value) &&
        !fx_param_parse(param, value, &argument->value, NULL)) {
        argument->value = (FxValue){.text = value};
        return true;
    }
    return fx_param_parse(param, value ? value : "true", &argument->value, error);
}

// The index of the parameter that the setting is for, or -1 if it is for the option of that name.
static int find_param(const FxLayer *layer, const char *name, const FxSetting *setting)
{
    int index = fx_param_find(layer->params, layer->param_count, name);
    return setting->parameter || !layer_option(name) || layer_option(name)->yields ? index : -1;
}

static bool apply_option(FxLayerBuilder *builder, const FxOption *option, const FxSetting *setting,
                         GError **error)
{
    FxSetting in_step = *setting;
    if (option->offset != offsetof(FxOptions, label))
        in_step.value = value_in_step(builder, setting);
    bool applied = fx_option_apply_setting(option, &in_step, &builder->options, error);
    builder->options.settings[option - fx_options] = setting;
    return applied;
}

bool fx_layer_builder_apply(FxLayerBuilder *builder, const char *name, const FxSetting *setting,
                            GError **error)
{
    int index = find_param(builder->layer, name, setting);
    if (index < 0)
        return apply_option(builder, layer_option(name), setting, error);
    if (!apply_param(builder, index, setting, error))
        return fx_setting_blame(setting, error);
    return true;
}

bool fx_layer_builder_heeds(const FxLayerBuilder *builder, const char *name,
                            const FxSetting *setting)
{
    int index = find_param(builder->layer, name, setting);
    if (index >= 0)
        return builder->settings[index] == setting;
    const FxOption *option = layer_option(name);
    return builder->options.settings[option - fx_options] == setting &&
           (!option->suits || option->suits(builder->layer));
}

bool fx_layer_builder_has_ranges(const FxLayerBuilder *builder)
{
    for (guint i = 0; i < builder->ranges->len; i++) {
        const FxSetting *setting = builder->ranges->pdata[i];
        const char *dot = strrchr(setting->key, '.');
        if (fx_layer_builder_heeds(builder, dot ? dot + 1 : setting->key, setting))
            return true;
    }
    return false;
}

bool fx_layer_builder_names_places(const FxLayerBuilder *builder)
{
    const FxLayer *layer = builder->layer;
    for (int i = 0; i < layer->param_count; i++)
        if (fx_param_holds_points(&layer->params[i]) && layer->arguments[i].value.count == 0)
            return true;
    return builder->options.box.place || builder->options.at.place;
}

static FxSpace space_of(const FxLayerBuilder *builder, const FxSetting *setting, FxSize fallback)
{
    return fx_space_of(setting, fallback, builder->job->pass.size);
}

static bool check_box(const FxLayerBuilder *builder, GError **error)
{
    const FxLayer *layer = builder->layer;
    FxBox box = layer->box;
    FxSize frame = builder->job->pass.size;
    if (box.width <= 0 || box.height <= 0 || MIN(box.width, box.height) < 1e-3)
        return fx_refuse(error, "a box needs a width and a height above zero");
    if (MAX(box.width, box.height) > FX_MAX_SIDE)
        return fx_refuse(error, "the box is past the limit of %d pixels a side", FX_MAX_SIDE);
    bool outside = box.x >= frame.width || box.y >= frame.height || box.x + box.width <= 0 ||
                   box.y + box.height <= 0;
    if (outside && layer->rotation == 0 &&
        builder->job->all_step_count == 1) // else it may slide in
        return fx_refuse(error, "this lies wholly outside the %dx%d frame", frame.width,
                         frame.height);
    return true;
}

static bool find_centre(const FxLayerBuilder *builder, const FxSetting *setting, FxSize fallback,
                        FxPoint *centre, GError **error)
{
    const FxLengths *at = &builder->options.at;
    if (at->place)
        return fx_points_find(builder->sites, at->place, centre, error);
    fx_space_locate(space_of(builder, setting, fallback), at->items, &centre->x, &centre->y);
    return true;
}

// A point or a straight edge has no area, and is given some.
static bool find_named_box(const FxLayerBuilder *builder, FxBox *box, GError **error)
{
    if (!fx_sites_find_box(builder->sites, builder->options.box.place, box, error))
        return false;
    double least = MIN(builder->job->pass.size.width, builder->job->pass.size.height) / 25.0;
    FxPoint centre = fx_box_centre(*box);
    if (box->width < 1)
        *box = (FxBox){centre.x - least / 2, box->y, least, box->height};
    if (box->height < 1)
        *box = (FxBox){box->x, centre.y - least / 2, box->width, least};
    return true;
}

static bool place_box(FxLayerBuilder *builder, FxSize fallback, GError **error)
{
    const FxLengths *given = &builder->options.box;
    const FxSetting *sized = FX_SETTING_OF(&builder->options, box);
    const FxSetting *centred = FX_SETTING_OF(&builder->options, at);
    if (sized && centred && sized->step > centred->step && given->count != 2)
        centred = NULL;
    FxBox *box = &builder->layer->box;
    *box = space_of(builder, &builder->draft->subject, fallback).box;
    builder->layer->boxed = sized || centred;
    if (!builder->layer->boxed)
        return true;

    FxPoint centre = fx_box_centre(*box);
    if (centred && !find_centre(builder, centred, fallback, &centre, error))
        return fx_setting_blame(centred, error);
    FxPoint corner = {0};
    FxSpace space = space_of(builder, sized, fallback);
    if (given->place) {
        if (!find_named_box(builder, box, error))
            return fx_setting_blame(sized, error);
        corner = (FxPoint){box->x, box->y};
    } else if (sized) {
        fx_space_locate(space, given->items, &corner.x, &corner.y);
        fx_space_measure(space, &given->items[given->count - 2], &box->width, &box->height);
    } else {
        box->width = box->height = MIN(box->width, box->height) / 5;
    }
    bool is_centred = centred || given->count == 2;
    box->x = is_centred ? centre.x - box->width / 2 : corner.x;
    box->y = is_centred ? centre.y - box->height / 2 : corner.y;
    return check_box(builder, error) || fx_setting_blame(sized ? sized : centred, error);
}

static bool is_background(const FxLayerBuilder *builder)
{
    const FxLayer *layer = builder->layer;
    if (layer->effect)
        return layer->effect->is_backdrop ||
               (layer->effect->foreign && layer->index == 0 && !layer->boxed);
    return !builder->draft->is_backdrop && fx_layer_fit(layer) == FX_FIT_COVER;
}

// Where a background reaches the edge of its scene, it runs on to that of a frame of another shape.
static void bleed(FxLayerBuilder *builder, FxSize fallback)
{
    FxBox scene = space_of(builder, &builder->draft->subject, fallback).box,
          *box = &builder->layer->box;
    FxSize frame = builder->job->pass.size;
    if (fmod(builder->layer->rotation, 180) != 0)
        return;
    const double slack = 0.5;
    double right = box->x + box->width, bottom = box->y + box->height;
    if (box->x < scene.x + slack)
        box->x = MIN(box->x, 0);
    if (box->y < scene.y + slack)
        box->y = MIN(box->y, 0);
    if (right > scene.x + scene.width - slack)
        right = MAX(right, frame.width);
    if (bottom > scene.y + scene.height - slack)
        bottom = MAX(bottom, frame.height);
    box->width = right - box->x;
    box->height = bottom - box->y;
}

static void count_cycles(FxLayerBuilder *builder, int index)
{
    FxArgument *argument = &builder->layer->arguments[index];
    double seconds = fx_pass_seconds(&builder->job->pass), asked = argument->value.number;
    argument->cycles = (int)CLAMP(round(seconds / asked), 1, 1e6);

    const FxSetting *setting = builder->settings[index];
    double period = seconds / argument->cycles;
    if (setting && setting->from != FX_FROM_BUILT_IN && fabs(period - asked) >= 0.0005)
        fx_notes_add(builder->job->notes, "%s %g s is rounded to %.4g s, for %d whole cycle%s",
                     builder->layer->params[index].name, asked, period, argument->cycles,
                     argument->cycles == 1 ? "" : "s");
}

static bool finish_argument(FxLayerBuilder *builder, int index, FxSize space, GError **error)
{
    FxArgument *argument = &builder->layer->arguments[index];
    FxParamType type = builder->layer->params[index].type;
    if (fx_param_holds_points(&builder->layer->params[index]))
        return fx_points_finish(builder, index, space, error);
    if (fx_picture_param_is_length(&builder->layer->params[index]))
        argument->value.number *= space_of(builder, builder->settings[index], space).scale;
    if (type == FX_PARAM_PERIOD)
        count_cycles(builder, index);
    if (type != FX_PARAM_IMAGE || !builder->layer->effect)
        return true;

    FxSetting fallback = {.key = builder->layer->params[index].name,
                          .value = argument->value.text,
                          .origin = builder->layer->subject,
                          .referrer = builder->layer->subject};
    const FxSetting *setting = builder->settings[index] ? builder->settings[index] : &fallback;
    if (!*setting->value)
        return fx_refuse(error, "'%s' reads the texture %s; give it an image with --%s=FILE",
                         builder->layer->subject, fallback.key, fallback.key);
    argument->image = fx_picture_load_image(builder, setting, &argument->value.text, error);
    return argument->image || fx_setting_blame(setting, error);
}

bool fx_layer_builder_finish(FxLayerBuilder *builder, FxSize space, GError **error)
{
    FxLayer *layer = builder->layer;
    layer->opacity = builder->options.opacity;
    layer->rotation = builder->options.rotation;
    layer->phase = builder->options.phase;
    layer->loop = builder->options.loop;
    if (layer->loop == FX_LOOP_AUTO && builder->job->once && !builder->job->leads_into_loop)
        layer->loop = FX_LOOP_NONE;
    const FxSetting *label = FX_SETTING_OF(&builder->options, label);
    layer->label = builder->options.label;
    layer->label_origin = label ? label->origin : NULL;
    if (!place_box(builder, space, error))
        return false;
    if (is_background(builder))
        bleed(builder, space);
    for (int i = 0; i < layer->param_count; i++)
        if (!finish_argument(builder, i, space, error))
            return false;
    fx_rides_find(builder);
    layer->beneath = builder->inherited ? *builder->inherited : fx_job_beneath(builder->job);
    bool looks_for_itself = layer->kind == &fx_kind_text; // once its words are set
    if (!looks_for_itself && fx_layer_follows_beneath(builder->job, layer) &&
        !fx_beneath_find(builder, layer->box, &layer->beneath, error))
        return false;
    fx_layer_choose_colors(builder->job, layer, &layer->beneath);
    if (layer->kind)
        return layer->kind->finish(builder, error);
    fx_plot_supply_land(builder, NULL);
    return !layer->effect->has_digits || fx_readout_finish(builder, error);
}
