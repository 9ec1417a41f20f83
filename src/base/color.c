#include "base/color.h"

#include "base/frame.h"

#include <math.h>

const double fx_luminance_weights[3] = {0.2126, 0.7152, 0.0722};

bool fx_colors_match(FxColor a, FxColor b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

double fx_srgb_to_linear(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

double fx_srgb_from_linear(double linear)
{
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

void fx_channels_multiply(const double matrix[3][3], double *channels)
{
    double given[3] = {channels[0], channels[1], channels[2]};
    for (int i = 0; i < 3; i++)
        channels[i] = matrix[i][0] * given[0] + matrix[i][1] * given[1] + matrix[i][2] * given[2];
}

void fx_srgb_to_oklab(double *channels)
{
    static const double to_cones[3][3] = {{0.412221, 0.536333, 0.051446},
                                          {0.211903, 0.680700, 0.107397},
                                          {0.088302, 0.281719, 0.629979}};
    static const double to_lab[3][3] = {{0.210454, 0.793618, -0.004072},
                                        {1.977998, -2.428592, 0.450594},
                                        {0.025904, 0.782772, -0.808676}};
    for (int i = 0; i < 3; i++)
        channels[i] = fx_srgb_to_linear(channels[i]);
    fx_channels_multiply(to_cones, channels);
    for (int i = 0; i < 3; i++)
        channels[i] = cbrt(channels[i]);
    fx_channels_multiply(to_lab, channels);
}

static void oklab_to_linear(double *channels)
{
    static const double to_cones[3][3] = {
        {1, 0.396338, 0.215804}, {1, -0.105561, -0.063854}, {1, -0.089484, -1.291486}};
    static const double to_rgb[3][3] = {{4.076742, -3.307712, 0.230970},
                                        {-1.268438, 2.609757, -0.341319},
                                        {-0.004196, -0.703419, 1.707615}};
    fx_channels_multiply(to_cones, channels);
    for (int i = 0; i < 3; i++)
        channels[i] *= channels[i] * channels[i];
    fx_channels_multiply(to_rgb, channels);
}

void fx_srgb_from_oklab(double *channels)
{
    oklab_to_linear(channels);
    for (int i = 0; i < 3; i++)
        channels[i] = fx_srgb_from_linear(channels[i]);
}

void fx_srgb_to_oklch(double *channels)
{
    fx_srgb_to_oklab(channels);
    double a = channels[1], b = channels[2];
    channels[1] = hypot(a, b);
    channels[2] = fmod(atan2(b, a) * 180 / G_PI + 360, 360);
}

void fx_srgb_from_oklch(double *channels)
{
    double chroma = channels[1], hue = channels[2] * G_PI / 180;
    channels[1] = chroma * cos(hue);
    channels[2] = chroma * sin(hue);
    fx_srgb_from_oklab(channels);
}

FxOklch fx_color_to_oklch(FxColor color)
{
    double channels[] = {color.r / 255.0, color.g / 255.0, color.b / 255.0};
    fx_srgb_to_oklch(channels);
    return (FxOklch){.lightness = channels[0], .chroma = channels[1], .hue = channels[2]};
}

static bool is_in_gamut(double lightness, double a, double b)
{
    const double slack = 1e-4; // for the rounding of the matrices
    double channels[] = {lightness, a, b};
    oklab_to_linear(channels);
    return fmin(channels[0], fmin(channels[1], channels[2])) > -slack &&
           fmax(channels[0], fmax(channels[1], channels[2])) < 1 + slack;
}

static uint8_t to_byte(double channel)
{
    return (uint8_t)lround(CLAMP(channel, 0, 1) * 255);
}

FxColor fx_color_from_oklch(FxOklch color)
{
    double lightness = CLAMP(color.lightness, 0, 1), hue = color.hue * G_PI / 180;
    double a = color.chroma * cos(hue), b = color.chroma * sin(hue);
    double kept = is_in_gamut(lightness, a, b); // the share of the chroma
    for (int halvings = 1; halvings <= 10 && kept < 1; halvings++) {
        double more = kept + ldexp(1, -halvings);
        if (is_in_gamut(lightness, more * a, more * b))
            kept = more;
    }
    double channels[] = {lightness, kept * a, kept * b};
    fx_srgb_from_oklab(channels);
    return (FxColor){
        .r = to_byte(channels[0]), .g = to_byte(channels[1]), .b = to_byte(channels[2]), .a = 255};
}

double fx_color_luminance(FxColor color)
{
    return fx_luminance_weights[0] * fx_srgb_to_linear(color.r / 255.0) +
           fx_luminance_weights[1] * fx_srgb_to_linear(color.g / 255.0) +
           fx_luminance_weights[2] * fx_srgb_to_linear(color.b / 255.0);
}

double fx_contrast(double a, double b)
{
    return (fmax(a, b) + 0.05) / (fmin(a, b) + 0.05);
}

double fx_color_contrast(FxColor a, FxColor b)
{
    return fx_contrast(fx_color_luminance(a), fx_color_luminance(b));
}

bool fx_color_is_dark(FxColor color)
{
    double luminance = fx_color_luminance(color);
    return fx_contrast(luminance, 1) > fx_contrast(luminance, 0);
}

FxColor fx_color_mix(FxColor from, FxColor to, double mix)
{
    double alpha = fx_mix(from.a, to.a, mix), share = alpha > 0 ? mix * to.a / alpha : mix;
    return (FxColor){.r = lround(fx_mix(from.r, to.r, share)),
                     .g = lround(fx_mix(from.g, to.g, share)),
                     .b = lround(fx_mix(from.b, to.b, share)),
                     .a = lround(alpha)};
}

FxColor fx_color_over(FxColor top, double opacity, FxColor bottom)
{
    double share = opacity * top.a / 255;
    top.a = 255;
    return fx_color_mix(bottom, top, share);
}
