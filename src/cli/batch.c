// `fxrender batch`: checks every job, and then runs them on a few threads.
#include "scene/batch.h"

#include "base/file.h"
#include "base/json.h"
#include "cli/commands.h"
#include "cli/report.h"
#include "cli/workers.h"
#include "pipeline/pass.h"
#include "scene/resolve.h"
#include "slides/gathering.h"

#include <pthread.h>
#include <unistd.h>

typedef struct {
    const FxArguments *arguments;
    FxBatch *batch;
    FxAssets *assets;
    FxRunOptions options;
    FxGathering *decks;
    int first, step; // the shard's jobs

    pthread_mutex_t lock; // guards the rest
    int done, failed, different, current, status;
    json_t **reports; // for each job, if JSON is wanted: an array of its outputs
} Run;

// One job, from its place in the batch to its plan.
typedef struct {
    FxRequest *request;
    FxJob *job;
    FxPlan *plan;
} Loaded;

static void clear_loaded(Loaded *loaded)
{
    fx_plan_destroy(loaded->plan);
    fx_job_destroy(loaded->job);
    fx_request_destroy(loaded->request);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loaded, clear_loaded)

static bool load(const Run *run, int index, FxClaims *claims, Loaded *loaded, GError **error)
{
    loaded->request = fx_batch_request(run->batch, index, run->arguments->flags->settings, error);
    if (!loaded->request)
        return false;
    loaded->job = fx_job_resolve(loaded->request, run->assets, error);
    if (loaded->job)
        loaded->plan = fx_plan_create(loaded->job, NULL, loaded->request->outputs, &run->options,
                                      claims, error);
    if (!loaded->plan && !g_str_has_prefix((*error)->message, loaded->request->source.referrer))
        return fx_blame(error, loaded->request->source.origin);
    return loaded->plan != NULL;
}

static int shard_size(const Run *run)
{
    return (fx_batch_count(run->batch) - run->first + run->step - 1) / run->step;
}

static json_t *describe(const Loaded *loaded, const char *status, const GError *failure,
                        double seconds)
{
    json_t *outputs = json_array();
    for (guint i = 0; loaded->request && i < loaded->request->outputs->len; i++) {
        json_t *entry =
            json_pack("{so so}", "path", fx_json_text(loaded->request->outputs->pdata[i]), "source",
                      fx_json_text(loaded->request->source.value));
        const FxOutput *output = loaded->plan && !failure ? fx_plan_output(loaded->plan, i) : NULL;
        json_object_update_new(
            entry, output ? json_pack("{ss ss si si si sI sf}", "status",
                                      status && output->outcome == FX_WRITTEN
                                          ? status
                                          : fx_outcome_name(output->outcome),
                                      "format", output->format->name, "width",
                                      output->clip.size.width, "height", output->clip.size.height,
                                      "frames", fx_output_frames(output), "bytes",
                                      (json_int_t)output->bytes, "seconds", seconds)
                          : json_pack("{ss so}", "status", "failed", "error",
                                      fx_json_text(failure ? failure->message : NULL)));
        json_array_append_new(outputs, entry);
    }
    return outputs;
}

// Every shard checks all the jobs, so that a clash between shards is found too.
static bool check_all(Run *run, GError **error)
{
    g_auto(FxClaims) claims = fx_claims_create();
    for (guint i = 0; i < run->arguments->words->len; i++)
        if (!g_str_equal(run->arguments->words->pdata[i], "-"))
            fx_claims_read(&claims, run->arguments->words->pdata[i], NULL);
    g_autoptr(GString) listing = g_string_new(NULL);
    for (int index = 0; index < fx_batch_count(run->batch); index++) {
        g_auto(Loaded) loaded = {0};
        if (!load(run, index, &claims, &loaded, error))
            return false;
        if (!fx_gathering_enrol(run->decks, index, index % run->step, loaded.plan, &claims, error))
            return fx_blame(error, loaded.request->source.origin);
        if (!run->arguments->options.dry_run || index % run->step != run->first)
            continue;
        if (run->reports)
            run->reports[index] = describe(&loaded, "planned", NULL, 0);
        for (guint i = 0; !run->reports && i < loaded.plan->outputs->len; i++)
            g_string_append_printf(listing, "%s\n", fx_plan_output(loaded.plan, i)->path);
    }
    if (!fx_gathering_check(run->decks, error))
        return false;
    (void)fputs(listing->str, stdout);
    return true;
}

// A slide that was drawn has come to nothing if its deck is not written.
static void report_deck(void *data, const FxDeckResult *deck)
{
    Run *run = data;
    pthread_mutex_lock(&run->lock);
    if (deck->error)
        run->status = fx_worse_status(run->status, fx_report_error(deck->error));
    else if (deck->outcome == FX_WRITTEN)
        fx_report_file(deck->path, "%d slide%s, %" PRId64 " bytes", deck->count,
                       deck->count == 1 ? "" : "s", deck->bytes);
    for (int i = 0; deck->error && run->reports && i < deck->count; i++) {
        json_t *entry = json_array_get(run->reports[deck->sources[i].job], deck->sources[i].output);
        json_object_set_new(entry, "status", json_string("failed"));
        json_object_update_missing_new(
            entry, json_pack("{so}", "error", fx_json_text(deck->error->message)));
    }
    pthread_mutex_unlock(&run->lock);
}

