#include "scene/picture_layer.h"

#include "base/file.h"
#include "scene/beneath.h"
#include "scene/colors.h"
#include "scene/diagram_layer.h"
#include "scene/font.h"
#include "scene/space.h"

#include <math.h>

static const FxColor dark_plate = {0x10, 0x1b, 0x2d, 235}, light_plate = {255, 255, 255, 235};

static const char *const fits[] = {"contain", "cover", "stretch", NULL};
static const char *const alignments[] = {"left", "center", "right", "centre", NULL};

// The last of each table is what the layer shows.
enum { IMAGE_FIT, IMAGE_TINT, IMAGE_ALIGN, IMAGE_FILE };
static const FxParam image_params[] = {
    {"fit", FX_PARAM_CHOICE, "contain", "How the image fills its box", .choices = fits},
    {"tint", FX_PARAM_COLOR, "transparent",
     "One colour to paint it in; an opaque image first loses its background", .unit = NULL},
    {"align", FX_PARAM_CHOICE, "center", "Where an image that is contained stands in a wider box",
     .choices = alignments},
    {"image", FX_PARAM_IMAGE, "", "The file; set it by the layer's id", .unit = NULL},
};

enum {
    TEXT_COLOR,
    TEXT_FONT,
    TEXT_WEIGHT,
    TEXT_ALIGN,
    TEXT_FONT_SIZE,
    TEXT_MAX_FONT_SIZE,
    TEXT_LINE_HEIGHT,
    TEXT_PLATE,
    TEXT_WORDS
};
static const FxParam text_params[] = {
    {"color", FX_PARAM_COLOR, "#e9f1fb",
     "The letters; by default light or dark, to suit what is beneath", .role = FX_ROLE_WORDS},
    {"font", FX_PARAM_TEXT, FX_DEFAULT_FONT,
     "A family, a TTF, OTF, WOFF or WOFF2 file, or serif, sans-serif or monospace", .unit = NULL},
    {"weight", FX_PARAM_TEXT, "medium", "100 to 900, or a name from thin to black", .unit = NULL},
    {"align", FX_PARAM_CHOICE, "center", "Where lines stand in the box", .choices = alignments},
    {"font_size", FX_PARAM_NUMBER, "0",
     "Size of the type, which the box grows to hold; 0 is as large as fits the box", .min = 0,
     .max = FX_MAX_SIDE, .unit = "pixels"},
    {"max_font_size", FX_PARAM_NUMBER, "0",
     "The most that type may be when it is fitted to its box; 0 is no limit", .min = 0,
     .max = FX_MAX_SIDE, .unit = "pixels"},
    {"line_height", FX_PARAM_NUMBER, "1.21",
     "From one line to the next; by default 1.08 in a headline", .min = 0.5, .max = 4,
     .adapts = true, .unit = "ems"},
    {"plate", FX_PARAM_COLOR, "transparent",
     "A rounded plate behind the words; by default only where a picture is too busy",
     .adapts = true},
    {"text", FX_PARAM_TEXT, "", "The words; set them by the layer's id", .unit = NULL},
};

bool fx_picture_param_is_length(const FxParam *param)
{
    return param == &text_params[TEXT_FONT_SIZE] || param == &text_params[TEXT_MAX_FONT_SIZE];
}

// A shader cannot declare a parameter that is text.
static bool declares(const FxLayer *layer, const char *name)
{
    int index = layer->effect ? fx_param_find(layer->params, layer->param_count, name) : -1;
    return index >= 0 && layer->params[index].type != FX_PARAM_TEXT;
}

bool fx_picture_passes_over(const FxLayer *layer, const char *name, const FxLayer *layers,
                            int count)
{
    if (layer->image && fx_word_in(name, "image align"))
        return true;
    const char *yielded = layer->effect ? "font weight data hub geo labels"
                                        : "tint plate font-size font_size line-height line_height";
    if (!fx_word_in(name, yielded) || declares(layer, name))
        return false;
    for (const FxLayer *other = layers; other < layers + count; other++)
        if (declares(other, name))
            return true;
    return false;
}

static void add_drawing_to_job(const FxDrawing *drawing, FxJob *job)
{
    for (const char *const *path = fx_drawing_inputs(drawing); *path; path++)
        g_ptr_array_add(job->inputs, g_strdup(*path));
    for (const char *const *note = fx_drawing_notes(drawing); *note; note++)
        fx_notes_add(job->notes, "%s", *note);
}

