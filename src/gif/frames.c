#include "gif/frames.h"

#include "gif/blocks.h"
#include "gif/coder.h"

#include <math.h>

enum {
    FEWEST_COLORS = 63,
    TOLERABLE_OFFSET = 13, // once a block has been dithered again
    SPARE_COLORS = 56,
    UNSEEN_STRAYS = 1200, // one pixel 35 levels beyond a palette's reach, or many just beyond it
};

// A frame that is this many times better with a palette of its own gets one.
static const double worthwhile_gain = 2;

typedef struct {
    FxTolerance tolerance;
    double budget;   // for the mean distance in a frame; 1.95 is 50 dB
    int bound;       // for any block's offset
    int refinements; // of a palette
} Level;

static const Level levels[] = {
    [FX_QUALITY_DRAFT] = {.tolerance = {24, 2000}, .budget = 6, .bound = 12},
    [FX_QUALITY_NORMAL] = {.tolerance = {9, 1200}, .budget = 1.75, .bound = 10, .refinements = 4},
    [FX_QUALITY_BEST] = {.bound = 8, .refinements = 30},
};
static const Level lossiest = {.tolerance = {160, 6000}, .budget = 60, .bound = 15};

// Evenly in ratio, from what the quality asks for to what the greatest loss does.
static double with_loss(const FxGifFrames *frames, double usual, double greatest)
{
    return (usual + 1) * pow((greatest + 1) / (usual + 1), frames->loss) - 1;
}

// For the sum of distances in a frame.
static double frame_budget(const FxGifFrames *frames)
{
    FxSize size = frames->canvas.size;
    return 1 + with_loss(frames, levels[frames->quality].budget, lossiest.budget) * size.width *
                   size.height;
}

static FxTolerance current_tolerance(const FxGifFrames *frames)
{
    FxTolerance usual = levels[frames->quality].tolerance, most = lossiest.tolerance;
    // In an opaque clip's first frame every pixel is new, and most will never be drawn again.
    double share = frames->coded == 0 && !frames->canvas.erased ? 0.1 : frames->leniency;
    return (FxTolerance){
        .smooth = (int)lround(share * with_loss(frames, usual.smooth, most.smooth)),
        .edge = (int)lround(share * share * with_loss(frames, usual.edge, most.edge))};
}

// Steers the tolerance so that the clip keeps within its budget, if the palette lets it.
static void adjust_leniency(FxGifFrames *frames)
{
    double excess = (double)frames->canvas.error / frame_budget(frames) - 1;
    frames->overspent = CLAMP(frames->overspent + excess, -8, 8);
    double pressure = CLAMP(excess + frames->overspent / 8, -1, 1);
    frames->leniency = CLAMP(frames->leniency * exp(-pressure / 3), 0.02, 1);
}

// A transparent clip draws what stands still again in each frame, so any later palette must hold
// those colours as well as new ones. Its palettes leave room for that.
static FxPaletteParams palette_params(const FxGifFrames *frames)
{
    bool erased = frames->canvas.erased;
    int most = FX_PALETTE_COLORS - (erased ? SPARE_COLORS : 0);
    return (FxPaletteParams){.colors = (int)lround(with_loss(frames, most, FEWEST_COLORS)),
                             .carried = erased,
                             .refinements = levels[frames->quality].refinements,
                             .flat_from = frames->candidates[FX_GLOBAL_PALETTE].palette};
}

bool fx_gif_frames_start(FxGifFrames *frames, const FxEvidence *evidence, FxSize size,
                         bool transparent, GError **error)
{
    fx_canvas_init(&frames->canvas, size, transparent);
    frames->leniency = 0.5;
    FxPalette *global = fx_palette_create(evidence, palette_params(frames), error);
    frames->candidates[FX_GLOBAL_PALETTE].palette = global;
    return global != NULL;
}

void fx_gif_frames_clear(FxGifFrames *frames)
{
    fx_canvas_clear(&frames->canvas);
    for (int i = 0; i < FX_CANDIDATES; i++)
        fx_palette_unref(frames->candidates[i].palette);
}

// Whether a new palette is not worth trying: the error is small beside what the frame has anyway,
// or much as it was when one was last tried.
static bool serves(const FxGifFrames *frames, const FxCandidate *candidate, FxMisfit misfit)
{
    if (misfit.strays > UNSEEN_STRAYS)
        return false;
    if (misfit.error <= MAX(frame_budget(frames), (double)frames->canvas.error) / worthwhile_gain)
        return true;
    return misfit.error <= candidate->par * worthwhile_gain &&
           misfit.error >= candidate->par / worthwhile_gain;
}

