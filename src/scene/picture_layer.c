#include "scene/picture_layer.h"

#include "base/file.h"

static const char *const fits[] = {"contain", "cover", "stretch", NULL};
static const char *const alignments[] = {"left", "center", "right", "centre", NULL};

enum { IMAGE_FIT, IMAGE_FILE };
static const FxParam image_params[] = {
    {"fit", FX_PARAM_CHOICE, "contain", "How the image fills its box", .choices = fits},
    {"image", FX_PARAM_IMAGE, "", "The file; set it by the layer's id", .unit = NULL},
};

enum { TEXT_COLOR, TEXT_FONT, TEXT_WEIGHT, TEXT_ALIGN, TEXT_WORDS };
static const FxParam text_params[] = {
    {"color", FX_PARAM_COLOR, "#e9f1fb", "The letters; dark by default on a light background",
     .unit = NULL},
    {"font", FX_PARAM_TEXT, FX_DEFAULT_FONT, "A font family, or serif, sans-serif or monospace",
     .unit = NULL},
    {"weight", FX_PARAM_TEXT, "medium", "100 to 900, or a name from thin to black", .unit = NULL},
    {"align", FX_PARAM_CHOICE, "center", "Where lines stand in the box", .choices = alignments},
    {"text", FX_PARAM_TEXT, "", "The words; set them by the layer's id", .unit = NULL},
};

bool fx_picture_param_is_subject(const FxParam *param)
{
    return param == &image_params[IMAGE_FILE] || param == &text_params[TEXT_WORDS];
}

bool fx_picture_takes(const char *name)
{
    return fx_param_find(image_params, IMAGE_FILE, name) >= 0 ||
           fx_param_find(text_params, G_N_ELEMENTS(text_params), name) >= 0;
}

FxImage *fx_picture_load_image(FxLayerBuilder *builder, const FxSetting *setting, const char **name,
                               GError **error)
{
    bool built_in = fx_image_is_built_in(setting->value);
    *name = built_in ? setting->value : fx_setting_path(setting, builder->job->strings);
    if (!built_in)
        g_ptr_array_add(builder->job->inputs, g_strdup(*name));
    FxImage *image = fx_assets_image(builder->assets, *name, built_in, error);
    if (image && fx_image_has_more_frames(image))
        fx_notes_add(builder->job->notes, "'%s' has several frames or pages; the first is shown",
                     *name);
    return image;
}

bool fx_picture_open(FxLayerBuilder *builder, GError **error)
{
    const FxSetting *subject = &builder->draft->subject;
    FxLayer *layer = builder->layer;
    if (fx_word_in(subject->key, "text")) {
        layer->kind = FX_LAYER_TEXT;
        layer->subject = subject->value;
        layer->params = text_params;
        layer->param_count = G_N_ELEMENTS(text_params);
        return true;
    }
    layer->kind = FX_LAYER_IMAGE;
    layer->image = fx_picture_load_image(builder, subject, &layer->subject, error);
    if (!layer->image)
        return false;
    layer->params = image_params;
    layer->param_count = G_N_ELEMENTS(image_params);
    return true;
}

static bool finish_image(FxLayerBuilder *builder, GError **error)
{
    FxLayer *layer = builder->layer;
    layer->fit = (FxFit)layer->arguments[IMAGE_FIT].value.number;
    const FxSetting *other = builder->settings[IMAGE_FILE];
    if (other) {
        fx_image_unref(layer->image);
        layer->image = fx_picture_load_image(builder, other, &layer->subject, error);
        if (!layer->image)
            return fx_setting_blame(other, error);
    }
    layer->arguments[IMAGE_FILE].value.text = layer->subject;
    layer->arguments[IMAGE_FILE].image = fx_image_ref(layer->image);
    return true;
}

static bool parse_weight(const char *text, int *weight, GError **error)
{
    static const char *const names[] = {"thin",   "extralight", "light", "regular",
                                        "medium", "semibold",   "bold",  "extrabold",
                                        "black",  "normal",     NULL};
    if (g_ascii_isdigit(*text))
        return fx_parse_whole(text, 100, 1000, weight, error);
    if (!fx_parse_choice(text, names, weight, error))
        return false;
    *weight = g_str_equal(names[*weight], "normal") ? 400 : 100 * (*weight + 1);
    return true;
}

static bool finish_text(FxLayerBuilder *builder, GError **error)
{
    FxLayer *layer = builder->layer;
    FxArgument *arguments = layer->arguments;
    FxColor behind =
        builder->job->background.a ? builder->job->background : builder->job->delivery.matte;
    if (!arguments[TEXT_COLOR].given && 2 * behind.r + 7 * behind.g + behind.b > 10 * 140)
        arguments[TEXT_COLOR].value.color = (FxColor){0x10, 0x1b, 0x2d, 255};

    layer->subject = arguments[TEXT_WORDS].value.text;
    int align = (int)arguments[TEXT_ALIGN].value.number;
    FxTextParams params = {.text = layer->subject,
                           .font = arguments[TEXT_FONT].value.text,
                           .align = align > FX_ALIGN_RIGHT ? FX_ALIGN_CENTRE : (FxAlign)align,
                           .color = arguments[TEXT_COLOR].value.color,
                           .aspect = layer->box.width / layer->box.height};
    if (!parse_weight(arguments[TEXT_WEIGHT].value.text, &params.weight, error))
        return fx_setting_blame(builder->settings[TEXT_WEIGHT], error);
    layer->text = fx_text_create(&params, error);
    if (!layer->text)
        return fx_blame(error, builder->draft->subject.origin);
    if (g_ascii_strcasecmp(fx_text_family(layer->text), params.font) != 0)
        fx_notes_add(builder->job->notes, "%s stands in for the font '%s'",
                     fx_text_family(layer->text), params.font);
    return true;
}

bool fx_picture_finish(FxLayerBuilder *builder, GError **error)
{
    if (builder->layer->kind == FX_LAYER_TEXT)
        return finish_text(builder, error);
    return finish_image(builder, error);
}
