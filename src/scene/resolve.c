#include "scene/resolve.h"

#include "base/file.h"
#include "base/suggest.h"
#include "foreign/translate/shader_file.h"
#include "scene/beneath.h"
#include "scene/colors.h"
#include "scene/diagram_layer.h"
#include "scene/each.h"
#include "scene/ensemble.h"
#include "scene/kinds.h"
#include "scene/labels.h"
#include "scene/plot_labels.h"
#include "scene/step_keys.h"
#include "scene/step_layers.h"
#include "scene/steps.h"

#include <math.h>

const FxSize fx_largest_from_image = {4096, 2304};

typedef struct {
    FxJob *job;
    FxDraft *draft;
    FxOptions options;
    FxLayerBuilder *builders; // one for each of the job's layers, then a zeroed one
    FxRouting *routing;
    int first_drafted; // 1 if the layer of --image lies under the others
} Resolver;

static void clear_resolver(Resolver *resolver)
{
    for (FxLayerBuilder *builder = resolver->builders; builder && builder->layer; builder++)
        fx_layer_builder_clear(builder);
    g_free(resolver->builders);
    fx_routing_destroy(resolver->routing);
    fx_draft_destroy(resolver->draft);
    fx_job_destroy(resolver->job);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Resolver, clear_resolver)

static bool add_source(FxDraft *draft, FxSetting source, GError **error)
{
    const char *name = source.value;
    g_autofree char *path = fx_path_beside(source.referrer, name);
    if (!fx_diagram_check_exported(name, error))
        return fx_setting_blame(&source, error);
    if (fx_word_in(fx_path_extension(name), "svg svgz")) {
        source.key = fx_kind_diagram.name;
        fx_draft_add_layer(draft, source);
        return true;
    }
    if (fx_name_is_path(name) && fx_word_in(fx_path_extension(name), FX_IMAGE_EXTENSIONS)) {
        fx_refuse(error, "'%s' is an image; draw an effect over it with --image %s", name, name);
        return fx_setting_blame(&source, error);
    }
    if (fx_name_is_path(name) && fx_word_in(fx_path_extension(name), "csv tsv")) {
        fx_refuse(error,
                  "'%s' is a table; show it with radar, map or globe, as in: fxrender map --data "
                  "%s out.mp4",
                  name, name);
        return fx_setting_blame(&source, error);
    }
    bool is_built_in = fx_effect_is_built_in(name) || fx_effect_kind_find(name);
    if (fx_name_is_path(name) ? fx_shader_file_recognise(path) : is_built_in) {
        source.key = "effect";
        fx_draft_add_layer(draft, source);
        return true;
    }
    if (fx_name_is_path(name) || fx_preset_built_in(name))
        return fx_draft_add_preset(draft, &source, error);

    g_auto(GStrv) effects = fx_effect_and_kind_list();
    g_auto(GStrv) presets = fx_preset_list();
    bool like_preset = fx_suggest(name, (const char *const *)presets) != NULL;
    fx_refuse_unknown(error, like_preset ? "preset" : "effect", name,
                      (const char *const *)(like_preset ? presets : effects),
                      "'fxrender list' shows them all, and a file's path needs a dot or a slash");
    return source.origin && fx_blame(error, source.origin);
}

