#include "scene/label_style.h"

#include "base/file.h"
#include "scene/picture_layer.h"

#include <math.h>
#include <string.h>

static const FxColor white = {255, 255, 255, 255}, ink = {0x10, 0x1b, 0x2d, 255};

const char *fx_label_style_name(const char *key)
{
    if (fx_word_in(key, "font text.font"))
        return "font";
    if (g_ascii_strncasecmp(key, "label.", strlen("label.")) != 0)
        return NULL;
    const FxParam *params = fx_kind_text.params;
    int index = fx_param_find(params, fx_kind_text.param_count, key + strlen("label."));
    return index >= 0 && !fx_param_is_subject(&params[index]) ? params[index].name : NULL;
}

static const char *styled_name(const FxLabelStyle *style, const FxSetting *setting)
{
    for (int i = 0; i < style->job->layer_count && strchr(setting->key, '.'); i++) {
        const char *id = style->job->layers[i].id;
        if (id && fx_word_in(id, "label") && !fx_word_in(setting->key, "text.font"))
            return NULL; // the key is that layer's
    }
    return fx_label_style_name(setting->key);
}

bool fx_label_style_changes(const FxLabelStyle *style, int step)
{
    const GArray *settings = style->draft->settings;
    for (guint i = 0; i < settings->len; i++) {
        const FxSetting *setting = &g_array_index(settings, FxSetting, i);
        if (setting->step == step &&
            (styled_name(style, setting) || fx_word_in(setting->key, "text.color")))
            return true;
    }
    return false;
}

FxColor fx_label_color_of(const FxLayer *parent)
{
    int index = parent->effect ? fx_param_find(parent->params, parent->param_count, "color") : -1;
    if (index < 0 || parent->params[index].type != FX_PARAM_COLOR ||
        parent->arguments[index].value.color.a == 0)
        return ink;
    FxColor color = parent->arguments[index].value.color;
    color.a = 255;
    return color;
}

// A strong colour, such as red, looks best under white words, and is darkened until they are clear.
static FxColor choose_plate(const FxLayer *parent)
{
    FxColor plate = fx_label_color_of(parent);
    while (fx_color_contrast(plate, white) > 3 &&
           fx_color_contrast(plate, white) < FX_WORDS_CONTRAST)
        plate = (FxColor){plate.r * 0.97, plate.g * 0.97, plate.b * 0.97, 255};
    return plate;
}

typedef struct {
    FxLayerBuilder builder;
    GPtrArray *defaults; // FxSetting, which must outlive the builder
} Styling;

static void clear_styling(Styling *styling)
{
    fx_layer_builder_clear(&styling->builder);
    g_ptr_array_unref(styling->defaults);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Styling, clear_styling)

// Takes `value`, which is in the frame's own pixels and known to be good.
static void set_default(Styling *styling, const char *name, char *value)
{
    FxLayerBuilder *builder = &styling->builder;
    FxSetting *setting = g_new(FxSetting, 1);
    *setting = (FxSetting){.key = "label",
                           .value = g_string_chunk_insert_const(builder->job->strings, value),
                           .origin = builder->draft->subject.origin,
                           .space = builder->job->pass.size,
                           .from = FX_FROM_BUILT_IN};
    g_free(value);
    g_ptr_array_add(styling->defaults, setting);
    int index = fx_param_find(builder->layer->params, builder->layer->param_count, name);
    if (index < 0 || !builder->settings[index])
        fx_layer_builder_apply(builder, name, setting, NULL);
}

