#include "pipeline/slide.h"

#include "base/digest.h"
#include "gif/writer.h"
#include "pipeline/loop.h"
#include "pipeline/poster.h"
#include "scene/options.h"

#include <string.h>

// Windows decodes H.264 up to level 5.1, which is 4K at 30 fps.
static const FxSize largest_video = {3840, 2160}, smallest_video = {48, 48};
enum { MOST_MACROBLOCKS_A_SECOND = 983040, MOST_FPS = 60, LONGEST_DESCRIPTION = 300 };

static const FxFormat with_video = {.name = "pptx",
                                    .kind = &fx_kind_slide,
                                    .writer = &fx_writer_video_and_poster,
                                    .container = "mp4",
                                    .codecs = "h264",
                                    .alpha = FX_ALPHA_NONE,
                                    .lossy = true,
                                    .is_package = true};

static const FxFormat with_gif = {.name = "pptx",
                                  .kind = &fx_kind_slide,
                                  .writer = &fx_writer_gif,
                                  .container = "gif",
                                  .max_fps = FX_GIF_MAX_FPS,
                                  .alpha = FX_ALPHA_ONE_BIT,
                                  .free_replay = true,
                                  .lossy = true,
                                  .is_package = true};

static int count_macroblocks(FxSize size)
{
    return ((size.width + 15) / 16) * ((size.height + 15) / 16);
}

static void keep_within_windows(FxDelivery *delivery, FxSize size)
{
    FxSize *most = &delivery->max_dimensions, *least = &delivery->min_dimensions;
    most->width = most->width ? MIN(most->width, largest_video.width) : largest_video.width;
    most->height = most->height ? MIN(most->height, largest_video.height) : largest_video.height;
    least->width = MAX(least->width, smallest_video.width);
    least->height = MAX(least->height, smallest_video.height);
    int macroblocks = MIN(count_macroblocks(size), count_macroblocks(*most));
    AVRational rate = {MIN(MOST_FPS, MOST_MACROBLOCKS_A_SECOND / macroblocks), 1};
    if (!delivery->max_rate.num || av_cmp_q(rate, delivery->max_rate) < 0)
        delivery->max_rate = rate;
}

// A strip may be too thin to be both tall enough and short enough.
static bool has_shape_of_video(FxSize size)
{
    return size.width * smallest_video.height <= largest_video.width * size.height &&
           size.height * smallest_video.width <= largest_video.height * size.width;
}

static bool choose_medium(const FxPlan *plan, FxOutput *output, GError **error)
{
    const FxDelivery *delivery = &plan->job->delivery;
    const FxSlideUse *use = plan->options.slides;
    bool takes_video = fx_loop_is_accepted(delivery, "mp4", "h264");
    bool is_opaque = !output->clip.transparent || (use && use->underlay && use->covers);
    bool is_video = is_opaque && takes_video && has_shape_of_video(output->pass.size);
    if (!is_video && !fx_loop_is_accepted(delivery, "gif", NULL))
        return fx_refuse(error, "this slide needs %s, and the destination takes only %s",
                         takes_video ? "a GIF" : "H.264 in MP4, or a GIF", delivery->accept);
    output->format = is_video ? &with_video : &with_gif;
    output->clip.container = output->format->container;
    output->clip.underlay = use && output->clip.transparent ? use->underlay : NULL;
    output->clip.has_picture |= output->clip.underlay != NULL;
    output->clip.transparent = !is_opaque;
    return true;
}

// What was accepted and what lies beneath decide the loop too, though they are not the job's.
static void complete_recipe(const FxPlan *plan, FxOutput *output)
{
    g_autoptr(FxDigest) digest = fx_digest_create();
    const FxDelivery *delivery = &plan->job->delivery;
    if (delivery->accept)
        fx_digest_add(digest, delivery->accept, strlen(delivery->accept));
    if (output->clip.underlay)
        fx_digest_add(digest, output->clip.underlay->pixels, fx_frame_bytes(output->clip.underlay));
    output->recipe.build ^= fx_digest_value(digest);
    g_free(output->clip.stamp);
    output->clip.stamp = fx_stamp_create(output->recipe);
}

static FxColor slide_background(const FxJob *job)
{
    FxColor beneath = job->delivery.matte.a ? job->delivery.matte : fx_options_default().background;
    return fx_color_over(job->background, 1, beneath);
}

static bool plan_slide(FxPlan *plan, FxOutput *output, GError **error)
{
    const FxJob *job = plan->job;
    if (!choose_medium(plan, output, error))
        return fx_blame(error, output->path);
    complete_recipe(plan, output);
    output->clip.path = NULL;
    if (output->clip.matte.a == 0)
        output->clip.matte = fx_options_default().background;
    if (!output->is_part)
        output->packaging_bytes =
            FX_NEW_DECK_OVERHEAD + (job->delivery.notes ? strlen(job->delivery.notes) : 0);

    FxDelivery delivery = job->delivery;
    delivery.accept = NULL;
    if (output->format == &with_video)
        keep_within_windows(&delivery, job->pass.size);
    return fx_loop_plan(output, job, &delivery, error);
}