// The job keeps what was asked for, and learns which of its values were paths.
static bool read_request(Resolver *resolver, const FxRequest *request, GError **error)
{
    FxJob *job = resolver->job;
    g_autoptr(GArray) settings = g_array_new(FALSE, FALSE, sizeof(FxSetting));
    job->asked = g_new0(FxAsked, request->settings->len + 1);
    for (guint i = 0; i <= request->settings->len; i++) {
        FxSetting setting =
            i ? g_array_index(request->settings, FxSetting, i - 1) : request->source;
        setting.key = i ? setting.key : "source";
        setting.used_as_path = &job->asked[i].path;
        if (!fx_settings_add(settings, job->strings, setting, error))
            return false;
        setting = g_array_index(settings, FxSetting, i);
        job->asked[job->asked_count++] =
            (FxAsked){setting.key, setting.value ? setting.value : "true", NULL, setting.parameter};
    }
    FxSetting source = g_array_index(settings, FxSetting, 0);
    g_array_remove_index(settings, 0);
    bool is_users_own = !request->preset_text && fx_name_is_path(source.value);
    if (is_users_own && !fx_draft_add_settings(resolver->draft, request->surroundings, error))
        return false;
    if (request->preset_text
            ? !fx_draft_add_text(resolver->draft, source.value, request->preset_text, error)
            : !add_source(resolver->draft, source, error))
        return false;
    if (!is_users_own && !fx_draft_add_settings(resolver->draft, request->surroundings, error))
        return false;
    job->screen = request->screen;
    job->description = resolver->draft->description;
    job->is_preset = resolver->draft->presets_read > 0;
    if (!fx_draft_add_settings(resolver->draft, settings, error) ||
        !fx_draft_sort_steps(resolver->draft, error) ||
        !fx_draft_repeat_layers(resolver->draft, job, error))
        return false;
    for (guint i = 0; i < job->presets->len; i++)
        g_ptr_array_add(job->inputs, g_strdup(job->presets->pdata[i]));
    return true;
}

// Layers take these as parameters, and so a range too.
static bool check_parameter(const FxOption *option, const FxSetting *setting, FxOptions *options,
                            GError **error)
{
    g_autofree char *end = fx_range_end(setting->value, true);
    FxSetting last = *setting;
    last.value = end;
    FxOptions unused;
    return end ? fx_option_apply_setting(option, &last, &unused, error)
               : fx_option_apply_setting(option, setting, options, error);
}

static bool is_parameter(const FxJob *job, const char *name)
{
    for (const FxLayer *layer = job->layers; layer < job->layers + job->layer_count; layer++)
        if (fx_param_find(layer->params, layer->param_count, name) >= 0)
            return true;
    return false;
}

// A manifest leaves out the options of a run, but not a parameter that has the name of one.
static void record_as_parameter(FxJob *job, const char *key)
{
    for (FxAsked *asked = job->asked + 1; asked < job->asked + job->asked_count; asked++)
        asked->parameter |= fx_names_match(asked->key, key);
}

// The command line passes one of these on only with a value, which a parameter might have taken.
static bool check_run_option(const FxOption *option, const FxSetting *setting, GError **error)
{
    if (!g_str_has_prefix(setting->origin, "--") || setting->referrer)
        return fx_refuse(error, "%s: '%s' cannot be set in a file; give --%s on the command line",
                         setting->origin, setting->key, option->name);
    if (g_strcmp0(setting->value, "false") != 0)
        return fx_refuse(error, "--%s takes no value, and nothing here has a parameter '%s'",
                         option->name, option->name);
    return true;
}

// Those that yield to a parameter must wait until the layers are open.
static bool apply_options(Resolver *resolver, bool yielding, GError **error)
{
    for (guint i = 0; i < resolver->draft->settings->len; i++) {
        FxSetting *setting = &g_array_index(resolver->draft->settings, FxSetting, i);
        const FxOption *option = fx_setting_scene_option(setting);
        if (!option || option->yields != yielding || (setting->step > 0 && option->of_step))
            continue;
        bool is_themes = setting->from == FX_FROM_BUILT_IN && option->scope == FX_SCOPE_SCENE;
        setting->parameter = yielding && !is_themes && is_parameter(resolver->job, setting->key);
        if (setting->parameter && option->scope == FX_SCOPE_RUN)
            record_as_parameter(resolver->job, setting->key);
        if (setting->parameter || setting->step > 0)
            continue;
        if (option->scope == FX_SCOPE_RUN && !check_run_option(option, setting, error))
            return false;
        if (!(option->scope == FX_SCOPE_PARAM ? check_parameter : fx_option_apply_setting)(
                option, setting, &resolver->options, error))
            return false;
    }
    return true;
}

