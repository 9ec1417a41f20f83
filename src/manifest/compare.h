// Compares a stored manifest with one that has just been made.
#pragma once

#include "base/error.h"

enum { FX_FRAMES_SAVED = 3 };

typedef struct {
    enum { FX_VERDICT_IDENTICAL, FX_VERDICT_EQUIVALENT, FX_VERDICT_DIFFERENT } verdict;
    bool request_changed;        // the two were asked for in different words, or with other outputs
    int frames[FX_FRAMES_SAVED]; // the first that differ
    int frame_count;
} FxComparison;

// Sentences about what differs, and why, are added to `notes`.
bool fx_compare(const char *stored_path, const char *fresh_path, bool exact, FxComparison *result,
                GPtrArray *notes, GError **error);
