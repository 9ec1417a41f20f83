#include "pipeline/pass.h"

#include "render/renderer.h"
#include "scene/timeline.h"

#include <math.h>
#include <pthread.h>

// The renderer's frames go round. Steps count the sample frames first, and then the clip's own.
typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    const FxFrame *pool[FX_FRAMES_IN_FLIGHT];
    int samples;
    int drawn;     // steps
    GError *error; // the first, which stops everything
} Pass;

typedef struct {
    Pass *pass;
    FxOutput *output;
    pthread_t thread;
    gint64 clock;
    int step;  // the next that it will ask for
    int taken; // steps; INT_MAX once it needs no more
} Consumer;

double fx_lap(gint64 *since)
{
    gint64 before = *since;
    *since = g_get_monotonic_time();
    return (double)(*since - before) / G_USEC_PER_SEC;
}

// Sets a counter, and takes `error` if there is one.
static void announce(Pass *pass, int *counter, int value, GError *error)
{
    pthread_mutex_lock(&pass->lock);
    *counter = value;
    if (!pass->error)
        pass->error = g_steal_pointer(&error);
    g_clear_error(&error);
    pthread_cond_broadcast(&pass->changed);
    pthread_mutex_unlock(&pass->lock);
}

// Waits until the counter has reached `value`. False if anything has failed.
static bool await(Pass *pass, const int *counter, int value)
{
    pthread_mutex_lock(&pass->lock);
    while (*counter < value && !pass->error)
        pthread_cond_wait(&pass->changed, &pass->lock);
    bool going = !pass->error;
    pthread_mutex_unlock(&pass->lock);
    return going;
}

static const FxFrame *take_frame(void *data)
{
    Consumer *consumer = data;
    Pass *pass = consumer->pass;
    announce(pass, &consumer->taken, consumer->step, NULL);
    consumer->output->writing_seconds += fx_lap(&consumer->clock);
    bool going = await(pass, &pass->drawn, consumer->step + 1);
    fx_lap(&consumer->clock);
    return going ? pass->pool[consumer->step++ % FX_FRAMES_IN_FLIGHT] : NULL;
}

static void *consume(void *data)
{
    Consumer *consumer = data;
    FxOutput *output = consumer->output;
    GError *error = NULL;
    consumer->clock = g_get_monotonic_time();
    fx_writer_run(output->format->writer, &output->clip, consumer->pass->samples, take_frame,
                  consumer, output->sinks, &error);
    announce(consumer->pass, &consumer->taken, INT_MAX, error);
    output->writing_seconds += fx_lap(&consumer->clock);
    return NULL;
}

// Samples are spread unevenly, so that they do not all catch a fast motion at the same point.
static int sample_frame(int sample, int samples, int frames)
{
    const double golden_ratio = 1.6180339887;
    return (int)((sample + fmod(sample * golden_ratio, 1)) * frames / samples);
}

static void produce(FxPlan *plan, FxRenderer *renderer, Pass *pass, const Consumer *consumers,
                    int count, int draws)
{
    const FxPass *shape = &consumers[0].output->pass;
    int steps = pass->samples + draws, cycle = fx_time_cycle_frames(plan->job, shape);
    for (int step = 0; step < steps; step++) {
        for (int i = 0; i < count; i++)
            if (!await(pass, &consumers[i].taken, step + 1 - FX_FRAMES_IN_FLIGHT))
                return;
        int index = step < pass->samples ? sample_frame(step, pass->samples, cycle)
                                         : (step - pass->samples) % shape->frames;
        GError *error = NULL;
        gint64 clock = g_get_monotonic_time();
        bool starts = step == 0 || step == pass->samples;
        pass->pool[step % FX_FRAMES_IN_FLIGHT] = fx_renderer_draw(renderer, index, starts, &error);
        plan->drawing_failed = error != NULL;
        plan->drawing_seconds += fx_lap(&clock);
        announce(pass, &pass->drawn, step + 1, error);
        if (plan->drawing_failed)
            return;
        if (plan->options.progress)
            plan->options.progress(step + 1, steps);
    }
}

bool fx_pass_run(FxPlan *plan, FxContext *context, FxOutput *const *outputs, int count,
                 GError **error)
{
    Pass pass = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    int draws = 0;
    for (int i = 0; i < count; i++) {
        g_ptr_array_set_size(outputs[i]->sinks, 0);
        outputs[i]->bytes = 0;
        draws = MAX(draws, outputs[i]->clip.frames);
        const FxClip *clip = &outputs[i]->clip;
        const FxWriter *writer = outputs[i]->format->writer;
        if (writer->study)
            pass.samples = MIN(writer->count_samples(clip),
                               fx_time_cycle_frames(plan->job, &outputs[i]->pass));
    }
    gint64 clock = g_get_monotonic_time();
    FxRendererParams params = {.job = plan->job,
                               .pass = outputs[0]->pass,
                               .is_loop = draws > 1 || outputs[0]->clip.plays > 1,
                               .notes = plan->notes};
    g_autoptr(FxRenderer) renderer = draws ? fx_renderer_create(context, &params, error) : NULL;
    plan->setup_seconds += fx_lap(&clock);
    plan->drawing_failed = draws && !renderer;
    if (plan->drawing_failed)
        return false;

    g_autofree Consumer *consumers = g_new0(Consumer, count);
    int started = 0;
    for (; started < count; started++) {
        consumers[started] = (Consumer){.pass = &pass, .output = outputs[started]};
        if (pthread_create(&consumers[started].thread, NULL, consume, &consumers[started]) != 0)
            break;
    }
    if (started == count)
        produce(plan, renderer, &pass, consumers, count, draws);
    else
        announce(&pass, &pass.drawn, 0,
                 g_error_new(FX_ERROR, FX_ERROR_RUN, "cannot start a thread"));

    for (int i = 0; i < started; i++) {
        pthread_join(consumers[i].thread, NULL);
        for (guint s = 0; s < outputs[i]->sinks->len; s++)
            outputs[i]->bytes += fx_sink_size(outputs[i]->sinks->pdata[s]);
    }
    if (pass.error)
        g_propagate_error(error, pass.error);
    return !pass.error;
}
