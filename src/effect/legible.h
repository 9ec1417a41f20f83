// Making a colour stand out from what lies beneath it, which may be of many shades.
#pragma once

#include "base/color.h"

// WCAG's least contrasts, for a mark and for words of any size.
#define FX_INK_CONTRAST 3.0
#define FX_WORDS_CONTRAST 4.5

enum { FX_BENEATH_SHADES = 15 };

typedef struct {
    FxColor color; // the median; it is opaque
    double
        shades[FX_BENEATH_SHADES]; // the luminances that part it into equal shares, darkest first
    bool is_guess; // the frame is transparent here, and nobody has said what it will lie on
} FxBeneath;

FxBeneath fx_beneath_flat(FxColor color);

// There must be at least one colour. The darkest and the lightest sixteenth of them do not count.
FxBeneath fx_beneath_sampled(const FxColor *colors, int count);

// The colour's contrast with the shade that is most like it.
double fx_beneath_contrast(const FxBeneath *beneath, FxColor color);

// The same colour at another lightness. Its hue is turned where it would go muddy, as a dark yellow
// does.
FxColor fx_color_at_lightness(FxColor color, double lightness);

// The colour itself if it has a contrast of `least`. Otherwise its nearest shade that has `aim`, or
// as much of that as leaves it some hue. Where no shade can stand out from all that lies beneath,
// only the median counts.
FxColor fx_legible(FxColor color, const FxBeneath *beneath, double least, double aim);
