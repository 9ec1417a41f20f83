#include "gl/seam.h"

#include <stdlib.h>
#include <string.h>

enum {
    SKETCH_SIDE = 160, // the pixels drawn along the longer side, for a first look
    ROUNDING = 1,      // levels
    MOST_DITHER = 4,   // levels
    NOISY_PIXELS = 8,  // in a tile
    NEARBY_DRAWS = 9,
};

// In frames. A shift of up to `unseen` is no jump, which is enough for a shader with pi as 3.14.
// What changes within an `instant` is noise, and not motion.
static const double unseen = 0.25, instant = 1.0 / 256;

// The ends of a loop are compared a little way in, because at round times hard edges lie exactly on
// pixels, and rounding flips them. Further in, a motion that comes back reversed has drawn apart.
static const double just_in = 0.27, further_in = 2.27;

// The least and the most that each sample was in some frames.
typedef struct {
    FxFrame *least, *most;
} Range;

// What one end of the loop looks like.
typedef struct {
    Range exact;  // for an instant
    Range nearby; // at any shift that would go unseen
} End;

static void clear_end(End *end)
{
    fx_frame_destroy(end->exact.least);
    fx_frame_destroy(end->exact.most);
    fx_frame_destroy(end->nearby.least);
    fx_frame_destroy(end->nearby.most);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(End, clear_end)

int fx_seam_sketch_stride(FxSize size)
{
    return (MAX(size.width, size.height) + SKETCH_SIDE - 1) / SKETCH_SIDE;
}

static void take_in(Range *range, const FxFrame *frame)
{
    size_t size = fx_frame_bytes(frame);
    if (!range->least) {
        range->least = fx_frame_create(frame->size);
        range->most = fx_frame_create(frame->size);
        memset(range->least->pixels, 255, size);
    }
    uint8_t *least = range->least->pixels, *most = range->most->pixels;
    const uint8_t *samples = frame->pixels;
    for (size_t i = 0; i < size; i++) {
        least[i] = MIN(least[i], samples[i]);
        most[i] = MAX(most[i], samples[i]);
    }
}

// How far apart a range's ends are in a tile, in levels.
typedef struct {
    int mean, most;
    int pixels; // in which that is more than rounding
} Spread;

static Spread measure_spread(Range range, FxRect tile)
{
    Spread spread = {0};
    int sum = 0;
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        for (int x = tile.x; x < tile.x + tile.width; x++) {
            const uint8_t *least = fx_frame_at(range.least, x, y),
                          *most = fx_frame_at(range.most, x, y);
            int widest = 0;
            for (int channel = 0; channel < 4; channel++)
                widest = MAX(widest, most[channel] - least[channel]);
            sum += widest;
            spread.most = MAX(spread.most, widest);
            spread.pixels += widest > ROUNDING;
        }
    }
    spread.mean = sum / (tile.width * tile.height);
    return spread;
}

// Noise changes many of a tile's pixels in an instant, as no edge does. Dither may be too weak, or
// hashed too coarsely, to show so soon.
static int measure_noise(const End *end, FxRect tile)
{
    Spread instant_spread = measure_spread(end->exact, tile);
    if (instant_spread.pixels >= NOISY_PIXELS)
        return instant_spread.most;
    return MIN(measure_spread(end->nearby, tile).mean, MOST_DITHER);
}

// Allows for what the draws missed: noise, a peak between two of them, and motion that counts whole
// frames, which only the step to the `next` frame shows.
static void widen_tile(End *end, const FxFrame *next, FxRect tile)
{
    int noise = measure_noise(end, tile);
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        uint8_t *least = fx_frame_at(end->nearby.least, tile.x, y);
        uint8_t *most = fx_frame_at(end->nearby.most, tile.x, y);
        const uint8_t *now = fx_frame_at(end->exact.least, tile.x, y);
        const uint8_t *then = fx_frame_at(next, tile.x, y);
        for (int i = 0; i < 4 * tile.width; i++) {
            int margin = noise + (most[i] - least[i]) / 4;
            int step = (int)(unseen * abs(then[i] - now[i]));
            least[i] = MAX(MIN(least[i] - margin, now[i] - step), 0);
            most[i] = MIN(MAX(most[i] + margin, now[i] + step), 255);
        }
    }
}

static int count_tiles(FxSize size)
{
    return ((size.width + FX_TILE - 1) / FX_TILE) * ((size.height + FX_TILE - 1) / FX_TILE);
}

static FxRect tile_at(FxSize size, int index)
{
    int across = (size.width + FX_TILE - 1) / FX_TILE;
    int x = index % across * FX_TILE, y = index / across * FX_TILE;
    return (FxRect){.x = x,
                    .y = y,
                    .width = MIN(FX_TILE, size.width - x),
                    .height = MIN(FX_TILE, size.height - y)};
}

