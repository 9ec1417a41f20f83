// The fonts that are used when none is asked for.
#pragma once

#define FX_DEFAULT_FONT "Inter"
#define FX_DIGITS_WEIGHT "semibold" // of the numbers that effects show
