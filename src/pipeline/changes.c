#include "pipeline/changes.h"

#include "base/file.h"
#include "output/protect.h"
#include "render/renderer.h"
#include "video/decode.h"

#include <stdlib.h>
#include <string.h>

// A lossy file is compared in the means of small squares, in which its own errors mostly cancel.
enum { LOSSY_SQUARE = 8, LOSSY_NOISE = 6 };

typedef struct {
    int pixels, levels;
    FxRect bounds;
} Change;

static bool save(const FxPlan *plan, const FxFrame *frame, const char *path, GError **error)
{
    g_autoptr(FxOutput) still =
        fx_output_create(plan->job, fx_format_choose("png", path, NULL), path, (FxRecipe){0});
    still->clip.frames = 1;
    return fx_plan_protect(plan, still, error) && fx_path_make_folder(path, error) &&
           fx_output_write_still(still, frame, error) && fx_sinks_commit(still->sinks, error);
}

static int lay_on(const uint8_t *pixel, int channel, FxColor matte)
{
    return (pixel[channel] * pixel[3] + (&matte.r)[channel] * (255 - pixel[3]) + 127) / 255;
}

// How many levels the two frames' mean colours in the square are apart, in the worst channel.
static int compare_square(const FxFrame *was, const FxFrame *now, FxRect square, FxColor matte)
{
    int worst = 0;
    for (int c = 0; c < 3; c++) {
        int sum = 0;
        for (int y = square.y; y < square.y + square.height; y++)
            for (int x = square.x; x < square.x + square.width; x++)
                sum += lay_on(fx_frame_at(now, x, y), c, matte) -
                       lay_on(fx_frame_at(was, x, y), c, matte);
        worst = MAX(worst, abs(sum) / (square.width * square.height));
    }
    return worst;
}

// Draws `now` in dim grey into `map`, with what has changed in magenta.
static Change map_changes(const FxFrame *was, const FxFrame *now, bool lossless, FxColor matte,
                          FxFrame *map)
{
    Change change = {0};
    int side = lossless ? 1 : LOSSY_SQUARE;
    for (int top = 0; top < now->size.height; top += side) {
        for (int left = 0; left < now->size.width; left += side) {
            FxRect square = {left, top, MIN(side, now->size.width - left),
                             MIN(side, now->size.height - top)};
            int levels = compare_square(was, now, square, matte);
            bool changed = levels > (lossless ? 0 : LOSSY_NOISE);
            for (int i = 0; i < square.width * square.height; i++) {
                int x = left + i % square.width, y = top + i / square.width;
                int grey = lay_on(fx_frame_at(now, x, y), 1, matte) / 3;
                FxColor color = {changed ? 255 : grey, grey, changed ? 255 : grey, 255};
                memcpy(fx_frame_at(map, x, y), &color, sizeof color);
            }
            if (!changed)
                continue;
            change.pixels += square.width * square.height;
            change.levels = MAX(change.levels, levels);
            change.bounds = fx_rect_union(change.bounds, square);
        }
    }
    return change;
}

static FxFrame *read_old_frame(const FxJob *job, const char *path, int index, bool *lossless)
{
    g_autofree char *numbered = fx_numbered_path(path, index);
    bool is_numbered = numbered && fx_word_in(fx_path_extension(path), "png");
    *lossless =
        fx_word_in(fx_path_extension(path), "png apng") && !job->delivery.max_dimensions.width;
    return fx_decode_frame(is_numbered ? numbered : path,
                           is_numbered ? 0 : index / av_q2d(job->pass.rate), job->pass.size);
}

static bool save_comparison(const FxPlan *plan, FxOutput *manifest, const char *stem,
                            const FxFrame *was, const FxFrame *now, bool lossless, GError **error)
{
    g_autofree char *was_path = g_strconcat(stem, "-was.png", NULL);
    g_autofree char *map_path = g_strconcat(stem, "-changes.png", NULL);
    g_autoptr(FxFrame) map = fx_frame_create(now->size);
    Change change = map_changes(was, now, lossless, plan->job->delivery.matte, map);
    FxRect box = change.bounds;
    if (change.pixels > 0)
        fx_notes_add(manifest->clip.notes,
                     "  %s%d pixels have changed, by up to %d levels, within the box %d,%d,%d,%d: "
                     "%s, and before, %s",
                     lossless ? "" : "about ", change.pixels, change.levels, box.x, box.y,
                     box.width, box.height, map_path, was_path);
    else
        fx_notes_add(manifest->clip.notes,
                     "  the change is too faint to show against the old file's frame, %s",
                     was_path);
    return save(plan, was, was_path, error) && save(plan, map, map_path, error);
}

bool fx_changes_save(FxPlan *plan, FxContext *context, FxOutput *manifest, int index,
                     const GPtrArray *old_files, GError **error)
{
    const FxJob *job = plan->job;
    FxRendererParams params = {
        .job = job, .pass = job->pass, .is_loop = true, .notes = plan->notes};
    g_autoptr(FxRenderer) renderer = fx_renderer_create(context, &params, error);
    const FxFrame *now = renderer ? fx_renderer_draw(renderer, index, true, error) : NULL;
    if (!now)
        return false;
    g_autofree char *name = g_strdelimit(g_path_get_basename(manifest->path), "%", '_');
    g_autofree char *stem = g_strdup_printf("%s/%s-%04d", plan->options.save_frames, name, index);
    g_autofree char *path = g_strconcat(stem, ".png", NULL);
    fx_notes_add(manifest->clip.notes, "frame %d as it is now: %s", index, path);
    if (!save(plan, now, path, error))
        return false;

    g_autoptr(FxFrame) was = NULL;
    bool lossless = false;
    for (guint i = 0; i < old_files->len && !lossless; i++) {
        bool is_lossless;
        g_autoptr(FxFrame) old = read_old_frame(job, old_files->pdata[i], index, &is_lossless);
        if (old && (!was || is_lossless)) {
            fx_frame_destroy(was);
            was = g_steal_pointer(&old);
            lossless = is_lossless;
        }
    }
    return !was || save_comparison(plan, manifest, stem, was, now, lossless, error);
}
