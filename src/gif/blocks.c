#include "gif/blocks.h"

#include <stdlib.h>

enum {
    HALF = FX_BLOCK / 2,
    LEAST_LOPSIDED = 15, // the offset of a quarter of a block
    MOST_OFFSET = 15,
    MOST_CARRY = 700, // levels, within what fx_palette_nearest() takes
    FORGIVEN = 4,     // levels a pixel: chasing the last of an error would only add speckles
};

typedef struct {
    int32_t excess[3]; // what is shown less what is wanted, summed for each channel
    int32_t error;     // the sum of distances
    int offset;
    bool lopsided; // its errors cancel, but would not in a block that overlaps it
} Measure;

static inline Measure measure_rows(const uint8_t *shown, const uint8_t *wanted, size_t stride,
                                   int width, int height)
{
    int16_t sums[4 * FX_BLOCK] = {0};
    Measure measure = {0};
    for (int y = 0; y < height; y++, shown += stride, wanted += stride) {
        for (int i = 0; i < 4 * width; i++) {
            int16_t difference = (int16_t)(shown[i] - wanted[i]);
            sums[i] = (int16_t)(sums[i] + difference);
            measure.error += difference * difference;
        }
    }
    if (measure.error == 0)
        return measure;
    int greatest = 0;
    for (int c = 0; c < 3; c++) {
        for (int x = 0; x < FX_BLOCK; x++)
            measure.excess[c] += sums[4 * x + c];
        greatest = MAX(greatest, abs(measure.excess[c]));
    }
    measure.offset = (greatest + width * height - 1) / (width * height);
    return measure;
}

FX_VECTORISED static Measure measure_block(const FxCanvas *canvas, FxRect block)
{
    size_t at = (size_t)block.y * canvas->size.width + block.x;
    const uint8_t *shown = (const uint8_t *)(canvas->shown + at);
    const uint8_t *wanted = (const uint8_t *)(canvas->wanted + at);
    size_t stride = sizeof(uint32_t) * canvas->size.width;
    if (block.width < FX_BLOCK || block.height < FX_BLOCK)
        return measure_rows(shown, wanted, stride, block.width, block.height);
    Measure measure = measure_rows(shown, wanted, stride, FX_BLOCK, FX_BLOCK);
    for (int i = 0; i < 4 && measure.error > HALF * HALF * LEAST_LOPSIDED * LEAST_LOPSIDED; i++) {
        size_t corner = i / 2 * HALF * stride + i % 2 * HALF * sizeof(uint32_t);
        int offset = measure_rows(shown + corner, wanted + corner, stride, HALF, HALF).offset;
        measure.lopsided |= offset > LEAST_LOPSIDED;
    }
    return measure;
}

// Which pixels of a block may be drawn anew, from those whose change would show least.
typedef enum { FREE_NEW, FREE_DUE, FREE_ALL } Freedom;

static bool is_free(const FxCanvas *canvas, size_t at, Freedom freedom)
{
    if (!canvas->wanted[at] || freedom == FREE_ALL)
        return canvas->wanted[at] != 0;
    return canvas->due[at] &&
           (!canvas->demands[at].exact || (freedom == FREE_DUE && !canvas->erased));
}

// Each pixel makes up for the error of those before it, along a winding path.
static void diffuse(FxCanvas *canvas, const FxPalette *palette, FxRect block, Freedom freedom)
{
    size_t path[FX_BLOCK * FX_BLOCK];
    int length = 0;
    int32_t carry[3] = {0};
    for (int y = 0; y < block.height; y++) {
        for (int step = 0; step < block.width; step++) {
            int x = y % 2 ? block.width - 1 - step : step;
            size_t at = (size_t)(block.y + y) * canvas->size.width + block.x + x;
            if (is_free(canvas, at, freedom))
                path[length++] = at;
            else
                for (int c = 0; c < 3; c++)
                    carry[c] += fx_color_channel(canvas->wanted[at], c) -
                                fx_color_channel(canvas->shown[at], c);
        }
    }
    for (int i = 0; i < length; i++) {
        int32_t aim[3];
        for (int c = 0; c < 3; c++) {
            carry[c] += fx_color_channel(canvas->wanted[path[i]], c);
            aim[c] = CLAMP(carry[c], -MOST_CARRY, 255 + MOST_CARRY);
        }
        int entry = fx_palette_nearest(palette, aim);
        fx_canvas_demand_entry(canvas, path[i], palette, entry);
        canvas->demands[path[i]].exact = false;
        for (int c = 0; c < 3; c++) {
            carry[c] -= palette->channels[c][entry];
            carry[c] -= CLAMP(carry[c], -FORGIVEN, FORGIVEN);
        }
    }
}

static void settle(FxCanvas *canvas, const FxPalette *palette, FxRect block)
{
    for (int y = block.y; y < block.y + block.height; y++) {
        size_t row = (size_t)y * canvas->size.width + block.x;
        for (size_t at = row; at < row + block.width; at++) {
            if (!canvas->due[at])
                continue;
            FxDemand *demand = &canvas->demands[at];
            bool exact = demand->exact;
            if (demand->may_stay)
                *demand = (FxDemand){.aim = canvas->shown[at] & FX_COLOR_MASK, .may_stay = true};
            else
                fx_canvas_demand_entry(canvas, at, palette,
                                       fx_palette_entry(palette, canvas->shown[at]));
            demand->exact = exact;
        }
    }
}

// What stands still is touched only if the rest of its block cannot put the mean right in any
// colours.
static Measure mend(FxCanvas *canvas, const FxPalette *palette, FxRect block, int bound,
                    FxRect *part)
{
    settle(canvas, palette, block);
    Measure measure = measure_block(canvas, block);
    if (measure.offset <= bound && !measure.lopsided)
        return measure;
    *part = fx_rect_union(*part, block);
    for (Freedom freedom = FREE_NEW; freedom <= FREE_ALL; freedom++) {
        diffuse(canvas, palette, block, freedom);
        measure = measure_block(canvas, block);
        if (measure.offset <= MOST_OFFSET || !palette->has_lattice)
            break;
    }
    return measure;
}

// Mends each block too, if there is a palette.
static int visit_blocks(FxCanvas *canvas, const FxPalette *palette, int bound, FxRect *mended)
{
    int worst = 0, columns = canvas->size.width / FX_BLOCK + 1;
    for (guint i = 0; i < canvas->parts->len; i++) {
        FxRect part = g_array_index(canvas->parts, FxRect, i);
        for (int y = part.y; y < part.y + part.height; y += FX_BLOCK) {
            for (int x = part.x; x < part.x + part.width; x += FX_BLOCK) {
                FxRect block = {x, y, MIN(FX_BLOCK, canvas->size.width - x),
                                MIN(FX_BLOCK, canvas->size.height - y)};
                Measure measure = palette ? mend(canvas, palette, block, bound, mended)
                                          : measure_block(canvas, block);
                int32_t *error = &canvas->block_errors[y / FX_BLOCK * columns + x / FX_BLOCK];
                canvas->error += measure.error - *error;
                *error = measure.error;
                worst =
                    MAX(worst, measure.lopsided && !palette ? LEAST_LOPSIDED + 1 : measure.offset);
            }
        }
    }
    return worst;
}

int fx_blocks_measure(FxCanvas *canvas)
{
    return visit_blocks(canvas, NULL, 0, NULL);
}

int fx_blocks_mend(FxCanvas *canvas, const FxPalette *palette, int bound, FxRect *part)
{
    return visit_blocks(canvas, palette, bound, part);
}
