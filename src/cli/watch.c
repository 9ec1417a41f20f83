// --watch. Each run of the command is a child process, which tells this one of every file that it
// reads or looks for. So no cache outlives a run, a run that is out of date can be stopped wherever
// it is, and a driver that crashes on a half-written shader ends only that run.
#include "base/inputs.h"
#include "cli/commands.h"
#include "cli/monitor.h"
#include "cli/report.h"
#include "cli/signals.h"
#include "scene/resolve.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// A run starts once the files have been quiet for a moment, or sooner if they never are.
enum { QUIET_MILLISECONDS = 50, LONGEST_WAIT_MILLISECONDS = 2000 };

// After this many are stopped in a row, one is let finish, or constant change would give no file.
enum { MOST_STOPPED_RUNS = 3 };

typedef struct {
    FxFileVersion version;
    char path[PATH_MAX];
} InputMessage;

typedef struct {
    FxMonitor *monitor;
    int signals; // a signalfd
    pid_t child; // or 0 between runs
    int socket;  // to the child, or -1
    int inputs;  // that the latest run has told of
    int status;  // of the latest run, from waitpid()
    int runs, stopped_runs;
    gint64 first_change, last_change; // since the latest run started, in milliseconds; or 0
} Watcher;

static bool is_watch(const char *key)
{
    return fx_names_match(key, "watch");
}

// A source's switch called `watch` takes the flag, unless another flag gives it a value.
static bool is_for_parameter(const FxArguments *arguments)
{
    const GArray *flags = arguments->flags->settings;
    for (guint i = 0; i < flags->len; i++)
        if (is_watch(g_array_index(flags, FxSetting, i).key))
            return false;
    if (arguments->command->bit != FX_FOR_RENDER)
        return false;
    g_autoptr(FxRequest) request = fx_arguments_request(arguments, arguments->words->pdata[0]);
    g_autoptr(FxAssets) assets = fx_assets_create();
    g_autoptr(FxJob) job = fx_job_outline(request, assets, NULL);
    for (int i = 0; job && i < job->layer_count; i++) {
        const FxLayer *layer = &job->layers[i];
        int index = fx_param_find(layer->params, layer->param_count, "watch");
        if (index >= 0 && layer->params[index].type == FX_PARAM_SWITCH)
            return true;
    }
    return false;
}

static int run_with_parameter(FxArguments *arguments, GError **error)
{
    fx_report_line("note: --watch sets the parameter 'watch' here; to watch files, add --set "
                   "watch=true or --set watch=false");
    FxSetting setting = {.key = "watch", .origin = "--watch"};
    if (!fx_settings_add(arguments->flags->settings, arguments->flags->strings, setting, error))
        return FX_ERROR_INPUT;
    return arguments->command->run(arguments, error);
}

static bool refuse_streams(const GPtrArray *words, GError **error)
{
    for (guint i = 0; i < words->len; i++)
        if (fx_path_is_stream(words->pdata[i]) && !g_str_equal(words->pdata[i], "/dev/null"))
            return fx_refuse(error, "--watch needs files, but '%s' is a stream; name a file",
                             (char *)words->pdata[i]);
    return true;
}

typedef struct {
    int socket, inputs;
} Informer;

static void inform(void *data, const char *path, const FxFileVersion *version)
{
    Informer *informer = data;
    InputMessage message = {.version = *version};
    g_strlcpy(message.path, path, sizeof message.path);
    if (TEMP_FAILURE_RETRY(send(informer->socket, &message, sizeof message, MSG_NOSIGNAL)) > 0)
        informer->inputs++;
}

