#include "pipeline/compare.h"

#include "pipeline/heading.h"

#include <math.h>
#include <string.h>

enum { CAUSES_SHOWN = 4 };

// Another renderer may round samples the other way, out of those that are not flat. Blending can do
// that to many, so if nothing else has changed, many may be.
typedef enum { FORGIVE_NONE, FORGIVE_FEW, FORGIVE_MANY } Forgiveness;

static bool is_rounding(double distance, const FxFingerprint *print, Forgiveness forgiveness)
{
    double share = forgiveness == FORGIVE_MANY ? 0.5 : 0.01;
    return forgiveness != FORGIVE_NONE && distance <= 16 + share * (double)print->detail;
}

static bool same(const FxManifest *a, const FxManifest *b, const char *name)
{
    return g_strcmp0(fx_manifest_find(a, name), fx_manifest_find(b, name)) == 0;
}

static char *join_request(const FxManifest *manifest)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < manifest->heading->len; i++) {
        const FxManifestEntry *entry = &g_array_index(manifest->heading, FxManifestEntry, i);
        if (fx_heading_is_request(entry->name))
            fx_heading_add(text, entry->name, entry->value);
    }
    return g_string_free(text, FALSE);
}

static bool is_value(const char *name)
{
    return g_str_has_prefix(name, "scene ") || g_str_has_prefix(name, "layer ");
}

// Lists what changed between the headings, likeliest cause first. True if a value did.
static bool list_causes(const FxManifest *stored, const FxManifest *fresh, GPtrArray *causes)
{
    bool value_changed = false;
    for (guint i = 0; i < stored->heading->len; i++) {
        const FxManifestEntry *was = &g_array_index(stored->heading, FxManifestEntry, i);
        const char *now = fx_manifest_find(fresh, was->name);
        if (fx_heading_is_request(was->name) || g_strcmp0(now, was->value) == 0)
            continue;
        if (is_value(was->name) || !strchr(was->name, ' ')) {
            value_changed |= is_value(was->name) && now;
            fx_notes_add(causes, "%s was %s, and is now %s", was->name, was->value,
                         now ? now : "gone");
        } else {
            fx_notes_add(causes, "the %s %s", was->name, now ? "has changed" : "is no longer used");
        }
    }
    return value_changed;
}

static void note_causes(const GPtrArray *causes, GPtrArray *notes)
{
    for (guint i = 0; i < MIN(causes->len, CAUSES_SHOWN); i++)
        fx_notes_add(notes, "%s: %s", i ? "or" : "likely cause", (char *)causes->pdata[i]);
    if (causes->len == 0)
        fx_notes_add(notes,
                     "likely cause: a change in this build of fxrender; the scene, its files "
                     "and the renderer are as they were");
}

static bool compare_frames(FxManifest *stored, FxManifest *fresh, Forgiveness forgiveness,
                           FxComparison *result, GPtrArray *notes, GError **error)
{
    int inexact = 0, different = 0;
    double worst = 0;
    for (int i = 0; i < stored->frames; i++) {
        FxFingerprint was, now;
        if (!fx_manifest_next_frame(stored, &was, error) ||
            !fx_manifest_next_frame(fresh, &now, error))
            return false;
        if (g_str_equal(was.hash, now.hash))
            continue;
        inexact++;
        double distance = fx_fingerprint_distance(&was, &now);
        if (is_rounding(distance, &was, forgiveness))
            continue;
        different++;
        worst = MAX(worst, distance);
        if (result->frame_count < FX_FRAMES_SAVED)
            result->frames[result->frame_count++] = i;
    }
    result->outcome = different ? FX_DIFFERENT : inexact ? FX_EQUIVALENT : FX_IDENTICAL;

    FxSize size = {1, 1};
    fx_parse_size(fx_manifest_find(fresh, "scene size"), &size, NULL);
    if (different)
        fx_notes_add(notes,
                     "%d of %d frames differ, first frame %d, by up to about %.2g levels RMS "
                     "(a squared distance of %.0f)",
                     different, stored->frames, result->frames[0],
                     sqrt(worst / (3.0 * size.width * size.height)), worst);
    else if (inexact)
        fx_notes_add(notes,
                     "%d of %d frames differ only by rounding; the manifest is from another "
                     "renderer: %s",
                     inexact, stored->frames, fx_manifest_find(stored, "renderer"));
    return true;
}

bool fx_compare(const char *stored_path, const char *fresh_path, bool exact, FxComparison *result,
                GPtrArray *notes, GError **error)
{
    g_autoptr(FxManifest) stored = fx_manifest_open(stored_path, error);
    g_autoptr(FxManifest) fresh = stored ? fx_manifest_open(fresh_path, error) : NULL;
    if (!fresh)
        return false;
    g_autofree char *asked_then = join_request(stored);
    g_autofree char *asked_now = join_request(fresh);
    *result = (FxComparison){FX_DIFFERENT, .request_changed = !g_str_equal(asked_then, asked_now)};

    // A changed value is never put down to rounding, however little it shows.
    g_autoptr(GPtrArray) causes = g_ptr_array_new_with_free_func(g_free);
    bool value_changed = list_causes(stored, fresh, causes);
    Forgiveness forgiveness = causes->len == 1 ? FORGIVE_MANY : FORGIVE_FEW;
    if (exact || value_changed || same(stored, fresh, "renderer"))
        forgiveness = FORGIVE_NONE;
    if (stored->frames != fresh->frames || !same(stored, fresh, "scene size")) {
        fx_notes_add(notes, "the frame count or size has changed, so all differ from frame 0");
        result->frame_count = 1;
    } else if (!compare_frames(stored, fresh, forgiveness, result, notes, error)) {
        return false;
    }
    if (result->outcome == FX_DIFFERENT)
        note_causes(causes, notes);
    return true;
}
