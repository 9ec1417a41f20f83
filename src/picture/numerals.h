// A font's figures as GLSL constants, from which shaders/lib/digits.glsl draws numbers.
#pragma once

#include "base/error.h"

typedef struct {
    const char *glsl;            // as shaders/runtime/numerals.glsl describes it
    const char *family;          // the one that serves for the font that was asked for
    const GPtrArray *font_files; // the installed ones that the outlines came from
} FxNumerals;

// `font` and `weight` are as in FxTextParams. The result lasts as long as the process. Any thread
// can call it.
const FxNumerals *fx_numerals_get(const char *font, int weight, GError **error);
