#include "slides/filling.h"

#include "base/digest.h"
#include "base/fence.h"
#include "base/file.h"
#include "base/inputs.h"
#include "output/protect.h"
#include "pipeline/slide.h"
#include "render/renderer.h"
#include "scene/resolve.h"
#include "slides/seating.h"
#include "slides/stock.h"

#include <pthread.h>

// A loop that hides more than this share of an exact picture is a video of both. One that hides
// less is a GIF, through which the picture stays as sharp as it was.
static const double most_hidden_by_gif = 0.4;

typedef struct Order {
    const FxMark *mark;
    FxRequest *request;
    FxSize size;
    FxSlide *slide;           // NULL until it is drawn, and if the mark shows it already
    const struct Order *same; // another that has this one's loop, or NULL
} Order;

struct FxFilling {
    FxFillingParams params;
    FxAssets *assets;
    FxStock *stock;
    GPtrArray *orders;
    pthread_mutex_t lock;
    GHashTable *taken; // the Order that provides each loop, by its recipe's build
};

// One mark, from its request to its plan.
typedef struct {
    FxBackdrop backdrop;
    FxSlideUse use;
    FxJob *job;
    FxPlan *plan;
} Loaded;

static void clear_loaded(Loaded *loaded)
{
    fx_plan_destroy(loaded->plan);
    fx_job_destroy(loaded->job);
    fx_backdrop_clear(&loaded->backdrop);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loaded, clear_loaded)

static void destroy_order(gpointer data)
{
    Order *order = data;
    fx_slide_destroy(order->slide);
    fx_request_destroy(order->request);
    g_free(order);
}

// The result holds a person's slides, so only a run from the same input may replace it.
static FxRecipe find_recipe(const FxFillingParams *params)
{
    g_autofree char *input = fx_path_relative(params->output, params->input);
    return (FxRecipe){.subject = fx_digest_of_text(input), .build = FX_BUILD_OF_ADAPTED};
}

static bool check_output(const FxFillingParams *params, GError **error)
{
    bool is_in_place = fx_paths_match(params->input, params->output);
    if (is_in_place && fx_input_has_changed(params->input))
        return fx_fail(error,
                       "'%s' was saved again while its loops were drawn, so it is left as it "
                       "is; run this again",
                       params->input);
    return is_in_place || params->options.force ||
           fx_protect_check_adapted(params->output, find_recipe(params).subject, error);
}