FxImage *fx_picture_load_image(FxLayerBuilder *builder, const FxSetting *setting, const char **name,
                               GError **error)
{
    if (!fx_diagram_check_exported(setting->value, error))
        return NULL;
    bool built_in = fx_image_is_built_in(setting->value);
    *name = built_in ? setting->value : fx_setting_path(setting, builder->job->strings);
    if (!built_in)
        g_ptr_array_add(builder->job->inputs, g_strdup(*name));
    FxImage *image = fx_assets_image(builder->assets, *name, built_in, error);
    if (image && fx_image_drawing(image))
        add_drawing_to_job(fx_image_drawing(image), builder->job);
    if (image && fx_image_has_more_frames(image))
        fx_notes_add(builder->job->notes, "'%s' has several frames or pages; the first is shown",
                     *name);
    return image;
}

static bool open_image(FxLayerBuilder *builder, GError **error)
{
    FxLayer *layer = builder->layer;
    layer->image = fx_picture_load_image(builder, &builder->draft->subject, &layer->subject, error);
    return layer->image != NULL;
}

static bool open_text(FxLayerBuilder *builder, GError **error G_GNUC_UNUSED)
{
    builder->layer->subject = builder->draft->subject.value;
    return true;
}

FxColor fx_layer_tint(const FxLayer *layer)
{
    return layer->kind == &fx_kind_image ? layer->arguments[IMAGE_TINT].value.color : (FxColor){0};
}

FxFit fx_layer_fit(const FxLayer *layer)
{
    return layer->kind == &fx_kind_image ? (FxFit)layer->arguments[IMAGE_FIT].value.number
                                         : FX_FIT_CONTAIN;
}

// A tint cuts an image out.
static bool image_glides(const FxLayer *from, const FxLayer *to)
{
    return (fx_layer_tint(from).a > 0) == (fx_layer_tint(to).a > 0);
}

// Narrows the box to the image, on the side that it stands on.
static void align_image(FxLayer *layer)
{
    int align = (int)layer->arguments[IMAGE_ALIGN].value.number;
    if (layer->fit != FX_FIT_CONTAIN || (align != FX_ALIGN_LEFT && align != FX_ALIGN_RIGHT))
        return;
    FxSize size = fx_image_size(layer->image);
    double width = MIN(layer->box.width, layer->box.height * size.width / size.height);
    layer->box.x += align == FX_ALIGN_RIGHT ? layer->box.width - width : 0;
    layer->box.width = width;
}

static bool finish_image(FxLayerBuilder *builder, GError **error)
{
    FxLayer *layer = builder->layer;
    layer->fit = fx_layer_fit(layer);
    const FxSetting *other = builder->settings[IMAGE_FILE];
    if (other) {
        fx_image_unref(layer->image);
        layer->image = fx_picture_load_image(builder, other, &layer->subject, error);
        if (!layer->image)
            return fx_setting_blame(other, error);
    }
    if (fx_layer_tint(layer).a > 0) {
        g_autoptr(FxImage) whole = layer->image;
        layer->image = fx_image_cut_out(whole, error);
        if (!layer->image)
            return false;
    }
    align_image(layer);
    layer->arguments[IMAGE_FILE].value.text = layer->subject;
    layer->arguments[IMAGE_FILE].image = fx_image_ref(layer->image);
    return true;
}

FxTextParams fx_layer_text_params(const FxLayer *layer, const char *words)
{
    const FxArgument *arguments = layer->arguments;
    int align = (int)arguments[TEXT_ALIGN].value.number;
    FxTextParams params = {.text = words,
                           .font = arguments[TEXT_FONT].font,
                           .align = align > FX_ALIGN_RIGHT ? FX_ALIGN_CENTRE : (FxAlign)align,
                           .color = arguments[TEXT_COLOR].value.color,
                           .plate = arguments[TEXT_PLATE].value.color,
                           .width = layer->box.width,
                           .height = layer->box.height,
                           .font_size = arguments[TEXT_FONT_SIZE].value.number,
                           .line_height = arguments[TEXT_LINE_HEIGHT].value.number,
                           .tabular = layer->tabular};
    fx_font_parse_weight(arguments[TEXT_WEIGHT].value.text, &params.weight, NULL);
    return params;
}

FxText *fx_layer_set_text(const FxLayer *layer, const char *words, GError **error)
{
    FxTextParams params = fx_layer_text_params(layer, words);
    return fx_text_create(&params, error);
}

