#include "cli/report.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, MICROSECONDS_BETWEEN_BARS = 100000 };

static struct {
    pthread_mutex_t lock;
    bool quiet, verbose, bar_shown;
    gint64 bar_time;
} report = {.lock = PTHREAD_MUTEX_INITIALIZER};

void fx_report_configure(bool quiet, bool verbose)
{
    report.quiet = quiet;
    report.verbose = verbose && !quiet;
}

char *fx_printable(const char *text)
{
    char *printable = g_utf8_make_valid(text, -1);
    for (char *at = printable; *at; at++)
        if (g_ascii_iscntrl(*at) && *at != '\n')
            *at = *at == '\t' ? ' ' : '?';
    return printable;
}

static void erase_bar(void)
{
    (void)fprintf(stderr, "\r%*s\r", BAR_WIDTH + 20, "");
}

// `label` is shown in the ANSI colour `color`, where colour is wanted.
static void print(int color, const char *label, const char *text)
{
    const char *no_color = g_getenv("NO_COLOR");
    bool colored = isatty(STDERR_FILENO) && !(no_color && *no_color) &&
                   g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    g_autofree char *safe_label = fx_printable(label);
    g_autofree char *safe_text = fx_printable(text);
    pthread_mutex_lock(&report.lock);
    if (report.bar_shown)
        erase_bar();
    report.bar_shown = false;
    if (colored)
        (void)fprintf(stderr, "\033[1;%dm%s\033[0m%s\n", color, safe_label, safe_text);
    else
        (void)fprintf(stderr, "%s%s\n", safe_label, safe_text);
    pthread_mutex_unlock(&report.lock);
}

enum { RED = 31, GREEN = 32 };

int fx_report_error(const GError *error)
{
    print(RED, "fxrender: ", error->message);
    return error->code;
}

void fx_report_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!report.quiet)
        print(0, "", text);
}

void fx_report_file(const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *facts = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = g_strconcat(": ", facts, NULL);
    if (!report.quiet)
        print(GREEN, path, text);
}

void fx_report_progress(int done, int total)
{
    if (report.quiet || !isatty(STDERR_FILENO))
        return;
    pthread_mutex_lock(&report.lock);
    gint64 now = g_get_monotonic_time();
    if (now - report.bar_time >= MICROSECONDS_BETWEEN_BARS) {
        char bar[BAR_WIDTH + 1] = "";
        for (int i = 0; i < BAR_WIDTH; i++)
            bar[i] = (int64_t)i * total < (int64_t)done * BAR_WIDTH ? '=' : ' ';
        (void)fprintf(stderr, "\r[%s] %d/%d ", bar, done, total);
        report.bar_shown = true;
        report.bar_time = now;
    }
    pthread_mutex_unlock(&report.lock);
}

void fx_report_abandon_progress(void)
{
    if (!report.quiet && isatty(STDERR_FILENO))
        erase_bar();
}

void fx_json_print(json_t *json)
{
    json_dumpf(json, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    (void)putchar('\n');
    json_decref(json);
}

const char *fx_outcome_name(FxOutcome outcome)
{
    static const char *const names[] = {
        [FX_WRITTEN] = "written",     [FX_UP_TO_DATE] = "up to date",
        [FX_IDENTICAL] = "identical", [FX_EQUIVALENT] = "equivalent",
        [FX_DIFFERENT] = "differs",   [FX_UPDATED] = "updated"};
    return names[outcome];
}

static void append_notes(GString *text, const GPtrArray *notes)
{
    for (guint i = 0; i < notes->len; i++)
        g_string_append_printf(text, "\n  %s", (char *)notes->pdata[i]);
}

static void report_output(const FxOutput *output, double seconds)
{
    g_autoptr(GString) text = g_string_new(": ");
    const char *title = output->title ? output->title : output->path;
    if (output->outcome == FX_UP_TO_DATE) {
        print(GREEN, title, ": up to date");
        return;
    }
    if (output->outcome != FX_WRITTEN)
        g_string_append_printf(text, "%s, ", fx_outcome_name(output->outcome));
    int frames = fx_output_frames(output);
    g_string_append_printf(text, "%dx%d, ", output->clip.size.width, output->clip.size.height);
    if (output->format->is_package)
        g_string_append(text, output->codec ? "video, " : "GIF, ");
    if (frames > 0)
        g_string_append_printf(text, "%d frame%s, ", frames, frames == 1 ? "" : "s");
    if (output->outcome == FX_WRITTEN)
        g_string_append_printf(text, "%" PRId64 " bytes, ", output->bytes);
    g_string_append_printf(text, "%.2f s", seconds);
    append_notes(text, output->clip.notes);
    if (report.verbose)
        g_string_append_printf(text, "\n  encoding %.3f s", output->writing_seconds);
    print(output->outcome == FX_DIFFERENT ? RED : GREEN, title, text->str);
}

int fx_report_plan(const FxPlan *plan, double seconds)
{
    int status = 0;
    for (guint i = 0; i < plan->outputs->len; i++) {
        const FxOutput *output = fx_plan_output(plan, i);
        if (output->outcome == FX_DIFFERENT)
            status = FX_ERROR_DIFFERS;
        if (!report.quiet || output->outcome == FX_DIFFERENT)
            report_output(output, seconds);
    }
    for (guint i = 0; i < plan->notes->len; i++)
        fx_report_line("note: %s", (char *)plan->notes->pdata[i]);
    if (report.verbose && plan->renderer)
        fx_report_line("renderer: %s\nset-up %.3f s, drawing %.3f s", plan->renderer,
                       plan->setup_seconds, plan->drawing_seconds);
    return status;
}

void fx_print_text(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *printable = fx_printable(text);
    (void)fputs(printable, stdout);
}
