// Errors travel up as GError, and only src/cli prints them. A code is also the exit status.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define FX_ERROR (fx_error_quark())
GQuark fx_error_quark(void);

typedef enum {
    FX_ERROR_RUN = 1,     // failed while running
    FX_ERROR_INPUT = 2,   // bad usage or input
    FX_ERROR_DIFFERS = 3, // frames differ from their manifest
} FxErrorCode;

static inline bool fx_failed(void)
{
    return false;
}

// Each sets *error and is false, to be used as `return fx_refuse(error, "...")`.
#define fx_fail(error, ...) (g_set_error(error, FX_ERROR, FX_ERROR_RUN, __VA_ARGS__), fx_failed())
#define fx_refuse(error, ...)                                                                      \
    (g_set_error(error, FX_ERROR, FX_ERROR_INPUT, __VA_ARGS__), fx_failed())

// Says where an error that is already set came from: a flag, a path or file:line. Is false.
#define fx_blame(error, origin) (g_prefix_error(error, "%s: ", origin), fx_failed())

// Adds a sentence for the summary to `notes`, which frees its strings, unless it is there already.
void fx_notes_add(GPtrArray *notes, const char *format, ...) G_GNUC_PRINTF(2, 3);
