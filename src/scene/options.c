#include "scene/options.h"

#include "base/file.h"
#include "scene/places.h"

#include <stddef.h>

static bool as_text(const FxOption *option, const char *text, void *field, GError **error)
{
    *(const char **)field = text;
    return *text || fx_refuse(error, "the %s is empty", option->placeholder);
}

static bool as_words(const FxOption *option G_GNUC_UNUSED, const char *text, void *field,
                     GError **error G_GNUC_UNUSED)
{
    *(const char **)field = text;
    return true;
}

static bool as_switch(const FxOption *option G_GNUC_UNUSED, const char *text, void *field,
                      GError **error)
{
    return fx_parse_switch(text, field, error);
}

static bool as_number(const FxOption *option, const char *text, void *field, GError **error)
{
    return fx_parse_number(text, option->min, option->max, field, error);
}

static bool as_whole(const FxOption *option, const char *text, void *field, GError **error)
{
    return fx_parse_whole(text, (int)option->min, (int)option->max, field, error);
}

static bool as_choice(const FxOption *option, const char *text, void *field, GError **error)
{
    return fx_parse_choice(text, option->choices, field, error);
}

static bool as_seconds(const FxOption *option, const char *text, void *field, GError **error)
{
    return fx_parse_seconds(text, field, error) &&
           (*(double *)field >= option->min ||
            fx_refuse(error, "%s is too short; use %g seconds or more", text, option->min));
}

static bool as_rate(const FxOption *option G_GNUC_UNUSED, const char *text, void *field,
                    GError **error)
{
    return fx_parse_rate(text, field, error);
}

static bool as_size(const FxOption *option G_GNUC_UNUSED, const char *text, void *field,
                    GError **error)
{
    return fx_parse_size(text, field, error);
}

static bool as_bytes(const FxOption *option G_GNUC_UNUSED, const char *text, void *field,
                     GError **error)
{
    return fx_parse_bytes(text, field, error);
}

static bool as_color(const FxOption *option, const char *text, void *field, GError **error)
{
    return fx_parse_color(text, field, error) &&
           (((FxColor *)field)->a >= option->min || fx_refuse(error, "'%s' is not opaque", text));
}

static bool as_brand(const FxOption *option G_GNUC_UNUSED, const char *text, void *field,
                     GError **error)
{
    FxBrand *brand = field;
    *brand = (FxBrand){0};
    if (fx_word_in(text, "none"))
        return true;
    g_auto(GStrv) parts = g_strsplit(text, ",", FX_MOST_BRAND_COLORS + 1);
    if (!*parts || g_strv_length(parts) > FX_MOST_BRAND_COLORS)
        return fx_refuse(error, "a brand has from 1 to %d colours, with commas between, or is none",
                         FX_MOST_BRAND_COLORS);
    for (GStrv part = parts; *part; part++)
        if (!as_color(&(FxOption){.min = 255}, g_strstrip(*part), &brand->colors[brand->count++],
                      error))
            return false;
    return true;
}

// Either `option->min` lengths, or `option->max`, or the name of a place.
static bool as_lengths(const FxOption *option, const char *text, void *field, GError **error)
{
    FxLengths *lengths = field;
    *lengths = (FxLengths){0};
    bool may_be_place = fx_may_name_place(text);
    bool parsed =
        fx_parse_lengths(text, 4, lengths->items, &lengths->count, may_be_place ? NULL : error);
    if (parsed && (lengths->count == option->min || lengths->count == option->max))
        return true;
    if (may_be_place)
        *lengths = (FxLengths){.place = text};
    else if (parsed)
        fx_refuse(error, "'%s' is not %s, in pixels or percent", text, option->placeholder);
    return may_be_place;
}