bool fx_layer_has_font_size(const FxLayer *layer)
{
    return layer->arguments[TEXT_FONT_SIZE].given;
}

bool fx_layer_set_text_again(FxLayer *layer, double most_size, GError **error)
{
    double *size = &layer->arguments[TEXT_FONT_SIZE].value.number;
    if (most_size > 0)
        *size = MIN(*size, most_size);
    fx_text_destroy(layer->text);
    layer->text = fx_layer_set_text(layer, layer->subject, error);
    return layer->text != NULL;
}

// Figures may be wider when they count.
static bool measure_words(const FxLayer *layer, double room, double *width, double *height,
                          GError **error)
{
    FxTextParams params = fx_layer_text_params(layer, layer->subject);
    *width = *height = 0;
    for (int tabular = 0; tabular <= 1; tabular++) {
        double across, down;
        params.tabular = tabular;
        if (!fx_text_measure(&params, room, &across, &down, error))
            return false;
        *width = MAX(*width, across);
        *height = MAX(*height, down);
    }
    return true;
}

bool fx_layer_shrink_to_words(FxLayer *layer, GError **error)
{
    FxBox *box = &layer->box;
    if (!measure_words(layer, box->width, &box->width, &box->height, error))
        return false;
    box->width = ceil(box->width);
    box->height = ceil(box->height);
    return fx_layer_set_text_again(layer, 0, error);
}

// A plate suits what is beneath the layer, and the words suit the plate.
static void color_words(const FxJob *job, FxLayer *layer)
{
    const FxBeneath *beneath = &layer->beneath;
    fx_layer_choose_colors(job, layer, beneath);
    FxColor *plate = &layer->arguments[TEXT_PLATE].value.color, chosen = *plate;
    if (chosen.a == 0)
        return;
    FxBeneath on_plate = fx_beneath_flat(fx_color_over(chosen, 1, beneath->color));
    fx_layer_choose_colors(job, layer, &on_plate);
    *plate = chosen;
}

// Words whose colour is not given get a plate where no colour could be read.
static bool suit_words_to_pictures(const FxLayerBuilder *builder, GError **error)
{
    FxLayer *layer = builder->layer;
    if (builder->inherited || !fx_layer_follows_beneath(builder->job, layer))
        return true;
    if (!fx_beneath_find(builder, fx_text_bounds(layer->text, layer->box), &layer->beneath, error))
        return false;
    color_words(builder->job, layer);
    FxArgument *plate = &layer->arguments[TEXT_PLATE];
    FxColor color = layer->arguments[TEXT_COLOR].value.color;
    bool is_chosen = fx_layer_role(builder->job, layer, TEXT_COLOR) != FX_ROLE_NONE;
    if (is_chosen && !plate->given && *layer->subject &&
        fx_beneath_contrast(&layer->beneath, color) < FX_WORDS_CONTRAST) {
        plate->value.color = fx_color_is_dark(layer->beneath.color) ? dark_plate : light_plate;
        color_words(builder->job, layer);
    }
    return true;
}

// Large type wants its lines closer. Most scripts stack marks on their letters, and need the room.
static bool is_headline(const FxLayerBuilder *builder)
{
    const FxLayer *layer = builder->layer;
    FxSize scene = builder->draft->subject.space, frame = builder->job->pass.size;
    FxBox room = fx_space_of(NULL, scene.width ? scene : frame, frame).box;
    const double least_size = 0.055; // of the scene's shorter side
    return fx_text_line_count(layer->text) > 1 &&
           fx_text_font_size(layer->text) >= least_size * MIN(room.width, room.height) &&
           !g_regex_match_simple(
               "[^\\p{Latin}\\p{Greek}\\p{Cyrillic}\\p{Common}]|[\\x{1ea0}-\\x{1eff}]",
               layer->subject, 0, 0);
}

// Sets the words again if what has been learnt from setting them changes how they look.
static bool refine_text(const FxLayerBuilder *builder, GError **error)
{
    FxLayer *layer = builder->layer;
    FxTextParams was = fx_layer_text_params(layer, NULL);
    FxArgument *line_height = &layer->arguments[TEXT_LINE_HEIGHT];
    if (!line_height->given && is_headline(builder)) {
        line_height->value.number = 1.08;
        layer->arguments[TEXT_FONT_SIZE].value.number = fx_text_font_size(layer->text);
    }
    if (!suit_words_to_pictures(builder, error))
        return false;
    FxTextParams now = fx_layer_text_params(layer, NULL);
    bool is_same = now.line_height == was.line_height && fx_colors_match(now.color, was.color) &&
                   fx_colors_match(now.plate, was.plate);
    return is_same || fx_layer_set_text_again(layer, 0, error);
}