static bool study(const FxSeamSource *source, double position, int stride, End *end, GError **error)
{
    // These positions lie within one whole frame, so feedback never has to go back.
    for (int i = 0; i <= NEARBY_DRAWS; i++) {
        double shift = i < NEARBY_DRAWS ? unseen * (2.0 * i / (NEARBY_DRAWS - 1) - 1) : instant;
        g_autoptr(FxFrame) frame = source->draw(source->subject, position + shift, stride, error);
        if (!frame)
            return false;
        take_in(&end->nearby, frame);
        if (shift >= 0 && shift <= instant)
            take_in(&end->exact, frame);
    }
    g_autoptr(FxFrame) next = source->draw(source->subject, position + 1, stride, error);
    if (!next)
        return false;
    for (int i = 0; i < count_tiles(next->size); i++)
        widen_tile(end, next, tile_at(next->size, i));
    return true;
}

static bool overlap(Range a, Range b)
{
    for (size_t i = 0; i < fx_frame_bytes(a.least); i++)
        if (a.least->pixels[i] > b.most->pixels[i] + ROUNDING ||
            b.least->pixels[i] > a.most->pixels[i] + ROUNDING)
            return false;
    return true;
}

// The most by which two frames' mean colours differ in a tile.
static int compare_means(const FxFrame *a, const FxFrame *b, FxRect tile)
{
    int sums[4] = {0}, most = 0;
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        const uint8_t *row_a = fx_frame_at(a, tile.x, y), *row_b = fx_frame_at(b, tile.x, y);
        for (int i = 0; i < 4 * tile.width; i++)
            sums[i % 4] += row_a[i] - row_b[i];
    }
    for (int channel = 0; channel < 4; channel++)
        most = MAX(most, abs(sums[channel]));
    return most / (tile.width * tile.height);
}

// The eye averages noise away, and sees a jump in the mean that no one pixel can show.
static bool drifts_under_noise(const End *late, const End *early)
{
    FxSize size = late->exact.least->size;
    for (int i = 0; i < count_tiles(size); i++) {
        FxRect tile = tile_at(size, i);
        Spread noise = measure_spread(early->exact, tile);
        if (noise.pixels >= NOISY_PIXELS &&
            compare_means(late->exact.least, early->exact.least, tile) > ROUNDING + noise.mean)
            return true;
    }
    return false;
}

// One comparison of the two ends. The later is drawn first, since feedback has already got there.
typedef struct {
    double late, early;
    int stride;
} Comparison;

static bool are_alike(const FxSeamSource *source, Comparison at, bool *alike, GError **error)
{
    g_autoptr(FxFrame) late = source->draw(source->subject, at.late, at.stride, error);
    if (!late)
        return false;
    g_autoptr(FxFrame) early = source->draw(source->subject, at.early, at.stride, error);
    if (!early)
        return false;
    *alike = overlap((Range){late, late}, (Range){early, early});
    return true;
}

// Each end must show only what the other shows at about that time. Asking that both ways round
// catches a thing so fast that it covers a pixel for less than the shift.
static bool are_near(const FxSeamSource *source, Comparison at, bool *near, GError **error)
{
    g_auto(End) late = {0};
    g_auto(End) early = {0};
    if (!study(source, at.late, at.stride, &late, error) ||
        !study(source, at.early, at.stride, &early, error))
        return false;
    *near = overlap(late.exact, early.nearby) && overlap(early.exact, late.nearby) &&
            !drifts_under_noise(&late, &early);
    return true;
}

static bool compare(const FxSeamSource *source, Comparison at, bool *matches, GError **error)
{
    // Two frames settle it for most that close, but a second look would replay all the feedback.
    *matches = false;
    if (!source->has_feedback && !are_alike(source, at, matches, error))
        return false;
    if (*matches)
        return true;
    return are_near(source, at, matches, error);
}

// The sketch turns most away for next to nothing. Only every pixel can show that one passes.
bool fx_seam_closes(const FxSeamSource *source, double period, bool *closes, GError **error)
{
    const Comparison comparisons[] = {
        {.late = period + further_in, .early = further_in, .stride = source->sketch_stride},
        {.late = period + just_in, .early = just_in, .stride = 1},
        {.late = period + further_in, .early = further_in, .stride = 1},
    };
    size_t count = source->sketch_stride == 1 || source->has_feedback ? 2 : 3;
    *closes = true;
    for (size_t i = 0; i < count && *closes; i++)
        if (!compare(source, comparisons[i], closes, error))
            return false;
    return true;
}

static double distance(const FxFrame *a, const FxFrame *b)
{
    int64_t sum = 0;
    for (size_t i = 0; i < fx_frame_bytes(a); i++)
        sum += abs(a->pixels[i] - b->pixels[i]);
    return (double)sum;
}

bool fx_seam_leads_in(const FxSeamSource *source, double position, bool *smooth, GError **error)
{
    int stride = source->sketch_stride;
    g_autoptr(FxFrame) before = source->draw(source->subject, position - 1, stride, error);
    if (!before)
        return false;
    g_autoptr(FxFrame) now = source->draw(source->subject, position, stride, error);
    if (!now)
        return false;
    g_autoptr(FxFrame) after = source->draw(source->subject, position + 1, stride, error);
    if (!after)
        return false;
    double rounding = 3.0 * ROUNDING * now->size.width * now->size.height;
    *smooth = distance(before, now) <= 2 * distance(after, now) + rounding;
    return true;
}
