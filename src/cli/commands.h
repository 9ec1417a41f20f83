// Each command returns its exit status, or sets `error`, whose code is then the status.
#pragma once

#include "cli/arguments.h"
#include "pipeline/run.h"

int fx_command_render(const FxArguments *arguments, GError **error);
int fx_command_verify(const FxArguments *arguments, GError **error);
int fx_command_batch(const FxArguments *arguments, GError **error);
int fx_command_slides(const FxArguments *arguments, GError **error);
int fx_command_gallery(const FxArguments *arguments, GError **error);
int fx_command_list(const FxArguments *arguments, GError **error);
int fx_command_info(const FxArguments *arguments, GError **error);
int fx_command_devices(const FxArguments *arguments, GError **error);
int fx_command_complete(const FxArguments *arguments, GError **error);

// Runs the command, and again whenever a file that it read changes, until a signal ends the
// process. It returns in a child process after each run, and in this one if a run read no file.
// Call it in place of fx_signals_handle(), before any thread starts.
int fx_watch(FxArguments *arguments, GError **error);

void fx_print_help(bool full);

FxRunOptions fx_run_options(const FxArguments *arguments);

// Plans, runs and reports one job. `collection` is as for a plan.
int fx_render_job(const FxJob *job, const GPtrArray *collection, const GPtrArray *outputs,
                  const FxArguments *arguments, FxWorker *worker, GError **error);

// A failure outranks a difference: it means that not everything was checked.
static inline int fx_worse_status(int a, int b)
{
    return a == 0 || (a == FX_ERROR_DIFFERS && b != 0) ? b : a;
}
