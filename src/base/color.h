// Colour: sRGB, contrast as WCAG measures it, and OKLCH.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint8_t r, g, b, a; // sRGB, straight alpha
} FxColor;

#define FX_RGB(hex) ((FxColor){(hex) >> 16, (hex) >> 8 & 255, (hex)&255, 255})

// Equal steps in it look equal, and a change of one part leaves the look of the others alone.
typedef struct {
    double lightness; // 0 to 1
    double chroma;    // 0 for a grey, and up to about 0.32
    double hue;       // degrees: red is 29, yellow 110, green 142 and blue 264
} FxOklch;

bool fx_colors_match(FxColor a, FxColor b);

// One channel, from 0 to 1.
double fx_srgb_to_linear(double encoded);
double fx_srgb_from_linear(double linear);

// Each of these turns three channels, in place, from one space into the other. Those of sRGB run
// from 0 to 1, and are not clamped.
void fx_srgb_to_oklab(double *channels);
void fx_srgb_from_oklab(double *channels);
void fx_srgb_to_oklch(double *channels);
void fx_srgb_from_oklch(double *channels);
void fx_channels_multiply(const double matrix[3][3], double *channels);

FxOklch fx_color_to_oklch(FxColor color);

// The result is opaque. A colour that sRGB cannot show gives up chroma until it can.
FxColor fx_color_from_oklch(FxOklch color);

// Of red, green and blue in linear light.
extern const double fx_luminance_weights[3];

// From 0 to 1, without the colour's alpha.
double fx_color_luminance(FxColor color);

// Of two luminances, or of two colours without their alphas: from 1 to 21.
double fx_contrast(double a, double b);
double fx_color_contrast(FxColor a, FxColor b);

// Whether white stands out from it more than black does.
bool fx_color_is_dark(FxColor color);

// Mixes them premultiplied, as CSS does, so that the hue of a clear colour counts for nothing.
FxColor fx_color_mix(FxColor from, FxColor to, double mix);

// Lays `top`, with its alpha scaled by `opacity`, on an opaque colour.
FxColor fx_color_over(FxColor top, double opacity, FxColor bottom);