// A diagram lies on its own paper. So does an SVG behind the scene, if it has that or needs it.
static FxColor choose_background(const Resolver *resolver)
{
    const FxJob *job = resolver->job;
    const FxOptions *options = &resolver->options;
    const FxSetting *given = FX_SETTING_OF(options, background);
    if (given && !given->is_surrounding)
        return options->background;
    FxColor behind = fx_color_over(options->background, 1, options->delivery.matte);
    for (const FxLayer *layer = job->layers; layer < job->layers + job->layer_count; layer++) {
        const FxDrawing *diagram =
            layer->kind == &fx_kind_diagram ? fx_image_drawing(layer->image) : NULL;
        if (diagram && (!given || fx_drawing_needs_paper(diagram, behind)))
            return fx_drawing_paper(diagram);
    }
    const FxDrawing *backdrop =
        FX_SETTING_OF(options, image) ? fx_image_drawing(job->layers[0].image) : NULL;
    if (backdrop && fx_drawing_needs_paper(backdrop, behind))
        return fx_drawing_paper(backdrop);
    return options->background;
}

static void take_options(Resolver *resolver)
{
    FxJob *job = resolver->job;
    job->has_duration = FX_SETTING_OF(&resolver->options, duration) != NULL;
    job->pass.size = resolver->options.size;
    job->once = resolver->options.once;
    job->start = resolver->options.time;
    job->background = choose_background(resolver);
    job->color = resolver->options.color;
    job->brand = resolver->options.brand;
    job->supersample = resolver->options.supersample;
    job->motion_blur = resolver->options.motion_blur;
    job->delivery = resolver->options.delivery;
}

// A colour that was given is never changed, so if it would be lost, the background gives way.
static void suit_background_to_color(const Resolver *resolver)
{
    FxJob *job = resolver->job;
    FxBeneath beneath = fx_job_beneath(job);
    bool is_lost = false, has_pictures = false;
    for (const FxLayerBuilder *builder = resolver->builders; builder->layer; builder++) {
        is_lost |= fx_layer_is_lost_on(builder->layer, job->color, beneath.color);
        has_pictures |= builder->layer->image != NULL;
    }
    if (!is_lost || has_pictures || beneath.is_guess)
        return;
    g_autofree char *color = fx_color_to_text(job->color);
    bool is_free = !FX_SETTING_OF(&resolver->options, background);
    if (is_free)
        job->background = FX_RGB(0xffffff);
    fx_notes_add(job->notes, "%s is hard to see on %s; --brand '%s' would adjust it", color,
                 is_free ? "navy, so the background is white" : "this background", color);
}

static bool open_layers(Resolver *resolver, FxAssets *assets, GError **error)
{
    FxJob *job = resolver->job;
    GArray *drafted = resolver->draft->layers;
    const FxSetting *image = FX_SETTING_OF(&resolver->options, image);
    if (image) {
        fx_draft_add_backdrop(resolver->draft, *image);
        resolver->first_drafted = 1;
    }
    job->layers = g_new0(FxLayer, drafted->len + 1);
    resolver->builders = g_new0(FxLayerBuilder, drafted->len + 1);
    for (int i = 0; i < (int)drafted->len; i++) {
        if (!fx_layer_builder_open(&resolver->builders[i], job, i,
                                   &g_array_index(drafted, FxDraftLayer, i), assets, error))
            return false;
        job->layers[job->layer_count++] = *resolver->builders[i].layer;
    }
    return true;
}

// The length of the fewest whole cycles that reach `least` seconds.
static double whole_cycles(double period, double least)
{
    return period * ceil(least / period - 1e-9);
}

// The period that was given for the main motions, if they were all given the same; else 0.
static double common_period(const FxJob *job)
{
    double period = 0;
    for (const FxLayer *layer = job->layers; layer < job->layers + job->layer_count; layer++) {
        int index = fx_layer_main_period(layer);
        if (index < 0 || !layer->arguments || !layer->arguments[index].given)
            continue;
        if (period > 0 && period != layer->arguments[index].value.number)
            return 0;
        period = layer->arguments[index].value.number;
    }
    return period;
}