static FxCandidate *fit_latest(FxGifFrames *frames, FxPaletteParams params, GError **error)
{
    g_auto(FxEvidence) evidence = fx_evidence_create();
    fx_canvas_gather(&frames->canvas, params.lattice, &evidence);
    FxCandidate *latest = &frames->candidates[FX_LATEST_PALETTE];
    fx_palette_unref(latest->palette);
    *latest = (FxCandidate){.palette = fx_palette_create(&evidence, params, error)};
    return latest->palette ? latest : NULL;
}

// Leaves the canvas with its demands on the palette that it returns, and `*part` round them.
static FxPalette *choose_palette(FxGifFrames *frames, const uint32_t *next, FxRect *part,
                                 GError **error)
{
    FxTolerance tolerance = current_tolerance(frames);
    FxMisfit misfits[FX_CANDIDATES] = {0}, fitted;
    FxCandidate *global = &frames->candidates[FX_GLOBAL_PALETTE];
    for (int i = 0; i < FX_CANDIDATES; i++) {
        FxPalette *palette = frames->candidates[i].palette;
        if (!palette || (i > 0 && palette == frames->candidates[i - 1].palette))
            continue;
        *part =
            fx_canvas_demand(&frames->canvas, palette, next, tolerance, UNSEEN_STRAYS, &misfits[i]);
        if (serves(frames, &frames->candidates[i], misfits[i]))
            return palette;
    }

    FxCandidate *latest = fit_latest(frames, palette_params(frames), error);
    if (!latest)
        return NULL;
    *part = fx_canvas_demand(&frames->canvas, latest->palette, next, tolerance, INFINITY, &fitted);
    latest->par = fitted.error;
    FxMisfit usual = misfits[FX_GLOBAL_PALETTE];
    if (usual.strays > UNSEEN_STRAYS || usual.error > worthwhile_gain * fitted.error)
        return latest->palette;
    global->par = usual.error;
    *part = fx_canvas_demand(&frames->canvas, global->palette, next, tolerance, INFINITY, &usual);
    return global->palette;
}

static void code_image(FxGifFrames *frames, FxGifImage *image)
{
    if (frames->coded == 0)
        image->part = fx_rect_whole(frames->canvas.size);
    if (image->part.width == 0)
        image->part = (FxRect){0, 0, 1, 1};
    fx_gif_code(&frames->canvas, image->palette, image->part,
                g_byte_array_set_size(image->data, 0));
}

// A dither can give any mean within its palette's colours. If a block's lies outside them, the
// frame gets a palette with a lattice.
static FxPalette *mend(FxGifFrames *frames, FxPalette *palette, int bound, FxRect *part,
                       GError **error)
{
    if (fx_blocks_mend(&frames->canvas, palette, bound, part) <= MAX(bound, TOLERABLE_OFFSET))
        return palette;
    FxPaletteParams params = palette_params(frames);
    params.lattice = true;
    FxCandidate *latest = fit_latest(frames, params, error);
    if (!latest)
        return NULL;
    fx_blocks_mend(&frames->canvas, latest->palette, bound, part);
    return latest->palette;
}

bool fx_gif_frames_code(FxGifFrames *frames, const uint32_t *next, FxGifImage *image,
                        GError **error)
{
    FxPalette *palette = choose_palette(frames, next, &image->part, error);
    if (!palette)
        return false;
    image->palette = palette;
    code_image(frames, image);

    int bound = (int)lround(with_loss(frames, levels[frames->quality].bound, lossiest.bound));
    if (fx_blocks_measure(&frames->canvas) > bound) {
        image->palette = palette = mend(frames, palette, bound, &image->part, error);
        if (!palette)
            return false;
        code_image(frames, image);
    }
    adjust_leniency(frames);
    if (frames->coded++ == 0) {
        frames->candidates[FX_FIRST_PALETTE].palette = fx_palette_ref(palette);
        fx_canvas_mark_start(&frames->canvas);
    }
    return true;
}

void fx_gif_frames_code_return(FxGifFrames *frames, FxGifImage *image)
{
    image->palette = frames->candidates[FX_FIRST_PALETTE].palette;
    image->part = fx_canvas_demand_start(&frames->canvas, image->palette);
    code_image(frames, image);
}
