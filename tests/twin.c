// usage: twin PRESET...
// Draws a preset's loop as users get it, and again backwards with every pixel drawn afresh. Prints
// each frame in which the two differ, or whose damage leaves out a change.
#include "render/renderer.h"
#include "scene/resolve.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>

static uint64_t hash_of(const FxFrame *frame)
{
    return XXH3_64bits(frame->pixels, fx_frame_bytes(frame));
}

static void apply_damage(const FxFrame *frame, FxFrame *shown)
{
    const FxRegion *damage = &frame->damage;
    FX_EACH_RECT (rect, damage)
        for (int y = rect->y; y < rect->y + rect->height; y++)
            memcpy(fx_frame_at(shown, rect->x, y), fx_frame_at(frame, rect->x, y),
                   (size_t)4 * rect->width);
}

// Fills in the hash of each frame as someone would see it who was given only the damage.
static bool draw_all(FxContext *context, const FxJob *job, bool plain, uint64_t *hashes,
                     GError **error)
{
    FxRendererParams params = {.job = job,
                               .pass = job->pass,
                               .is_loop = true,
                               .redraws_all = plain,
                               .always_surveys = true,
                               .notes = job->notes};
    g_autoptr(FxRenderer) renderer = fx_renderer_create(context, &params, error);
    g_autoptr(FxFrame) shown = fx_frame_create(job->pass.size);
    for (int i = 0; renderer && i < job->pass.frames; i++) {
        int index = plain ? job->pass.frames - 1 - i : i;
        const FxFrame *frame = fx_renderer_draw(renderer, index, i == 0, error);
        if (!frame)
            return false;
        apply_damage(frame, shown);
        hashes[index] = hash_of(plain ? frame : shown);
    }
    return renderer != NULL;
}

static bool compare(FxContext *context, const char *preset, GError **error)
{
    g_autoptr(FxRequest) request = fx_request_create();
    request->source = (FxSetting){.value = preset};
    g_autoptr(FxAssets) assets = fx_assets_create();
    g_autoptr(FxJob) job = fx_job_resolve(request, assets, error);
    if (!job)
        return false;
    g_autofree uint64_t *fast = g_new0(uint64_t, job->pass.frames);
    g_autofree uint64_t *plain = g_new0(uint64_t, job->pass.frames);
    if (!draw_all(context, job, false, fast, error) || !draw_all(context, job, true, plain, error))
        return false;
    for (int i = 0; i < job->pass.frames; i++)
        if (fast[i] != plain[i])
            printf("%s: frame %d differs\n", preset, i);
    printf("%d frames\n", job->pass.frames);
    return true;
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(FxContext) context = argc > 1 ? fx_context_create("software", &error) : NULL;
    int done = 1;
    while (context && done < argc && compare(context, argv[done], &error))
        done++;
    if (context && done == argc)
        return 0;
    (void)fprintf(stderr, "%s\n", error ? error->message : "usage: twin PRESET...");
    return 1;
}
