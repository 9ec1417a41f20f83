#include "manifest/compare.h"

#include "base/file.h"
#include "base/parse.h"
#include "manifest/heading.h"

#include <math.h>
#include <string.h>

enum { CAUSES_SHOWN = 4 };

// Another renderer may round samples the other way, out of those that are not flat. Blending can do
// that to many, so unless a file of the user's has changed too, many may be.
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

// What kinds of line differ between two headings.
typedef struct {
    bool value;    // of the scene or of a layer
    bool delivery; // a value that changes the files whatever the frames are
    bool file;     // a shader, image or font
    bool drawer;   // the renderer, or fxrender itself
} Changes;

static bool is_value(const char *name)
{
    g_autofree char *kind = g_strndup(name, strcspn(name, " "));
    return fx_word_in(kind, "scene layer step delivery");
}

// A preset is not one, since it counts by the values that it gives.
static bool is_users_file(const char *name)
{
    return g_str_has_prefix(name, "file ") && !fx_word_in(fx_path_extension(name), "yaml yml");
}

static void classify(const char *name, Changes *changes)
{
    if (g_str_has_prefix(name, "delivery ") || g_str_equal(name, "scene fps"))
        changes->delivery = true;
    else if (is_value(name))
        changes->value = true;
    else if (g_str_equal(name, "renderer") || g_str_equal(name, "fxrender"))
        changes->drawer = true;
    else if (is_users_file(name) || g_str_has_prefix(name, "font "))
        changes->file = true;
}

// Adds a sentence to `causes` for each line that has changed, likeliest cause first. That is an
// edited file, since any number of values may follow from a table.
static Changes list_changes(const FxManifest *stored, const FxManifest *fresh, GPtrArray *causes)
{
    Changes changes = {0};
    g_autoptr(GPtrArray) lesser = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < stored->heading->len; i++) {
        const FxManifestEntry *was = &g_array_index(stored->heading, FxManifestEntry, i);
        const char *now = fx_manifest_find(fresh, was->name);
        if (fx_heading_is_request(was->name) || g_strcmp0(now, was->value) == 0)
            continue;
        if (now) // a line that is gone may only have been renamed by an upgrade
            classify(was->name, &changes);
        if (is_value(was->name) || !strchr(was->name, ' '))
            fx_notes_add(lesser, "%s was %s, and is now %s", was->name, was->value,
                         now ? now : "gone");
        else
            fx_notes_add(now && is_users_file(was->name) ? causes : lesser, "the %s %s", was->name,
                         now ? "has changed" : "is no longer used");
    }
    g_ptr_array_extend_and_steal(causes, g_steal_pointer(&lesser));
    return changes;
}

// The signatures tell only the sum of the squared differences, so it is put in two ways.
static void note_difference(const FxManifest *fresh, int different, int first, double worst,
                            GPtrArray *notes)
{
    FxSize size = {1, 1};
    fx_parse_size(fx_manifest_find(fresh, "scene size"), &size, NULL);
    double pixels = (double)size.width * size.height, in_channel = MAX(worst / 3, 1);
    int levels = 1;
    while (levels < 128 && in_channel / (levels * levels) > pixels / 100)
        levels *= 2;
    fx_notes_add(
        notes,
        "%d of %d frames differ, first frame %d; the worst by about %.2g levels RMS, as if "
        "%.0f of its %.0f pixels had changed by %d level%s",
        different, fresh->frames, first, sqrt(in_channel / pixels),
        MIN(ceil(in_channel / (levels * levels)), pixels), pixels, levels, levels == 1 ? "" : "s");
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
    if (different) {
        note_difference(fresh, different, result->frames[0], worst, notes);
    } else if (inexact) {
        result->verdict = FX_VERDICT_EQUIVALENT;
        fx_notes_add(notes,
                     "%d of %d frames differ only by rounding; the manifest is from fxrender %s on "
                     "%s",
                     inexact, stored->frames, fx_manifest_find(stored, "fxrender"),
                     fx_manifest_find(stored, "renderer"));
    } else {
        result->verdict = FX_VERDICT_IDENTICAL;
    }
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
    *result = (FxComparison){.verdict = FX_VERDICT_DIFFERENT,
                             .request_changed = !g_str_equal(asked_then, asked_now)};

    // A changed value is never put down to rounding, however little it shows.
    g_autoptr(GPtrArray) causes = g_ptr_array_new_with_free_func(g_free);
    Changes changes = list_changes(stored, fresh, causes);
    Forgiveness forgiveness = changes.file ? FORGIVE_FEW : FORGIVE_MANY;
    if (exact || changes.value || !changes.drawer)
        forgiveness = FORGIVE_NONE;
    if (stored->frames != fresh->frames || !same(stored, fresh, "scene size")) {
        fx_notes_add(notes, "the frame count or size has changed, so all differ from frame 0");
        result->frame_count = 1;
    } else if (!compare_frames(stored, fresh, forgiveness, result, notes, error)) {
        return false;
    }
    if (changes.delivery && result->verdict != FX_VERDICT_DIFFERENT) {
        result->verdict = FX_VERDICT_DIFFERENT;
        fx_notes_add(notes, "the frames are the same, but the files made of them would not be");
    }
    if (result->verdict == FX_VERDICT_DIFFERENT)
        note_causes(causes, notes);
    return true;
}
