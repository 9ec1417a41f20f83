// The spellings of values, the same in flags, presets and declarations, in any locale.
// An error quotes the text and shows what would work; the caller adds where it came from.
#pragma once

#include "base/error.h"
#include "base/frame.h"

#include <libavutil/rational.h>

typedef struct {
    double amount;
    bool percent; // else pixels
} FxLength;

bool fx_parse_number(const char *text, double min, double max, double *number, GError **error);
bool fx_parse_whole(const char *text, int min, int max, int *whole, GError **error);
bool fx_parse_switch(const char *text, bool *on, GError **error);
bool fx_parse_choice(const char *text, const char *const *choices, int *index, GError **error);
bool fx_parse_color(const char *text, FxColor *color, GError **error);
bool fx_parse_seconds(const char *text, double *seconds, GError **error); // zero or more
bool fx_parse_rate(const char *text, AVRational *rate, GError **error);
extern const char *const fx_size_names[]; // such as "720p"; ends with NULL
bool fx_parse_size(const char *text, FxSize *size, GError **error);
bool fx_parse_bytes(const char *text, int64_t *bytes, GError **error);

// At most `capacity` lengths, separated by commas, semicolons or spaces.
bool fx_parse_lengths(const char *text, int capacity, FxLength *lengths, int *count,
                      GError **error);

// "#rrggbb", or "#rrggbbaa" if it is not opaque.
char *fx_color_to_text(FxColor color);
