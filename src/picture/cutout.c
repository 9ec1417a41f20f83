#include "picture/cutout.h"

#include <stdlib.h>

enum { LEVELS = 256, NOISE = 12 }; // a JPEG's paper is uneven by about this many levels

// The level below which `share` of those counted lie, or 0 if none were.
static int percentile(const int counts[LEVELS], double share)
{
    int total = 0, level = 0;
    for (int i = 0; i < LEVELS; i++)
        total += counts[i];
    for (int below = counts[0]; below < share * total; below += counts[level])
        level++;
    return level;
}

// For a premultiplied pixel, in the channel that differs most.
static int distance(const uint8_t *pixel, FxColor paper)
{
    const uint8_t channels[] = {paper.r, paper.g, paper.b};
    int most = 0;
    for (int i = 0; i < 3; i++)
        most = MAX(most, abs(pixel[i] - channels[i] * pixel[3] / 255));
    return most;
}

FxPaper fx_paper_find(const FxFrame *picture)
{
    FxSize size = picture->size;
    int edges[3][LEVELS] = {0}, distances[LEVELS] = {0};
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x++) {
            const uint8_t *pixel = fx_frame_at(picture, x, y);
            bool at_edge = x == 0 || y == 0 || x == size.width - 1 || y == size.height - 1;
            // An SVG's background may end within its last pixel.
            if (pixel[3] < (at_edge ? 1 : 255 - NOISE))
                return (FxPaper){0};
            for (int channel = 0; at_edge && channel < 3; channel++)
                edges[channel][pixel[channel] * 255 / pixel[3] % LEVELS]++;
        }
    }
    FxColor color = {.r = percentile(edges[0], 0.5),
                     .g = percentile(edges[1], 0.5),
                     .b = percentile(edges[2], 0.5),
                     .a = 255};
    for (size_t i = 0; i < fx_frame_bytes(picture); i += 4) {
        int levels = distance(picture->pixels + i, color);
        distances[levels] += levels > 2 * NOISE;
    }
    // Low enough that the paler of a logo's colours is solid too.
    return (FxPaper){.color = color, .contrast = percentile(distances, 0.3)};
}

void fx_paper_remove(FxPaper paper, FxFrame *frame)
{
    const uint8_t channels[] = {paper.color.r, paper.color.g, paper.color.b};
    for (size_t i = 0; i < fx_frame_bytes(frame); i += 4) {
        uint8_t *pixel = frame->pixels + i;
        int mark = (distance(pixel, paper.color) - NOISE) * 255 / (paper.contrast - 3 * NOISE / 2);
        int alpha = CLAMP(mark, 0, pixel[3]);
        for (int channel = 0; channel < 3; channel++) {
            int level = pixel[channel] - channels[channel] * (pixel[3] - alpha) / 255;
            pixel[channel] = CLAMP(level, 0, alpha);
        }
        pixel[3] = alpha;
    }
}