// Keys for all text come before those for labels, and within each, step comes after step.
static bool apply_style(const FxLabelStyle *style, int step, Styling *styling,
                        const FxSetting **text_color, GError **error)
{
    const GArray *settings = style->draft->settings;
    for (int for_labels = 0; for_labels <= 1; for_labels++) {
        for (guint i = 0; i < settings->len; i++) {
            const FxSetting *setting = &g_array_index(settings, FxSetting, i);
            const char *name = setting->step <= step ? styled_name(style, setting) : NULL;
            if (setting->step <= step && fx_word_in(setting->key, "text.color"))
                *text_color = setting;
            if (name && fx_word_in(setting->key, "font text.font") != for_labels &&
                !fx_layer_builder_apply(&styling->builder, name, setting, error))
                return false;
        }
    }
    return true;
}

static FxLayer *build_text(const FxLabelStyle *style, const FxLayer *parent, int step,
                           bool *has_own_size, GError **error)
{
    FxDraftLayer draft = {
        .subject = {.key = "text", .value = parent->label, .origin = parent->label_origin}};
    g_auto(Styling) styling = {.defaults = g_ptr_array_new_with_free_func(g_free)};
    const FxSetting *text_color = NULL;
    if (!fx_layer_builder_open(&styling.builder, style->job, 0, &draft, style->assets, error) ||
        !apply_style(style, step, &styling, &text_color, error))
        return NULL;

    styling.builder.inherited = &parent->beneath;
    FxLayer *layer = styling.builder.layer;
    *has_own_size = fx_layer_argument(layer, "font_size")->given;
    FxSize frame = style->job->pass.size;
    // In a small part of a slide they are nearly as large as on all of it, or they could not be
    // read.
    double size = MAX(11, round(0.025 * sqrt((double)frame.width * frame.height) *
                                pow(fx_job_screen_scale(style->job), 0.65)));
    double width = MIN(0.94 * frame.width, MAX(0.36 * frame.width, 16 * size));
    set_default(&styling, "font_size", g_strdup_printf("%g", size));
    set_default(&styling, "weight", g_strdup("semibold"));
    set_default(&styling, "box", g_strdup_printf("%g,1", width));
    if (style->has_plates)
        set_default(&styling, "plate", fx_color_to_text(choose_plate(parent)));
    FxColor plate = fx_layer_argument(layer, "plate")->value.color;
    if (plate.a > 127)
        set_default(
            &styling, "color",
            fx_color_to_text(fx_color_contrast(plate, white) >= FX_WORDS_CONTRAST ? white : ink));
    else if (text_color)
        set_default(&styling, "color", g_strdup(text_color->value));
    bool built = fx_layer_builder_finish(&styling.builder, style->space, error) &&
                 fx_layer_shrink_to_words(layer, error);
    return built ? layer : NULL;
}

FxLayer *fx_label_build_text(const FxLabelStyle *style, const FxLayer *parent, int step,
                             GError **error)
{
    bool has_own_size;
    return build_text(style, parent, step, &has_own_size, error);
}

bool fx_label_read_type(const FxLabelStyle *style, int step, const char *origin,
                        const FxBeneath *beneath, FxTextParams *type, GError **error)
{
    bool has_own_size;
    FxLayer *sample =
        build_text(style, &(FxLayer){.label = "0", .label_origin = origin, .beneath = *beneath},
                   step, &has_own_size, error);
    if (!sample)
        return false;
    *type = fx_layer_text_params(sample, NULL);
    type->font_size = has_own_size ? type->font_size : 0;
    return true;
}

FxLayer *fx_label_build_leader(const FxLabelStyle *style, const FxLayer *text, GError **error)
{
    FxDraftLayer draft = {.subject = {.key = "effect", .value = FX_LEADER_EFFECT}};
    g_auto(FxLayerBuilder) builder = {0};
    if (!fx_layer_builder_open(&builder, style->job, 0, &draft, style->assets, error) ||
        !fx_layer_builder_finish(&builder, style->space, error))
        return NULL;
    FxColor plate = fx_layer_argument(text, "plate")->value.color;
    fx_layer_argument(builder.layer, "color")->value.color =
        plate.a > 127 ? plate : fx_layer_argument(text, "color")->value.color;
    return builder.layer;
}