// Whether a loop of so many seconds holds whole cycles of the effects' motions. Of an effect that
// was given its main period, only that one counts.
static bool suits_every_motion(const Resolver *resolver, double seconds)
{
    for (const FxLayerBuilder *builder = resolver->builders; builder->layer; builder++) {
        const FxLayer *layer = builder->layer;
        int main = fx_layer_main_period(layer);
        for (int i = 0; layer->effect && i < layer->param_count; i++) {
            if (layer->params[i].type != FX_PARAM_PERIOD ||
                (i != main && layer->arguments[main].given))
                continue;
            double cycles = seconds / layer->arguments[i].value.number;
            if (fabs(cycles - round(cycles)) > 1e-6)
                return false;
        }
    }
    return true;
}

static double slowest_period(const Resolver *resolver)
{
    double slowest = 0;
    for (const FxLayerBuilder *builder = resolver->builders; builder->layer; builder++) {
        int main = builder->layer->effect ? fx_layer_main_period(builder->layer) : -1;
        slowest = main >= 0 ? fmax(slowest, builder->layer->arguments[main].value.number) : slowest;
    }
    return slowest;
}

// The shortest loop in which all move at their own pace. If people would not wait for so long a
// one, the period that was `given` keeps its pace, or else the slowest.
static double own_pace_seconds(const Resolver *resolver, double given, double least)
{
    enum { LONGEST = 24 };
    double period = given > 0 ? given : slowest_period(resolver);
    if (period == 0)
        return least;
    for (int more = 0; more <= LONGEST; more++) {
        double seconds = whole_cycles(period, least) + more * period;
        if (seconds <= LONGEST && suits_every_motion(resolver, seconds))
            return seconds;
    }
    return whole_cycles(period, least);
}

static double choose_loop_seconds(const Resolver *resolver)
{
    const FxOptions *options = &resolver->options;
    const FxSetting *duration = FX_SETTING_OF(options, duration);
    // A preset's duration is that of all its steps.
    if (duration && (duration->from == FX_FROM_FLAG || !resolver->job->has_steps))
        return options->duration;
    double seconds = fx_options_default().duration;
    double period = options->period > 0 ? options->period : common_period(resolver->job);
    if (options->period > 0)
        return whole_cycles(period, seconds);
    seconds = own_pace_seconds(resolver, period, seconds);
    if (period > 0)
        return seconds;
    for (const FxLayerBuilder *builder = resolver->builders; builder->layer; builder++)
        if (builder->layer->kind && builder->layer->kind->seconds)
            seconds = fmax(seconds, builder->layer->kind->seconds(builder));
    return seconds;
}

static bool count_frames(Resolver *resolver, GError **error)
{
    const FxOptions *options = &resolver->options;
    bool has_ranges = false;
    for (int i = 0; i < resolver->job->layer_count; i++) {
        has_ranges |= fx_layer_builder_has_ranges(&resolver->builders[i]);
        resolver->job->names_places |= fx_layer_builder_names_places(&resolver->builders[i]);
    }
    double seconds;
    if (!fx_steps_time(resolver->job, resolver->draft, options, has_ranges, &seconds, error))
        return false;
    if (seconds == 0)
        seconds = choose_loop_seconds(resolver);

    double frames = floor(seconds * av_q2d(options->fps) + 0.5 + 1e-9);
    if (frames >= 1 && frames * options->delivery.repeat <= FX_MAX_FRAMES) {
        resolver->job->pass =
            (FxPass){.size = options->size, .rate = options->fps, .frames = (int)frames};
        return true;
    }
    if (frames < 1)
        fx_refuse(error, "%g s is less than one frame at %g fps", seconds, av_q2d(options->fps));
    else
        fx_refuse(error, "%.0f frames is past the limit of %d", frames * options->delivery.repeat,
                  FX_MAX_FRAMES);
    const FxSetting *duration = FX_SETTING_OF(options, duration);
    return duration ? fx_setting_blame(duration, error) : false;
}

