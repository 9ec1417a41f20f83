#include "effect/legible.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

FxBeneath fx_beneath_flat(FxColor color)
{
    color.a = 255;
    return fx_beneath_sampled(&color, 1);
}

typedef struct {
    FxColor color;
    double luminance;
} Sample;

static int darkest_first(const void *a, const void *b)
{
    double one = ((const Sample *)a)->luminance, other = ((const Sample *)b)->luminance;
    return (one > other) - (one < other);
}

FxBeneath fx_beneath_sampled(const FxColor *colors, int count)
{
    g_autoptr(GArray) sorted = g_array_sized_new(FALSE, FALSE, sizeof(Sample), count);
    for (int i = 0; i < count; i++)
        g_array_append_vals(sorted, &(Sample){colors[i], fx_color_luminance(colors[i])}, 1);
    g_array_sort(sorted, darkest_first);
    FxBeneath beneath = {.color = g_array_index(sorted, Sample, count / 2).color};
    for (int i = 0; i < FX_BENEATH_SHADES; i++)
        beneath.shades[i] =
            g_array_index(sorted, Sample, (i + 1) * count / (FX_BENEATH_SHADES + 1)).luminance;
    return beneath;
}

double fx_beneath_contrast(const FxBeneath *beneath, FxColor color)
{
    double luminance = fx_color_luminance(color), least = G_MAXDOUBLE;
    for (int i = 0; i < FX_BENEATH_SHADES; i++)
        least = fmin(least, fx_contrast(luminance, beneath->shades[i]));
    return least;
}

// Dark yellow is olive and dark cyan is slate, so they turn toward amber and blue as they darken.
static double hue_when_darkened(double hue, double lightness_lost)
{
    const double amber = 55, lime = 118, cyan = 215, blue = 260, whole_turn_at = 0.26;
    double share = CLAMP(lightness_lost / whole_turn_at, 0, 1);
    if (hue > amber && hue < lime)
        return hue + 0.75 * share * (amber - hue);
    return hue > cyan && hue < blue ? hue + share * (blue - hue) : hue;
}

FxColor fx_color_at_lightness(FxColor color, double lightness)
{
    FxOklch was = fx_color_to_oklch(color);
    double change = lightness - was.lightness;
    // More chroma either way keeps it as vivid as it was.
    FxColor shade = fx_color_from_oklch((FxOklch){.lightness = lightness,
                                                  .chroma = was.chroma * (1 + 1.6 * fabs(change)),
                                                  .hue = hue_when_darkened(was.hue, -change)});
    shade.a = color.a;
    return shade;
}

static bool find_shade(FxColor *color, const FxBeneath *beneath, double contrast)
{
    enum { STEPS = 100 };
    double start = fx_color_to_oklch(*color).lightness;
    for (int step = 1; step <= STEPS; step++) {
        for (int way = -1; way <= 1; way += 2) {
            double lightness = start + (double)(way * step) / STEPS;
            if (fabs(lightness - 0.5) > 0.5 + 1.0 / STEPS)
                continue;
            FxColor shade = fx_color_at_lightness(*color, lightness);
            if (fx_beneath_contrast(beneath, shade) >= contrast) {
                *color = shade;
                return true;
            }
        }
    }
    return false;
}

FxColor fx_legible(FxColor color, const FxBeneath *beneath, double least, double aim)
{
    if (fx_beneath_contrast(beneath, color) >= least)
        return color;
    // The last part of the way to black or white would leave it no hue.
    const double most_of_the_way = 0.7, margin = 1.04;
    double utmost = fmax(fx_beneath_contrast(beneath, FX_RGB(0x000000)),
                         fx_beneath_contrast(beneath, FX_RGB(0xffffff)));
    double modest = fmin(least, FX_WORDS_CONTRAST);
    if (find_shade(&color, beneath, fmax(fmin(aim, most_of_the_way * utmost), margin * modest)) ||
        find_shade(&color, beneath, modest))
        return color;
    FxBeneath median = fx_beneath_flat(beneath->color);
    if (fx_beneath_contrast(&median, color) < modest)
        find_shade(&color, &median, modest);
    return color;
}