static bool as_device(const FxOption *option, const char *text, void *field, GError **error)
{
    int index;
    if (fx_parse_choice(text, option->choices, &index, NULL))
        return as_text(option, option->choices[index], field, error);
    if (fx_parse_whole(text, 0, G_MAXINT, &index, NULL))
        return as_text(option, text, field, error);
    return fx_refuse(error,
                     "unknown device '%s'; use auto, software, gpu or a number from "
                     "'fxrender devices'",
                     text);
}

static bool is_shaded(const FxLayer *layer)
{
    return layer->effect || fx_layer_main_period(layer) >= 0;
}

static bool is_foreign(const FxLayer *layer)
{
    return layer->effect && layer->effect->foreign;
}

static const char *const loops[] = {"auto", "fade", "bounce", "none", NULL};
static const char *const qualities[] = {"draft", "normal", "best", NULL};
static const char *const devices[] = {"auto", "software", "gpu", NULL};

#define INTO(parser, field) .parse = (parser), .offset = offsetof(FxOptions, field)
#define DRAWING (FX_FOR_RENDER | FX_FOR_BATCH | FX_FOR_VERIFY | FX_FOR_GALLERY | FX_FOR_SLIDES)
#define VERIFYING (FX_FOR_RENDER | FX_FOR_BATCH | FX_FOR_VERIFY)
#define MANY (FX_FOR_BATCH | FX_FOR_SLIDES)