FxFilling *fx_filling_create(const FxFillingParams *params, GError **error)
{
    if (!fx_sink_check(params->output, error) || !check_output(params, error))
        return NULL;
    FxFilling *filling = g_new(FxFilling, 1);
    *filling =
        (FxFilling){.params = *params,
                    .assets = fx_assets_create(),
                    .stock = fx_stock_create(),
                    .orders = g_ptr_array_new_with_free_func(destroy_order),
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .taken = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    if (params->options.keep_current) {
        fx_stock_add_archive(filling->stock, fx_package_archive(params->deck->package));
        fx_stock_add_file(filling->stock, params->output);
    }
    g_autofree char *folder = g_path_get_dirname(params->input);
    fx_fence_raise(folder);
    return filling;
}

void fx_filling_destroy(FxFilling *filling)
{
    if (!filling)
        return;
    g_hash_table_unref(filling->taken);
    g_ptr_array_unref(filling->orders);
    fx_stock_destroy(filling->stock);
    fx_assets_destroy(filling->assets);
    g_free(filling);
}

static bool plan(const FxFilling *filling, const Order *order, Loaded *loaded, GError **error)
{
    FxRunOptions options = filling->params.options;
    options.slides = &loaded->use;
    g_auto(FxClaims) claims = fx_claims_create();
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_ptr_array_add(paths, (char *)filling->params.output);
    fx_claims_write(&claims, filling->params.output, NULL);
    fx_plan_destroy(loaded->plan);
    loaded->plan = fx_plan_create(loaded->job, NULL, paths, &options, &claims, error);
    if (loaded->plan)
        fx_plan_output(loaded->plan, 0)->title = g_strdup(order->mark->title);
    return loaded->plan != NULL;
}

static bool load(const FxFilling *filling, const Order *order, bool only_checks, Loaded *loaded,
                 GError **error)
{
    loaded->backdrop =
        fx_backdrop_paint(filling->params.deck, order->mark, order->size, only_checks);
    loaded->use.underlay = loaded->backdrop.underlay;
    g_autoptr(FxRequest) request = fx_request_create();
    request->source = order->request->source;
    g_array_append_vals(request->settings, order->request->settings->data,
                        order->request->settings->len);
    fx_seating_apply(request, filling->params.deck, order->mark, order->size, &loaded->backdrop);
    loaded->job = fx_job_resolve(request, filling->assets, error);
    return loaded->job && plan(filling, order, loaded, error);
}

bool fx_filling_add(FxFilling *filling, const FxMark *mark, FxRequest *request, FxSize size,
                    FxMarkFn report, void *data, GError **error)
{
    Order *order = g_new(Order, 1);
    *order = (Order){.mark = mark, .request = request, .size = size};
    g_ptr_array_add(filling->orders, order);
    g_auto(Loaded) loaded = {0};
    if (!load(filling, order, true, &loaded, error))
        return false;
    if (report)
        report(data, mark, loaded.plan);
    return true;
}

// The share of its frame that the job draws in, at a few moments. Is 0 if it cannot be drawn.
static double measure_hidden(const FxJob *job, FxContext *context)
{
    enum { MOMENTS = 3, SIDE = 256, FAINTEST = 2 };
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    FxRendererParams params = {.job = job, .pass = job->pass, .notes = notes};
    FxSize size = job->pass.size;
    params.pass.size = fx_size_scale(size, MIN(1.0, (double)SIDE / MAX(size.width, size.height)));
    g_autoptr(FxRenderer) renderer = fx_renderer_create(context, &params, NULL);
    double hidden = 0;
    for (int i = 0; renderer && i < MOMENTS; i++) {
        const FxFrame *frame =
            fx_renderer_draw(renderer, i * job->pass.frames / MOMENTS, true, NULL);
        for (size_t at = 3; frame && at < fx_frame_bytes(frame); at += 4)
            hidden += (frame->pixels[at] > FAINTEST) * 4.0 / (double)fx_frame_bytes(frame);
    }
    return hidden / MOMENTS;
}

static bool choose_cover(const FxFilling *filling, const Order *order, Loaded *loaded,
                         FxWorker *worker, GError **error)
{
    if (!fx_plan_output(loaded->plan, 0)->clip.underlay || loaded->backdrop.certainty != FX_EXACT)
        return true;
    if (!fx_worker_start(worker, loaded->plan->options.device, error))
        return false;
    loaded->use.covers = measure_hidden(loaded->job, worker->context) > most_hidden_by_gif;
    return !loaded->use.covers || plan(filling, order, loaded, error);
}

// Returns the order that has taken on this loop already, or else gives it to this one.
static const Order *take_on(FxFilling *filling, Order *order, uint64_t build)
{
    pthread_mutex_lock(&filling->lock);
    const Order *other = g_hash_table_lookup(filling->taken, &build);
    if (!other)
        g_hash_table_insert(filling->taken, g_memdup2(&build, sizeof build), order);
    pthread_mutex_unlock(&filling->lock);
    return other;
}

static bool is_made_already(FxFilling *filling, Order *order, FxPlan *plan)
{
    FxOutput *output = fx_plan_output(plan, 0);
    if (filling->params.options.keep_current &&
        fx_stock_is_shown(order->mark->shape, output->recipe.build))
        return true;
    order->same = take_on(filling, order, output->recipe.build);
    if (order->same)
        return true;
    g_autoptr(FxSlide) slide = fx_slide_take(plan, output);
    order->slide = fx_stock_fetch(filling->stock, &slide->media) ? g_steal_pointer(&slide) : NULL;
    return order->slide != NULL;
}

bool fx_filling_draw(FxFilling *filling, int index, FxWorker *worker, FxMarkFn report, void *data,
                     GError **error)
{
    Order *order = filling->orders->pdata[index];
    g_auto(Loaded) loaded = {0};
    if (!load(filling, order, false, &loaded, error))
        return false;
    if (is_made_already(filling, order, loaded.plan)) {
        fx_plan_output(loaded.plan, 0)->outcome = FX_UP_TO_DATE;
    } else {
        if (!choose_cover(filling, order, &loaded, worker, error) ||
            !fx_plan_write(loaded.plan, worker, error))
            return false;
        order->slide = fx_slide_take(loaded.plan, fx_plan_output(loaded.plan, 0));
    }
    report(data, order->mark, loaded.plan);
    return true;
}

int64_t fx_filling_write(FxFilling *filling, GError **error)
{
    const FxFillingParams *params = &filling->params;
    for (guint i = 0; i < filling->orders->len; i++) {
        const Order *order = filling->orders->pdata[i];
        const FxSlide *slide = order->same ? order->same->slide : order->slide;
        if (slide)
            fx_media_put(&slide->media, order->mark->shape, order->mark->text);
    }
    g_autoptr(FxSink) sink =
        fx_package_write(params->deck->package, params->output, find_recipe(params), error);
    if (!sink || !check_output(params, error) || !fx_sink_commit(sink, error))
        return -1;
    return fx_sink_size(sink);
}