// Returns the size that lengths given as flags are measured in.
static FxSize choose_space(Resolver *resolver)
{
    FxJob *job = resolver->job;
    FxSize of_scene = resolver->builders[resolver->first_drafted].draft->subject.space;
    bool is_drawing_alone = !job->is_preset && job->layers->kind == &fx_kind_diagram;
    if (is_drawing_alone && !FX_SETTING_OF(&resolver->options, size))
        job->pass.size = fx_diagram_frame(fx_image_size(job->layers->image));
    if (of_scene.width || !resolver->first_drafted)
        return of_scene.width ? of_scene : job->pass.size;

    FxSize image = fx_image_size(job->layers[0].image);
    for (guint i = 0; i < resolver->draft->settings->len; i++)
        g_array_index(resolver->draft->settings, FxSetting, i).space = image;
    if (FX_SETTING_OF(&resolver->options, size))
        return image;
    double area = (double)fx_largest_from_image.width * fx_largest_from_image.height;
    double scale = MIN(sqrt(area / image.width / image.height),
                       (double)fx_largest_from_image.width / MAX(image.width, image.height));
    job->pass.size = scale < 1 ? fx_size_scale(image, scale) : image;
    if (scale < 1)
        fx_notes_add(job->notes, "the %dx%d image is scaled down; --size chooses another size",
                     image.width, image.height);
    return image;
}

static bool outline(Resolver *resolver, const FxRequest *request, FxAssets *assets, GError **error)
{
    FxJob *job = resolver->job = g_new0(FxJob, 1);
    job->built = g_ptr_array_new_with_free_func((GDestroyNotify)fx_layer_destroy);
    job->inputs = g_ptr_array_new_with_free_func(g_free);
    job->presets = g_ptr_array_new();
    job->notes = g_ptr_array_new_with_free_func(g_free);
    job->strings = g_string_chunk_new(1024);
    resolver->draft = fx_draft_create(job->strings, job->presets);
    resolver->options = fx_options_default();
    if (!read_request(resolver, request, error) || !apply_options(resolver, false, error) ||
        !open_layers(resolver, assets, error) || !apply_options(resolver, true, error))
        return false;
    take_options(resolver);
    if (resolver->options.items && !resolver->draft->has_list)
        fx_notes_add(job->notes, "'items' changes nothing, since no layer has 'each: items'");
    const FxEffect *effect = job->layers[resolver->first_drafted].effect;
    const FxLayerKind *kind = job->layers[resolver->first_drafted].kind;
    if (!job->is_preset && (effect || kind))
        job->description = effect ? effect->description : kind->description;
    resolver->routing = fx_routing_create(resolver->draft, job->layers, job->notes, error);
    if (!resolver->routing)
        return false;
    for (int i = 0; i < job->layer_count; i++)
        if (!fx_routing_apply(resolver->routing, i, 1, &resolver->builders[i], error))
            return false;
    suit_background_to_color(resolver);
    return true;
}

FxJob *fx_job_outline(const FxRequest *request, FxAssets *assets, GError **error)
{
    g_auto(Resolver) resolver = {0};
    return outline(&resolver, request, assets, error) ? g_steal_pointer(&resolver.job) : NULL;
}

static FxJob *resolve(const FxRequest *request, FxAssets *assets, bool is_survey, GError **error)
{
    g_auto(Resolver) resolver = {0};
    if (!outline(&resolver, request, assets, error) || !count_frames(&resolver, error))
        return NULL;
    resolver.job->is_survey = is_survey;
    if (resolver.job->layer_count == resolver.first_drafted) {
        fx_refuse(error,
                  "'%s' has no layers; apply it to an effect, as in: fxrender radar "
                  "--preset %s out.mp4",
                  request->source.value, request->source.value);
        return NULL;
    }
    FxSize space = choose_space(&resolver);
    FxLabelStyle labels = {
        .job = resolver.job, .draft = resolver.draft, .assets = assets, .space = space};
    if (!fx_steps_fill(resolver.job, resolver.draft, &resolver.options, resolver.routing,
                       resolver.builders, space, error) ||
        !fx_plots_letter(&labels, error) || !fx_labels_add(labels, error))
        return NULL;
    fx_ensemble_arrange(resolver.job);
    fx_routing_note_idle(resolver.routing, resolver.job->notes);
    fx_steps_finish(resolver.job);
    return g_steal_pointer(&resolver.job);
}

FxJob *fx_job_resolve(const FxRequest *request, FxAssets *assets, GError **error)
{
    return resolve(request, assets, false, error);
}

FxJob *fx_job_survey(const FxRequest *request, FxAssets *assets, GError **error)
{
    return resolve(request, assets, true, error);
}