// The socket stays open, since its closing tells the parent that this process has ended.
static int run_in_child(const Watcher *watcher, FxArguments *arguments, GError **error)
{
    (void)signal(SIGTERM, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    fx_signals_handle();
    if (watcher->runs == 0 && is_for_parameter(arguments))
        return run_with_parameter(arguments, error);
    if (!refuse_streams(arguments->words, error))
        return FX_ERROR_INPUT;

    Informer informer = {.socket = watcher->socket};
    fx_inputs_observe(inform, &informer);
    int status = arguments->command->run(arguments, error);
    fx_inputs_observe(NULL, NULL);
    if (informer.inputs == 0 && !*error)
        fx_report_line("note: there is nothing to watch, since all of this is built in; 'fxrender "
                       "info SOURCE --yaml' prints a preset to edit");
    return status;
}

// Returns in both processes, and in the child `watcher->child` is 0.
static bool start_run(Watcher *watcher, GError **error)
{
    fx_monitor_forget_all(watcher->monitor);
    watcher->inputs = 0;
    watcher->first_change = watcher->last_change = 0;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return fx_fail(error, "cannot start a render: %s", g_strerror(errno));
    pid_t child = fork();
    if (child < 0)
        fx_fail(error, "cannot start a render: %s", g_strerror(errno));
    watcher->child = MAX(child, 0);
    watcher->socket = ends[child == 0];
    close(ends[child != 0]);
    return child >= 0;
}

static void await_run(Watcher *watcher)
{
    TEMP_FAILURE_RETRY(waitpid(watcher->child, &watcher->status, 0));
    close(watcher->socket);
    watcher->socket = -1;
    watcher->child = 0;
    watcher->runs++;
}

static void stop_run(Watcher *watcher)
{
    if (!watcher->child)
        return;
    kill(watcher->child, SIGTERM);
    await_run(watcher);
    watcher->stopped_runs++;
    fx_report_abandon_progress();
}

static void finish_run(Watcher *watcher)
{
    await_run(watcher);
    watcher->stopped_runs = 0;
    if (WIFSIGNALED(watcher->status)) {
        g_autoptr(GError) crash = NULL;
        fx_fail(&crash, "the render died: %s", g_strsignal(WTERMSIG(watcher->status)));
        fx_report_abandon_progress();
        fx_report_error(crash);
    }
    if (watcher->inputs > 0 && !watcher->first_change)
        fx_report_line("watching %d file%s; Ctrl-C stops", watcher->inputs,
                       watcher->inputs == 1 ? "" : "s");
}

static gint64 now(void)
{
    return g_get_monotonic_time() / G_TIME_SPAN_MILLISECOND;
}

static void note_change(Watcher *watcher)
{
    watcher->last_change = now();
    if (!watcher->first_change)
        watcher->first_change = watcher->last_change;
}

// The version shows any change between the child's reading and the start of the watch.
static bool hear_child(Watcher *watcher, GError **error)
{
    InputMessage message;
    if (TEMP_FAILURE_RETRY(recv(watcher->socket, &message, sizeof message, 0)) <= 0) {
        finish_run(watcher);
        return true;
    }
    watcher->inputs++;
    if (!fx_monitor_add(watcher->monitor, message.path, error))
        return false;
    if (!fx_file_has_version(message.path, &message.version))
        note_change(watcher);
    return true;
}

// Milliseconds until the next run is to start, or -1 if only an event can bring one about.
static int time_to_next_run(const Watcher *watcher)
{
    if (!watcher->first_change || (watcher->child && watcher->stopped_runs >= MOST_STOPPED_RUNS))
        return -1;
    gint64 due = watcher->first_change + LONGEST_WAIT_MILLISECONDS;
    if (!fx_monitor_has_writer(watcher->monitor))
        due = MIN(due, watcher->last_change + QUIET_MILLISECONDS);
    return (int)MAX(due - now(), 0);
}

static void obey_signal(Watcher *watcher)
{
    struct signalfd_siginfo received;
    if (read(watcher->signals, &received, sizeof received) != sizeof received)
        return;
    stop_run(watcher);
    fx_signals_die((int)received.ssi_signo);
}

// Returns when it is time for the next run, or when one has ended that read no file.
static bool follow_run(Watcher *watcher, GError **error)
{
    while (time_to_next_run(watcher) != 0 && (watcher->child || watcher->inputs > 0)) {
        enum { SIGNALS, FILES, CHILD };
        struct pollfd sources[] = {
            [SIGNALS] = {.fd = watcher->signals, .events = POLLIN},
            [FILES] = {.fd = fx_monitor_fd(watcher->monitor), .events = POLLIN},
            [CHILD] = {.fd = watcher->socket, .events = POLLIN}};
        if (poll(sources, G_N_ELEMENTS(sources), time_to_next_run(watcher)) < 0 && errno != EINTR)
            return fx_fail(error, "cannot wait for changes: %s", g_strerror(errno));
        if (sources[SIGNALS].revents)
            obey_signal(watcher);
        if (sources[FILES].revents && fx_monitor_read(watcher->monitor))
            note_change(watcher);
        if (sources[CHILD].revents && watcher->socket >= 0 && !hear_child(watcher, error))
            return false;
    }
    return true;
}

static bool open_watcher(Watcher *watcher, GError **error)
{
    (void)signal(SIGCHLD, SIG_DFL); // if it were ignored, there would be no status to wait for
    sigset_t fatal = fx_signals_fatal();
    sigprocmask(SIG_BLOCK, &fatal, NULL);
    watcher->signals = signalfd(-1, &fatal, SFD_CLOEXEC);
    if (watcher->signals < 0)
        return fx_fail(error, "cannot wait for signals: %s", g_strerror(errno));
    watcher->monitor = fx_monitor_create(error);
    return watcher->monitor != NULL;
}

static void clear_watcher(Watcher *watcher)
{
    stop_run(watcher);
    fx_monitor_destroy(watcher->monitor);
    if (watcher->signals >= 0)
        close(watcher->signals);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Watcher, clear_watcher)

int fx_watch(FxArguments *arguments, GError **error)
{
    g_auto(Watcher) watcher = {.signals = -1, .socket = -1};
    if (!open_watcher(&watcher, error))
        return FX_ERROR_RUN;
    do {
        stop_run(&watcher);
        if (!start_run(&watcher, error))
            return FX_ERROR_RUN;
        if (!watcher.child)
            return run_in_child(&watcher, arguments, error);
        if (!follow_run(&watcher, error))
            return FX_ERROR_RUN;
        if (!watcher.child && watcher.status == 0)
            arguments->options.rebuild = false;
    } while (watcher.inputs > 0);
    return WIFEXITED(watcher.status) ? WEXITSTATUS(watcher.status) : FX_ERROR_RUN;
}
