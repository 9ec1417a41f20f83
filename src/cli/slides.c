// `fxrender slides`: checks every mark of a deck, draws their loops on a few threads, and writes
// the deck with the loops in their places.
#include "base/file.h"
#include "cli/commands.h"
#include "cli/marks.h"
#include "cli/report.h"
#include "cli/workers.h"
#include "deck/media.h"
#include "pipeline/pass.h"
#include "slides/filling.h"
#include "slides/seating.h"

#include <pthread.h>

// Memory goes with the pixels that are being drawn at once, and this many keep a few cores busy.
enum { MOST_PIXELS_AT_ONCE = 1920 * 1080 };

typedef struct {
    const FxArguments *arguments;
    FxDeck *deck;
    FxFilling *filling;
    GPtrArray *commands; // FxMark
    GArray *sizes;       // FxSize, for each of those
    GString *listing;

    pthread_mutex_t lock; // guards the rest
    pthread_cond_t has_room;
    int pixels, done, drawn;
    GError *error; // the first
} Run;

static void clear_run(Run *run)
{
    fx_filling_destroy(run->filling);
    fx_deck_destroy(run->deck);
    g_ptr_array_unref(run->commands);
    g_array_unref(run->sizes);
    g_string_free(run->listing, TRUE);
    g_clear_error(&run->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, clear_run)

static bool find_size(const GArray *settings, guint first, guint end, FxSize *size, GError **error)
{
    for (guint i = first; i < end; i++) {
        const FxSetting *setting = &g_array_index(settings, FxSetting, i);
        if (fx_setting_option(setting) == fx_option_find("size") &&
            !fx_parse_size(setting->value, size, error))
            return fx_setting_blame(setting, error);
    }
    return true;
}

// On the command line --size is the screen's. In a mark, it is the most that the loop may have.
static bool choose_size(const Run *run, const FxMark *mark, const FxRequest *request, FxSize *size,
                        GError **error)
{
    guint flags = run->arguments->flags->settings->len;
    FxSize screen = fx_options_default().size, room = {0};
    if (!find_size(request->settings, 0, flags, &screen, error) ||
        !find_size(request->settings, flags, request->settings->len, &room, error))
        return false;
    *size =
        room.width ? fx_seating_size_within(mark, room) : fx_seating_size(run->deck, mark, screen);
    return true;
}

static char *on_one_line(const char *text)
{
    return g_strdelimit(g_strdup(text), "\n", ' ');
}

static void list_mark(void *data, const FxMark *mark, const FxPlan *plan)
{
    Run *run = data;
    g_autofree char *command = on_one_line(mark->text);
    g_string_append_printf(run->listing, "%s, %dx%d: %s\n", mark->title, plan->job->pass.size.width,
                           plan->job->pass.size.height, command);
}

static bool check_mark(Run *run, const FxMark *mark, GError **error)
{
    const FxArguments *arguments = run->arguments;
    g_autoptr(FxRequest) request =
        fx_mark_request(mark->text, arguments->words->pdata[0], arguments->flags->settings, error);
    FxSize size;
    if (!request || !fx_media_check_shape(mark->shape, error) ||
        !choose_size(run, mark, request, &size, error))
        return false;
    g_array_append_val(run->sizes, size);
    return fx_filling_add(run->filling, mark, g_steal_pointer(&request), size, list_mark, run,
                          error);
}

static bool check_marks(Run *run, GError **error)
{
    for (guint i = 0; i < run->deck->marks->len; i++) {
        FxMark *mark = run->deck->marks->pdata[i];
        mark->is_command = fx_mark_is_command(mark->text);
        if (mark->is_command)
            g_ptr_array_add(run->commands, mark);
    }
    for (guint i = 0; i < run->commands->len; i++) {
        const FxMark *mark = run->commands->pdata[i];
        if (!check_mark(run, mark, error)) {
            g_prefix_error(error, "%s: %s: ", (char *)run->arguments->words->pdata[0], mark->title);
            return false;
        }
    }
    return true;
}

static void report_sentences(const Run *run)
{
    enum { SHOWN_LETTERS = 60 };
    for (guint i = 0; i < run->deck->marks->len; i++) {
        const FxMark *mark = run->deck->marks->pdata[i];
        g_autofree char *line = on_one_line(mark->text);
        g_autofree char *start =
            g_utf8_substring(line, 0, MIN(SHOWN_LETTERS, g_utf8_strlen(line, -1)));
        if (!mark->is_command)
            fx_report_line("note: %s is left alone, since it is no command for a loop: \"%s%s\"",
                           mark->title, start, g_str_equal(start, line) ? "" : "...");
    }
    if (run->commands->len == 0)
        fx_report_line(
            "note: no shape is marked; draw a rectangle, and type 'fxrender radar' in it");
}

typedef struct {
    Run *run;
    gint64 clock;
} Task;

static void report_mark(void *data, const FxMark *mark G_GNUC_UNUSED, const FxPlan *plan)
{
    Task *task = data;
    pthread_mutex_lock(&task->run->lock);
    fx_report_plan(plan, fx_lap(&task->clock));
    task->run->drawn += fx_plan_output(plan, 0)->outcome == FX_WRITTEN;
    pthread_mutex_unlock(&task->run->lock);
}

// Is false if another mark has failed meanwhile.
static bool wait_for_room(Run *run, int pixels)
{
    pthread_mutex_lock(&run->lock);
    while (!run->arguments->options.jobs && run->pixels > 0 &&
           run->pixels + pixels > MOST_PIXELS_AT_ONCE)
        pthread_cond_wait(&run->has_room, &run->lock);
    run->pixels += pixels;
    bool is_going = !run->error;
    pthread_mutex_unlock(&run->lock);
    return is_going;
}

static void draw_mark(void *data, int index, FxWorker *worker)
{
    Run *run = data;
    FxSize size = g_array_index(run->sizes, FxSize, index);
    bool is_going = wait_for_room(run, size.width * size.height);
    Task task = {.run = run, .clock = g_get_monotonic_time()};
    g_autoptr(GError) failure = NULL;
    if (is_going && !fx_filling_draw(run->filling, index, worker, report_mark, &task, &failure))
        g_prefix_error(&failure, "%s: %s: ", (char *)run->arguments->words->pdata[0],
                       ((FxMark *)run->commands->pdata[index])->title);

    pthread_mutex_lock(&run->lock);
    run->pixels -= size.width * size.height;
    if (!run->error)
        run->error = g_steal_pointer(&failure);
    if (++run->done < (int)run->commands->len)
        fx_report_progress(run->done, (int)run->commands->len);
    pthread_cond_broadcast(&run->has_room);
    pthread_mutex_unlock(&run->lock);
}

static bool fill(Run *run, GError **error)
{
    gint64 clock = g_get_monotonic_time();
    int count = (int)run->commands->len;
    fx_workers_run(count, run->arguments->options.jobs, draw_mark, run);
    if (run->error) {
        g_propagate_error(error, g_steal_pointer(&run->error));
        return false;
    }
    int64_t bytes = fx_filling_write(run->filling, error);
    if (bytes >= 0)
        fx_report_file(run->arguments->words->pdata[1],
                       "%d mark%s, %d drawn, %" PRId64 " bytes, %.2f s", count,
                       count == 1 ? "" : "s", run->drawn, bytes, fx_lap(&clock));
    return bytes >= 0;
}

// A deck with macros, or a template, stays one, and PowerPoint opens it only under its own
// extension.
static bool check_extension(const char *input, const char *output, GError **error)
{
    const char *own = fx_path_extension(input);
    const char *extension = fx_word_in(own, "pptm potx potm ppsx ppsm") ? own : "pptx";
    if (fx_word_in(fx_path_extension(output), extension) ||
        (fx_path_is_stream(output) && !fx_path_is_terminal(output)))
        return true;
    return fx_refuse(error, "the output '%s' is a deck, so its name must end in .%s", output,
                     extension);
}

static bool check_words(const FxArguments *arguments, GError **error)
{
    const GPtrArray *words = arguments->words;
    if (arguments->options.dry_run)
        return true;
    if (words->len < 2)
        return fx_refuse(error,
                         "name the deck to write too, as in: fxrender slides talk.pptx live.pptx");
    if (arguments->options.watch && fx_paths_match(words->pdata[0], words->pdata[1]))
        return fx_refuse(error, "--watch would see its own changes to '%s'; name another output",
                         (char *)words->pdata[1]);
    return true;
}

int fx_command_slides(const FxArguments *arguments, GError **error)
{
    const GPtrArray *words = arguments->words;
    if (!check_words(arguments, error))
        return FX_ERROR_INPUT;
    FxFillingParams params = {.input = words->pdata[0],
                              .output = words->pdata[words->len - 1],
                              .options = fx_run_options(arguments)};
    g_auto(Run) run = {.arguments = arguments,
                       .deck = fx_deck_open(params.input, error),
                       .commands = g_ptr_array_new(),
                       .sizes = g_array_new(FALSE, FALSE, sizeof(FxSize)),
                       .listing = g_string_new(NULL),
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .has_room = PTHREAD_COND_INITIALIZER};
    if (!run.deck || !check_extension(params.input, params.output, error))
        return FX_ERROR_INPUT;
    params.deck = run.deck;
    params.options.keep_current = !arguments->options.rebuild;
    if (run.deck->marks->len > 1)
        params.options.progress = NULL;
    run.filling = fx_filling_create(&params, error);
    if (!run.filling || !check_marks(&run, error))
        return FX_ERROR_INPUT;
    if (arguments->options.dry_run)
        fx_print_text("%s", run.listing->str);
    else if (!fill(&run, error))
        return FX_ERROR_RUN;
    report_sentences(&run);
    return 0;
}