static void run_job(void *data, int turn, FxWorker *worker)
{
    Run *run = data;
    int index = run->first + run->step * turn;
    gint64 clock = g_get_monotonic_time();
    g_autoptr(GError) failure = NULL;
    g_auto(FxClaims) claims = fx_claims_create();
    g_auto(Loaded) loaded = {0};
    bool is_loaded = load(run, index, &claims, &loaded, &failure);
    if (is_loaded)
        fx_gathering_prepare(run->decks, index, loaded.plan);
    bool is_done = is_loaded && fx_plan_write(loaded.plan, worker, &failure) &&
                   fx_plan_commit(loaded.plan, &failure);
    if (is_loaded && !is_done)
        g_prefix_error(&failure, "%s: ", loaded.request->source.origin);
    double seconds = fx_lap(&clock);

    pthread_mutex_lock(&run->lock);
    int status = FX_ERROR_RUN;
    if (is_done)
        status = fx_report_plan(loaded.plan, seconds);
    else
        fx_report_error(failure);
    for (guint i = 0; is_done && i < loaded.plan->outputs->len; i++)
        run->current += fx_plan_output(loaded.plan, i)->outcome == FX_UP_TO_DATE;
    run->status = fx_worse_status(run->status, status);
    run->failed += failure != NULL;
    run->different += status == FX_ERROR_DIFFERS;
    if (run->reports)
        run->reports[index] = describe(&loaded, NULL, failure, seconds);
    if (++run->done < shard_size(run))
        fx_report_progress(run->done, shard_size(run));
    pthread_mutex_unlock(&run->lock);
    fx_gathering_deliver(run->decks, index, is_done ? loaded.plan : NULL, report_deck, run);
}

static void run_all(Run *run)
{
    gint64 clock = g_get_monotonic_time();
    fx_workers_run(shard_size(run), run->arguments->options.jobs, run_job, run);
    fx_report_line("%d job%s in %.2f s: %d failed, %d differ from their manifests", run->done,
                   run->done == 1 ? "" : "s", fx_lap(&clock), run->failed, run->different);
    if (run->current > 0)
        fx_report_line("%d output%s up to date, and left alone; --rebuild makes them all",
                       run->current, run->current == 1 ? " was" : "s were");
}

static bool parse_shard(Run *run, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    if (g_strv_length(parts) != 2 || !fx_parse_whole(parts[1], 1, FX_MAX_JOBS, &run->step, NULL) ||
        !fx_parse_whole(parts[0], 1, run->step, &run->first, NULL))
        return fx_refuse(error, "--shard: '%s' is not K/N with K from 1 to N, such as 2/4", text);
    run->first--;
    return true;
}

static bool read_files(FxBatch *batch, const GPtrArray *paths, GError **error)
{
    for (guint i = 0; i < paths->len; i++) {
        bool piped = g_str_equal(paths->pdata[i], "-");
        const char *name = piped ? "<stdin>" : paths->pdata[i];
        g_autoptr(GBytes) bytes =
            piped ? fx_file_read_fd(STDIN_FILENO, name, FX_MAX_SOURCE_BYTES, error)
                  : fx_file_read(name, FX_MAX_SOURCE_BYTES, error);
        if (!bytes || !fx_batch_add(batch, name, bytes, error))
            return false;
    }
    return true;
}

int fx_command_batch(const FxArguments *arguments, GError **error)
{
    g_autoptr(FxBatch) batch = fx_batch_create(arguments->options.out_dir);
    g_autoptr(FxAssets) assets = fx_assets_create();
    Run run = {arguments, batch, assets, fx_run_options(arguments),
               .lock = PTHREAD_MUTEX_INITIALIZER};
    run.options.make_folders = true;
    run.options.keep_current = !arguments->options.rebuild;
    run.options.progress = NULL;
    run.options.slides = &(FxSlideUse){0};
    g_autoptr(FxGathering) decks = fx_gathering_create(&run.options);
    run.decks = decks;
    if (!parse_shard(&run, arguments->options.shard, error) ||
        !read_files(batch, arguments->words, error))
        return FX_ERROR_INPUT;

    g_autofree json_t **reports = g_new0(json_t *, fx_batch_count(batch));
    run.reports = arguments->options.json ? reports : NULL;
    bool checked = check_all(&run, error);
    if (checked && !arguments->options.dry_run)
        run_all(&run);

    json_t *all = json_array();
    for (int i = 0; i < fx_batch_count(batch); i++) {
        json_array_extend(all, reports[i]);
        json_decref(reports[i]);
    }
    if (checked && run.reports)
        fx_json_print(all);
    else
        json_decref(all);
    return run.status;
}
