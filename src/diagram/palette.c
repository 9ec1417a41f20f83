#include "diagram/palette.h"

enum { HUES = 24, LEAST_CHROMA = 48 };

static int chroma(FxColor color)
{
    return MAX(color.r, MAX(color.g, color.b)) - MIN(color.r, MIN(color.g, color.b));
}

// In degrees from red, by way of yellow.
static double hue(FxColor color)
{
    double angle = atan2(sqrt(3) * (color.g - color.b), 2 * color.r - color.g - color.b);
    return fmod(angle * 180 / G_PI + 360, 360);
}

// The same hue, vivid, and darkened or lightened until it stands out both from the paper and from
// the black or white of the lines.
static FxColor strengthen(FxColor color, FxColor paper)
{
    enum { STEPS = 16 };
    const double floor_level = 24, range = 216, wanted = fx_color_is_dark(paper) ? 7 : 4;
    int least = MIN(color.r, MIN(color.g, color.b));
    double vivid[] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++)
        vivid[i] = floor_level + (vivid[i] - least) * range / chroma(color);
    FxColor best = color;
    double nearest = G_MAXDOUBLE;
    for (int step = -STEPS; step <= STEPS; step++) {
        double towards = step > 0 ? 255 : 0, share = 0.6 * abs(step) / STEPS;
        FxColor tried = {lround(fx_mix(vivid[0], towards, share)),
                         lround(fx_mix(vivid[1], towards, share)),
                         lround(fx_mix(vivid[2], towards, share)), 255};
        double miss = fabs(log(fx_color_contrast(tried, paper) / wanted)) + 0.6 * share;
        best = miss < nearest ? tried : best;
        nearest = fmin(nearest, miss);
    }
    return best;
}

FxColor fx_diagram_accent(const FxDiagram *diagram, FxColor paper)
{
    const double coolest_warning = 80, warmest_other = 320;
    double weights[HUES] = {0};
    FxColor examples[HUES];
    int best = -1;
    FX_EACH_SHAPE (shape, diagram->shapes->all) {
        FxColor color =
            chroma((*shape)->stroke) >= LEAST_CHROMA ? (*shape)->stroke : (*shape)->fill;
        if (chroma(color) < LEAST_CHROMA || hue(color) < coolest_warning ||
            hue(color) > warmest_other)
            continue;
        int bin = (int)(hue(color) * HUES / 360);
        examples[bin] = color;
        weights[bin] += (*shape)->box.width + (*shape)->box.height;
        best = best < 0 || weights[bin] > weights[best] ? bin : best;
    }
    return strengthen(best < 0 ? (FxColor){0x14, 0x78, 0xf0, 255} : examples[best], paper);
}

FxColor fx_pulse_color(FxColor line, FxColor accent, FxColor paper)
{
    return chroma(line) >= LEAST_CHROMA ? strengthen(line, paper) : accent;
}
