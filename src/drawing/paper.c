#include "drawing/paper.h"

#include "drawing/css/color.h"

#include <math.h>

static const FxColor light = {.r = 255, .g = 255, .b = 255, .a = 255};
static const FxColor dark = {.r = 18, .g = 18, .b = 18, .a = 255};

// The median colour of the ring of pixels just inside the edge, if nearly all of it is opaque.
static bool find_own(const FxFrame *sample, FxColor *color)
{
    int counts[3][256] = {0}, ring = 0, opaque = 0;
    int right = sample->size.width - 2, bottom = sample->size.height - 2;
    for (int y = 1; y <= bottom; y++) {
        for (int x = 1; x <= right; x += y == 1 || y == bottom ? 1 : MAX(right - 1, 1)) {
            const uint8_t *pixel = fx_frame_at(sample, x, y);
            ring++;
            opaque += pixel[3] == 255;
            for (int i = 0; i < 3 && pixel[3] == 255; i++)
                counts[i][pixel[i]]++;
        }
    }
    uint8_t median[3] = {0};
    for (int i = 0; i < 3; i++)
        for (int below = counts[i][0]; 2 * below < opaque; below += counts[i][median[i]])
            median[i]++;
    *color = (FxColor){.r = median[0], .g = median[1], .b = median[2], .a = 255};
    return opaque > 0.9 * ring;
}

// Whether the pixel is on a stroke or a letter that has nothing behind it.
static bool is_on_line(const FxFrame *sample, int x, int y)
{
    enum { REACH = 2 };
    if (x < REACH || y < REACH || x + REACH >= sample->size.width ||
        y + REACH >= sample->size.height)
        return false;
    int half = fx_frame_at(sample, x, y)[3] / 2;
    return MAX(fx_frame_at(sample, x - REACH, y)[3], fx_frame_at(sample, x + REACH, y)[3]) < half ||
           MAX(fx_frame_at(sample, x, y - REACH)[3], fx_frame_at(sample, x, y + REACH)[3]) < half;
}

static void weigh_ink(const FxFrame *sample, FxPaperChoice *paper)
{
    enum { FAINTEST = 12 };
    double shades[2][FX_SHADES] = {0}, totals[2] = {0}; // of all the ink, and of the lines
    double linear[256];
    for (int i = 0; i < 256; i++)
        linear[i] = fx_srgb_to_linear(i / 255.0);
    for (int y = 0; y < sample->size.height; y++) {
        for (int x = 0; x < sample->size.width; x++) {
            const uint8_t *pixel = fx_frame_at(sample, x, y);
            if (pixel[3] < FAINTEST)
                continue;
            double luminance = 0;
            for (int i = 0; i < 3; i++)
                luminance += fx_luminance_weights[i] * linear[MIN(pixel[i] * 255 / pixel[3], 255)];
            int shade = (int)lround(sqrt(luminance) * (FX_SHADES - 1));
            for (int kind = 0; kind <= is_on_line(sample, x, y); kind++) {
                shades[kind][shade]++;
                totals[kind]++;
            }
        }
    }
    paper->is_lines = totals[1] > sqrt(totals[0]) / 8;
    for (int i = 0; i < FX_SHADES; i++)
        paper->ink[i] = shades[paper->is_lines][i] / MAX(totals[paper->is_lines], 1);
}

// The share of the ink that has too little contrast with `behind`.
static double find_loss(const FxPaperChoice *paper, FxColor behind)
{
    double lost = 0, ground = fx_color_luminance(behind) + 0.05;
    for (int i = 0; i < FX_SHADES; i++) {
        double ink = pow(i / (FX_SHADES - 1.0), 2) + 0.05;
        if (fmax(ink / ground, ground / ink) < 2.2)
            lost += paper->ink[i];
    }
    return lost;
}

FxPaperChoice fx_paper_choose(const FxFrame *sample)
{
    FxPaperChoice paper = {0};
    paper.has_own = find_own(sample, &paper.color);
    if (paper.has_own)
        return paper;
    weigh_ink(sample, &paper);
    // Most diagrams were made on white, and pale boxes do not say otherwise.
    bool is_pale = paper.is_lines && find_loss(&paper, light) > 2 * find_loss(&paper, dark) + 0.1;
    paper.color = is_pale || find_loss(&paper, light) > 0.98 ? dark : light;
    return paper;
}

bool fx_paper_is_needed(const FxPaperChoice *paper, FxColor behind)
{
    double lost = find_loss(paper, behind);
    return paper->has_own || (lost > (paper->is_lines ? 0.2 : 0.8) &&
                              lost > find_loss(paper, paper->color) / 2 + 0.1);
}
