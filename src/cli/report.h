// All that goes to standard error: errors, progress and the summary. Any thread may call these.
#pragma once

#include "base/json.h"
#include "pipeline/plan.h"

void fx_report_configure(bool quiet, bool verbose);

// Returns the exit status that the error stands for.
int fx_report_error(const GError *error);

void fx_report_progress(int done, int total);

// Erases any bar that a child process has left on the terminal.
void fx_report_abandon_progress(void);

// A line for each output. Returns FX_ERROR_DIFFERS if a manifest differs, else 0.
int fx_report_plan(const FxPlan *plan, double seconds);

// A line about a file that has been made.
void fx_report_file(const char *path, const char *format, ...) G_GNUC_PRINTF(2, 3);

void fx_report_line(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Prints on standard output, and takes `json`.
void fx_json_print(json_t *json);

const char *fx_outcome_name(FxOutcome outcome);

// The text with no control characters but newlines, so that a file cannot drive the terminal.
char *fx_printable(const char *text);

// Prints on standard output, with the text made printable.
void fx_print_text(const char *format, ...) G_GNUC_PRINTF(1, 2);