// clang-format off
const FxOption fx_options[] = {
    {"duration", "TIME", "4", "Length of the loop: 4, 2.5s or 1500ms; slow effects take longer",
     FX_SCOPE_SCENE, INTO(as_seconds, duration), .min = 0.001, .common = true},
    {"fps", "RATE", "30", "Frames a second: 30, 29.97 or 30000/1001",
     FX_SCOPE_SCENE, INTO(as_rate, fps), .common = true},
    {"size", "WxH", "1920x1080", "Size of the frame: 1280x720, 720p, 1080p or 4k",
     FX_SCOPE_SCENE, INTO(as_size, size), .common = true},
    {"background", "COLOR", "#07101f", "Colour behind everything, or transparent",
     FX_SCOPE_SCENE, INTO(as_color, background), .common = true},
    {"brand", "COLOR,...", NULL, "Your colours, best first; all that are not given follow from them, "
                                 "adjusted to what lies beneath",
     FX_SCOPE_SCENE, INTO(as_brand, brand), .yields = true, .common = true},
    {"image", "FILE", NULL, "Picture to draw over; without --size, the frame takes its shape",
     FX_SCOPE_SCENE, INTO(as_text, image), .common = true},
    {"items", "ITEM;...", NULL, "The items of an agenda, or of any scene that has a list",
     FX_SCOPE_SCENE, INTO(as_text, items), .yields = true, .is_list = true},
    {"preset", "NAME", NULL, "Built-in preset or preset file, applied under the flags; repeatable",
     FX_SCOPE_SCENE, .names = FX_NAMES_PRESET, .repeatable = true, .common = true},
    {"time", "TIME", "0", "Moment that a still shows, or at which a loop starts",
     FX_SCOPE_SCENE, INTO(as_seconds, time)},
    {"supersample", "N", "1", "Average N by N samples in each pixel, up to 8",
     FX_SCOPE_SCENE, INTO(as_whole, supersample), .min = 1, .max = 8},
    {"motion-blur", "N", "1", "Average N moments in each frame, up to 64",
     FX_SCOPE_SCENE, INTO(as_whole, motion_blur), .min = 1, .max = 64},

    {"hold", "TIME", "2", "How long each step stays",
     FX_SCOPE_STEPS, INTO(as_seconds, hold), .yields = true, .of_step = true},
    {"move", "TIME", "0.6", "How long it takes to get to each step; 0 cuts",
     FX_SCOPE_STEPS, INTO(as_seconds, move), .yields = true, .of_step = true},
    {"view", "X,Y,W,H", NULL, "Zoom in until this box of the scene fills the frame, or on a named place",
     FX_SCOPE_STEPS, INTO(as_lengths, view), .min = 4, .max = 4, .yields = true, .of_step = true},
    {"once", NULL, NULL, "Play to the end of the last step and stay there, in place of looping",
     FX_SCOPE_STEPS, INTO(as_switch, once), .yields = true},
    {"step", "N", NULL, "Only this step, as a loop; with --once, the move into it and its hold",
     FX_SCOPE_STEPS, INTO(as_whole, step), .min = 1, .max = FX_MAX_STEPS, .yields = true},

    {"label", "WORDS", NULL, "A few words to set beside a layer",
     FX_SCOPE_LAYER, INTO(as_words, label), .yields = true, .common = true},
    {"box", "X,Y,W,H", NULL, "Where a layer is drawn: pixels or percent from the top left, or a place",
     FX_SCOPE_LAYER, INTO(as_lengths, box), .min = 2, .max = 4, .common = true},
    {"at", "X,Y", NULL, "Centre of a layer, or a place; --box W,H gives its size, else a fifth of the frame",
     FX_SCOPE_LAYER, INTO(as_lengths, at), .min = 2, .max = 2},
    {"opacity", "N", "1", "Opacity of a layer, from 0 to 1",
     FX_SCOPE_LAYER, INTO(as_number, opacity), .min = 0, .max = 1},
    {"rotation", "DEGREES", "0", "Clockwise turn of a layer about its centre",
     FX_SCOPE_LAYER, INTO(as_number, rotation), .min = -360, .max = 360},
    {"phase", "CYCLES", "0", "How far a layer runs ahead of the others, from -1 to 1",
     FX_SCOPE_LAYER, INTO(as_number, phase), .min = -1, .max = 1,
     .only_for = "effects, shaders and diagrams", .suits = is_shaded},
    {"loop", "MODE", "auto", "How a shader from elsewhere is closed: auto, fade, bounce or none",
     FX_SCOPE_LAYER, INTO(as_choice, loop), .choices = loops,
     .only_for = "shaders from other hosts", .suits = is_foreign},

    {"color", "COLOR", NULL, "Main colour: #0f8, #00ff88, 00FF88, #00ff8880 or a CSS name",
     FX_SCOPE_PARAM, INTO(as_color, color), .common = true},
    {"accent", "COLOR", NULL, "Second colour",
     FX_SCOPE_PARAM, INTO(as_color, accent)},
    {"glow", "N", NULL, "From 0, flat and crisp, to 1, with halos and fading trails",
     FX_SCOPE_PARAM, INTO(as_number, glow), .min = 0, .max = 1, .yields = true, .common = true},
    {"period", "TIME", NULL, "One cycle of the main motion; without --duration, the loop is the "
                             "fewest whole cycles that reach 4 s",
     FX_SCOPE_PARAM, INTO(as_seconds, period), .min = 0.001},
    {"seed", "N", NULL, "Seed for whatever is random",
     FX_SCOPE_PARAM, INTO(as_whole, seed), .min = 0, .max = G_MAXINT},
    {"set", "[LAYER.]NAME=VALUE", NULL, "Any parameter; --NAME VALUE is short for it",
     FX_SCOPE_PARAM, .names = FX_NAMES_PARAMETER, .repeatable = true, .common = true},

    {"format", "NAME", NULL, "Format of the outputs, in place of their extensions",
     FX_SCOPE_DELIVERY, INTO(as_text, delivery.format), .names = FX_NAMES_FORMAT, .unrecorded = true},
    {"codec", "NAME", NULL, "Video codec: h264, hevc, av1, vp9, prores or ffv1",
     FX_SCOPE_DELIVERY, INTO(as_text, delivery.codec)},
    {"quality", "LEVEL", "normal", "draft, normal or best",
     FX_SCOPE_DELIVERY, INTO(as_choice, delivery.quality), .choices = qualities, .common = true},
    {"matte", "COLOR", NULL, "Colour of the slide under a transparent file, for a GIF's edges and the default colours",
     FX_SCOPE_DELIVERY, INTO(as_color, delivery.matte), .min = 255},
    {"repeat", "N", "1", "Hold the loop N times in one file",
     FX_SCOPE_DELIVERY, INTO(as_whole, delivery.repeat), .min = 1, .max = FX_MAX_FRAMES},
    {"sheet", "N", NULL, "Make a PNG a contact sheet: N moments of the loop, with their times",
     FX_SCOPE_DELIVERY, INTO(as_whole, delivery.sheet), .min = 1, .max = FX_MAX_SHEET_CELLS,
     .yields = true},
    {"notes", "WORDS", NULL, "Speaker's notes for the slide in a .pptx",
     FX_SCOPE_DELIVERY, INTO(as_words, delivery.notes), .yields = true},
    {"max-size", "BYTES", NULL, "Fit the file in 500k, 2MB or 1.5MiB, with lower fidelity, frame "
                                "rate and dimensions",
     FX_SCOPE_DELIVERY, INTO(as_bytes, delivery.max_bytes), .common = true},
    {"max-fps", "RATE", NULL, "Lower the frame rate to at most this",
     FX_SCOPE_DELIVERY, INTO(as_rate, delivery.max_rate)},
    {"max-frames", "N", NULL, "Lower the frame rate until the file has at most N frames",
     FX_SCOPE_DELIVERY, INTO(as_whole, delivery.max_frames), .min = 1, .max = FX_MAX_FRAMES},
    {"max-dimensions", "WxH", NULL, "Scale the frame down to fit in this",
     FX_SCOPE_DELIVERY, INTO(as_size, delivery.max_dimensions)},
    {"min-dimensions", "WxH", NULL, "Scale a video up until it is at least this",
     FX_SCOPE_DELIVERY, INTO(as_size, delivery.min_dimensions)},
    {"max-bitrate", "BITS", NULL, "Fit a video in this many bits a second, as --max-size would: 8M",
     FX_SCOPE_DELIVERY, INTO(as_bytes, delivery.max_bitrate)},
    {"accept", "FORMAT,...", NULL, "Refuse other formats; FORMAT:CODEC allows only that codec",
     FX_SCOPE_DELIVERY, INTO(as_text, delivery.accept), .unrecorded = true},

    {"device", "NAME", NULL, "auto, software, gpu, or a number from 'fxrender devices'; by default "
                             "auto, or software when a manifest is involved",
     FX_SCOPE_RUN, INTO(as_device, device), .choices = devices, .commands = DRAWING},
    {"watch", NULL, NULL, "Render again whenever an input file changes, until Ctrl-C",
     FX_SCOPE_RUN, INTO(as_switch, watch), .yields = true, .unrecorded = true},
    {"force", NULL, NULL, "Replace a file that fxrender did not make, or that was edited since",
     FX_SCOPE_RUN, INTO(as_switch, force)},
    {"update", NULL, NULL, "Rewrite manifests that differ, and the files made with them",
     FX_SCOPE_RUN, INTO(as_switch, update), .commands = VERIFYING},
    {"exact", NULL, NULL, "Accept only identical frames, even from another renderer",
     FX_SCOPE_RUN, INTO(as_switch, exact), .commands = VERIFYING},
    {"save-frames", "DIR", NULL, "Save the first frames that differ from a manifest there, as PNG",
     FX_SCOPE_RUN, INTO(as_text, save_frames), .commands = VERIFYING},
    {"out-dir", "DIR", ".", "batch: folder that all outputs go under",
     FX_SCOPE_RUN, INTO(as_text, out_dir), .commands = FX_FOR_BATCH},
    {"jobs", "N", NULL, "batch, slides: jobs to run at once; by default one a core, up to 4",
     FX_SCOPE_RUN, INTO(as_whole, jobs), .min = 1, .max = 64, .commands = MANY,
     .letter = 'j'},
    {"shard", "K/N", "1/1", "batch: run only the Kth of every N jobs",
     FX_SCOPE_RUN, INTO(as_text, shard), .commands = FX_FOR_BATCH},
    {"rebuild", NULL, NULL, "batch, slides: draw everything again, even what is up to date",
     FX_SCOPE_RUN, INTO(as_switch, rebuild), .commands = MANY},
    {"dry-run", NULL, NULL, "batch, slides: check and list the outputs or marks, but draw nothing",
     FX_SCOPE_RUN, INTO(as_switch, dry_run), .commands = MANY},
    {"json", NULL, NULL, "list, info, batch: print JSON",
     FX_SCOPE_RUN, INTO(as_switch, json), .commands = FX_FOR_LIST | FX_FOR_INFO | FX_FOR_BATCH},
    {"yaml", NULL, NULL, "info: print a preset to start from",
     FX_SCOPE_RUN, INTO(as_switch, yaml), .commands = FX_FOR_INFO},
    {"source", NULL, NULL, "info: print the effect file, to edit as your own",
     FX_SCOPE_RUN, INTO(as_switch, source), .commands = FX_FOR_INFO},
    {"quiet", NULL, NULL, "Print errors only",
     FX_SCOPE_RUN, INTO(as_switch, quiet), .commands = ~0U, .letter = 'q'},
    {"verbose", NULL, NULL, "Also print the renderer and the time in each stage",
     FX_SCOPE_RUN, INTO(as_switch, verbose), .commands = ~0U, .letter = 'v'},
    {"help", NULL, NULL, "Print every option; -h prints the common ones",
     FX_SCOPE_RUN, INTO(as_switch, help), .commands = ~0U, .common = true},
    {"version", NULL, NULL, "Print the version",
     FX_SCOPE_RUN, INTO(as_switch, version), .commands = ~0U, .letter = 'V'},
    {0},
};
// clang-format on