// Lengthens one side of a box to `needed`, with `anchor` of the growth before its start, and no
// further out of the frame than it was. False if there is no room.
static bool grow_side(double *start, double *length, double needed, double anchor, int frame)
{
    if (needed <= *length)
        return true;
    double first = MIN(*start, 0), last = MAX(*start + *length, frame) - needed;
    *start = CLAMP(*start - anchor * (needed - *length), first, last);
    *length = needed;
    return first <= last;
}

// Words of a given size wrap at the width of their box, which grows if they need more.
static bool make_room(FxLayerBuilder *builder, GError **error)
{
    FxBox *box = &builder->layer->box;
    FxSize frame = builder->job->pass.size;
    FxTextParams params = fx_layer_text_params(builder->layer, builder->layer->subject);
    bool only_a_point =
        FX_SETTING_OF(&builder->options, at) && !FX_SETTING_OF(&builder->options, box);
    double centre = box->x + box->width / 2;
    double room =
        only_a_point ? MAX(2 * MIN(centre, frame.width - centre), box->width) : box->width;

    double width, height;
    if (!measure_words(builder->layer, room, &width, &height, error))
        return fx_blame(error, builder->draft->subject.origin);
    if (only_a_point) {
        box->width = params.align == FX_ALIGN_CENTRE ? room : MIN(width, room);
        box->x = centre - box->width / 2;
    }
    if (grow_side(&box->x, &box->width, width, params.align / 2.0, frame.width) &&
        grow_side(&box->y, &box->height, height, 0.5, frame.height))
        return true;
    fx_refuse(error,
              "the words need %.0fx%.0f pixels at this size, which the %dx%d frame cannot hold",
              width, height, frame.width, frame.height);
    return fx_setting_blame(builder->settings[TEXT_FONT_SIZE], error);
}

static bool finish_text(FxLayerBuilder *builder, GError **error)
{
    FxLayer *layer = builder->layer;
    FxArgument *arguments = layer->arguments;
    layer->subject = arguments[TEXT_WORDS].value.text;
    color_words(builder->job, layer);
    int weight;
    if (!fx_font_parse_weight(arguments[TEXT_WEIGHT].value.text, &weight, error))
        return fx_setting_blame(builder->settings[TEXT_WEIGHT], error);
    if (!fx_font_resolve(builder->job, builder->settings[TEXT_FONT], &arguments[TEXT_FONT], error))
        return false;
    double *font_size = &arguments[TEXT_FONT_SIZE].value.number;
    if (*font_size > 0 && !make_room(builder, error))
        return false;

    bool is_fitted = *font_size == 0;
    if (is_fitted)
        *font_size = arguments[TEXT_MAX_FONT_SIZE].value.number;
    layer->text = fx_layer_set_text(layer, layer->subject, error);
    if (!layer->text || !refine_text(builder, error))
        return fx_blame(error, builder->draft->subject.origin);
    fx_font_note_substitute(builder->job, &arguments[TEXT_FONT], fx_text_family(layer->text));
    fx_font_note_weight(builder->job, &arguments[TEXT_FONT], builder->settings[TEXT_WEIGHT],
                        weight);
    // So that a size can glide to or from one that was fitted.
    if (is_fitted) {
        *font_size = fx_text_font_size(layer->text);
        arguments[TEXT_FONT_SIZE].given = false;
    }
    return true;
}

const FxLayerKind fx_kind_image = {.name = "image",
                                   .description =
                                       "A preset's layer that shows a picture, fitted to its box",
                                   .example = "logo.png",
                                   .params = image_params,
                                   .param_count = G_N_ELEMENTS(image_params),
                                   .open = open_image,
                                   .finish = finish_image,
                                   .glides = image_glides};

const FxLayerKind fx_kind_text = {.name = "text",
                                  .description =
                                      "A preset's layer of plain words, wrapped in its box",
                                  .example = "Your words",
                                  .params = text_params,
                                  .param_count = G_N_ELEMENTS(text_params),
                                  .open = open_text,
                                  .finish = finish_text};