static void append_words(GString *description, GHashTable *said, const char *words)
{
    if (!words || !*words || description->len > LONGEST_DESCRIPTION ||
        !g_hash_table_add(said, (char *)words))
        return;
    g_autofree char *line = g_strdelimit(g_strdup(words), "\n", ' ');
    g_string_append_printf(description, "%s%s",
                           g_hash_table_size(said) > 1 ? "; " : ". It says: ", line);
}

// For someone who cannot see the slide. It must not start with the program's name, as a mark does.
static char *describe(const FxJob *job)
{
    g_autofree char *name = g_path_get_basename(job->asked->value);
    GString *description = g_string_new("Animation: ");
    g_string_append(description, job->description ? job->description : name);
    if (g_str_has_suffix(description->str, "."))
        g_string_truncate(description, description->len - 1);
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    for (const FxStep *step = job->steps; step < job->steps + job->step_count; step++)
        for (int i = 0; i < job->layer_count; i++)
            append_words(description, said,
                         step->layers[i]->text ? step->layers[i]->subject : NULL);
    return g_string_free(description, FALSE);
}

// A theme's accents must show on its background, and differ.
static void offer_color(FxSlide *slide, FxColor color)
{
    color.a = 255;
    for (int i = 0; i < FX_THEME_ACCENTS && fx_color_contrast(color, slide->background) > 2; i++) {
        if (slide->colors[i].a == 0)
            slide->colors[i] = color;
        if (fx_colors_match(slide->colors[i], color))
            return;
    }
}

static void gather_colors(FxSlide *slide, const FxJob *job)
{
    for (int i = 0; i < job->brand.count; i++)
        offer_color(slide, job->brand.colors[i]);
    static const char *const names[] = {"color", "accent"};
    for (size_t n = 0; n < G_N_ELEMENTS(names); n++) {
        for (const FxLayer *layer = job->layers; layer < job->layers + job->layer_count; layer++) {
            int index =
                layer->text ? -1 : fx_param_find(layer->params, layer->param_count, names[n]);
            if (index >= 0 && layer->params[index].type == FX_PARAM_COLOR)
                offer_color(slide, layer->arguments[index].value.color);
        }
    }
}

FxRecipe fx_slide_recipe(const FxPlan *plan, const FxOutput *output)
{
    g_autofree char *description = describe(plan->job);
    g_autofree char *words = g_strconcat(description, "\n", plan->job->delivery.notes, NULL);
    return (FxRecipe){.subject = output->recipe.subject,
                      .build = output->recipe.build ^ fx_digest_of_text(words)};
}

FxSlide *fx_slide_take(const FxPlan *plan, FxOutput *output)
{
    const FxJob *job = plan->job;
    FxSlide *slide = g_new(FxSlide, 1);
    *slide = (FxSlide){.media = {.build = output->recipe.build,
                                 .seconds = fx_output_frames(output) / av_q2d(output->pass.rate),
                                 .loops = output->clip.loops},
                       .size = job->pass.size,
                       .background = slide_background(job),
                       .description = describe(job),
                       .notes = g_strdup(job->delivery.notes)};
    gather_colors(slide, job);
    if (output->sinks->len > 0)
        slide->media.loop = g_ptr_array_steal_index(output->sinks, 0);
    if (output->sinks->len > 0)
        slide->media.poster = g_ptr_array_steal_index(output->sinks, 0);
    return slide;
}

static bool finish_slide(FxPlan *plan, FxContext *context, FxOutput *output, GError **error)
{
    if (!fx_kind_loop.finish(plan, context, output, error))
        return false;
    for (guint i = 0; i < output->sinks->len; i++)
        if (!fx_sink_close(output->sinks->pdata[i], error))
            return false;
    if (output->is_part)
        return true;
    g_autoptr(FxSlide) slide = fx_slide_take(plan, output);
    FxSink *deck = fx_new_deck_write(output->path, (const FxSlide *const[]){slide}, 1,
                                     fx_slide_recipe(plan, output), error);
    if (!deck)
        return false;
    g_ptr_array_add(output->sinks, deck);
    output->bytes = fx_sink_size(deck);
    return true;
}

const FxKind fx_kind_slide = {
    .plan = plan_slide,
    .finish = finish_slide,
    .options = "notes quality repeat max-size max-bitrate max-fps max-frames max-dimensions "
               "min-dimensions"};