const FxOption *fx_option_find(const char *name)
{
    for (const FxOption *option = fx_options; option->name; option++)
        if (fx_names_match(name, option->name))
            return option;
    return NULL;
}

const FxOption *fx_setting_option(const FxSetting *setting)
{
    return setting->parameter ? NULL : fx_option_find(setting->key);
}

bool fx_option_is_for(const FxOption *option, unsigned command)
{
    unsigned commands = option->commands ? option->commands : DRAWING & ~FX_FOR_VERIFY;
    if (option->scope <= FX_SCOPE_PARAM)
        commands |= FX_FOR_INFO;
    return (commands & command) != 0;
}

const char *fx_scope_title(FxScope scope)
{
    static const char *const titles[] = {"The scene",  "Steps", "Layers",
                                         "Parameters", "Files", "Running"};
    return titles[scope];
}

FxOptions fx_options_default(void)
{
    FxOptions options = {0};
    for (const FxOption *option = fx_options; option->name; option++)
        if (option->fallback)
            fx_option_apply(option, option->fallback, &options, NULL);
    return options;
}

bool fx_option_apply(const FxOption *option, const char *text, FxOptions *options, GError **error)
{
    return option->parse(option, text, (char *)options + option->offset, error);
}

bool fx_option_apply_setting(const FxOption *option, const FxSetting *setting, FxOptions *options,
                             GError **error)
{
    G_STATIC_ASSERT(G_N_ELEMENTS(fx_options) <= FX_MOST_OPTIONS);
    options->settings[option - fx_options] = setting;
    if (!setting->value && option->placeholder) {
        fx_refuse(error, "needs a value, as in --%s=%s", option->name, option->placeholder);
        return fx_setting_blame(setting, error);
    }
    if (!fx_option_apply(option, setting->value ? setting->value : "true", options, error))
        return fx_setting_blame(setting, error);
    return true;
}

const FxSetting *fx_options_setting_at(const FxOptions *options, size_t offset)
{
    const FxOption *option = fx_options;
    while (!option->parse || option->offset != offset)
        option++;
    return options->settings[option - fx_options];
}
