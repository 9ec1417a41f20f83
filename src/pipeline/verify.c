// The kind of output that is a manifest. One that exists is compared with, and so are the files
// that were made with it. Only --update rewrites any of them.
#include "base/file.h"
#include "manifest/compare.h"
#include "manifest/heading.h"
#include "pipeline/changes.h"
#include "pipeline/pass.h"

typedef enum {
    CURRENT,
    STALE,
    EDITED,
    FOREIGN,
    ABSENT
} State; // a file has the worst of its parts'

// A file that the stored manifest names.
typedef struct {
    FxOutput *output; // as this job would make it
    uint64_t stored_subject;
    State state;      // against either the stored manifest or this job
    bool as_stored;   // it is the very file that the manifest was made with
    bool as_this_job; // it is what this job would make
} Companion;

static void clear_companion(gpointer companion)
{
    fx_output_destroy(((Companion *)companion)->output);
}

static void inspect(Companion *companion)
{
    const FxOutput *output = companion->output;
    g_auto(GStrv) files = fx_output_files(output);
    bool is_there = false;
    companion->as_stored = companion->as_this_job = true;
    for (GStrv file = files; *file; file++) {
        FxRecipe recipe = {0};
        FxProvenance provenance = fx_stamp_read(*file, &recipe);
        if (provenance == FX_FILE_ABSENT)
            continue;
        is_there = true;
        if (output->format->unstamped) {
            companion->as_this_job = companion->stored_subject == output->recipe.subject;
            continue;
        }
        bool as_stored = recipe.subject == companion->stored_subject;
        bool as_this_job = recipe.subject == output->recipe.subject;
        companion->as_stored &= as_stored;
        companion->as_this_job &= as_this_job;
        if (provenance != FX_FILE_OURS)
            companion->state = provenance == FX_FILE_EDITED ? EDITED : FOREIGN;
        else if (!as_stored && !as_this_job)
            companion->state = MAX(companion->state, STALE);
    }
    if (!is_there)
        *companion = (Companion){.output = companion->output, .state = ABSENT};
}

static FxOutput *find_output(const FxPlan *plan, const char *path)
{
    for (guint i = 0; i < plan->outputs->len; i++)
        if (fx_paths_match(fx_plan_output(plan, i)->path, path))
            return fx_plan_output(plan, i);
    return NULL;
}

static bool is_listed(const FxOutput *output)
{
    return output->format->kind != &fx_kind_manifest && !output->is_part &&
           !fx_path_is_stream(output->path);
}

// Returns the files that the stored manifest names, as they are before this run replaces any.
static GArray *find_companions(const FxPlan *plan, const FxOutput *manifest)
{
    GArray *companions = g_array_new(FALSE, FALSE, sizeof(Companion));
    g_array_set_clear_func(companions, clear_companion);
    g_autoptr(GArray) named = manifest->compared ? fx_heading_outputs(manifest->path) : NULL;
    for (guint i = 0; named && i < named->len; i++) {
        const FxListedOutput *listed = &g_array_index(named, FxListedOutput, i);
        const FxFormat *format = fx_format_choose(NULL, listed->path, NULL);
        if (!format || format->kind == &fx_kind_manifest || fx_path_is_stream(listed->path))
            continue;
        Companion companion = {.output =
                                   fx_output_create(plan->job, format, listed->path, plan->recipe),
                               .stored_subject = listed->subject};
        inspect(&companion);
        g_array_append_val(companions, companion);
    }
    return companions;
}

// Whether the manifest still answers for a file that this run does not name. If the run names
// others, the job may have moved on, and that path may be another job's by now.
static bool is_inherited(const FxPlan *plan, const Companion *companion)
{
    if (find_output(plan, companion->output->path))
        return false;
    for (guint i = 0; i < plan->asked_count; i++)
        if (is_listed(fx_plan_output(plan, i)))
            return companion->as_stored;
    return true;
}

static bool plan_manifest(FxPlan *plan, FxOutput *output, GError **error)
{
    const FxJob *job = plan->job;
    fx_output_set_pass(output, job, job->pass.size, job->pass.frames, job->pass.frames);
    if (!plan->options.device) // so that a laptop and CI agree
        plan->options.device = "software";
    if (fx_path_is_stream(output->path) || !g_file_test(output->path, G_FILE_TEST_IS_REGULAR))
        return true;
    bool may_replace =
        plan->options.update && (plan->options.force || fx_file_size(output->path) == 0);
    g_autoptr(FxManifest) stored = fx_manifest_open(output->path, may_replace ? NULL : error);
    output->compared = stored != NULL;
    if (!plan->options.update)
        output->clip.path = NULL;
    return stored || may_replace;
}

static void begin_manifest(FxPlan *plan, FxOutput *output)
{
    g_autoptr(GArray) listed = g_array_new(FALSE, FALSE, sizeof(FxListedOutput));
    g_autoptr(GArray) companions = find_companions(plan, output);
    for (guint i = 0; i < companions->len + plan->outputs->len; i++) {
        const Companion *old =
            i < companions->len ? &g_array_index(companions, Companion, i) : NULL;
        const FxOutput *each = old ? old->output : fx_plan_output(plan, i - companions->len);
        FxListedOutput entry = {.path = each->path, .subject = each->recipe.subject};
        if (old ? is_inherited(plan, old) : is_listed(each))
            g_array_append_val(listed, entry);
    }
    g_free(output->clip.text);
    output->clip.text = fx_heading_create(plan->job, output->path, listed, plan->renderer);
}

static bool save_frames(FxPlan *plan, FxContext *context, FxOutput *output,
                        const FxComparison *found, const GArray *companions, GError **error)
{
    g_autoptr(GPtrArray) old_files = g_ptr_array_new();
    for (guint i = 0; i < companions->len; i++) {
        const Companion *companion = &g_array_index(companions, Companion, i);
        const FxFormat *format = companion->output->format;
        if (companion->as_stored && format->kind != &fx_kind_sheet && !format->is_package)
            g_ptr_array_add(old_files, companion->output->path);
    }
    for (int i = 0; i < found->frame_count; i++)
        if (!fx_changes_save(plan, context, output, found->frames[i], old_files, error))
            return false;
    return true;
}

static bool write_again(FxPlan *plan, FxContext *context, FxOutput *output, GError **error)
{
    const FxKind *kind = output->format->kind;
    output->outcome = FX_WRITTEN;
    bool written = kind->write ? kind->write(plan, context, output, error)
                               : fx_pass_run(plan, context, &output, 1, error);
    if (!written)
        return false;
    return !kind->finish || kind->finish(plan, context, output, error);
}

// A manifest may come from a stranger, so it reaches afar only for a file that is provably its own.
static bool may_remake(const FxOutput *manifest, const Companion *companion)
{
    if (companion->state != CURRENT && companion->state != STALE)
        return false;
    const FxOutput *output = companion->output;
    g_autofree char *folder = g_path_get_dirname(manifest->path);
    return (companion->as_stored && !output->format->unstamped) ||
           fx_path_is_under(output->path, folder) || fx_path_is_under(output->path, ".");
}

static void note_companion(const FxPlan *plan, FxOutput *manifest, const Companion *companion)
{
    const char *path = companion->output->path;
    if (companion->state == STALE)
        fx_notes_add(manifest->clip.notes,
                     "%s is stale: it was made from something else than this manifest; %s", path,
                     plan->options.update ? "render it again" : "--update makes it again");
    else
        fx_notes_add(manifest->clip.notes, "%s %s; delete it, or render it again with --force",
                     path,
                     companion->state == EDITED ? "has been changed since fxrender made it"
                                                : "is not a file that fxrender made");
    manifest->outcome = FX_DIFFERENT;
}

static bool check_companion(FxPlan *plan, FxContext *context, FxOutput *manifest,
                            Companion *companion, bool frames_differ, GError **error)
{
    if (companion->state == ABSENT || !is_inherited(plan, companion))
        return true;
    bool is_outdated = frames_differ || !companion->as_this_job;
    if (plan->options.update && is_outdated && may_remake(manifest, companion)) {
        FxOutput *output = g_steal_pointer(&companion->output);
        g_ptr_array_add(plan->outputs, output);
        return output->format->kind->plan(plan, output, error) &&
               write_again(plan, context, output, error);
    }
    if (companion->state != CURRENT)
        note_companion(plan, manifest, companion);
    return true;
}

static bool finish_manifest(FxPlan *plan, FxContext *context, FxOutput *output, GError **error)
{
    if (!output->compared)
        return true;
    FxComparison found;
    if (!fx_compare(output->path, fx_sink_temporary(output->sinks->pdata[0]), plan->options.exact,
                    &found, output->clip.notes, error))
        return false;
    g_autoptr(GArray) companions = find_companions(plan, output);
    if (plan->options.save_frames && !save_frames(plan, context, output, &found, companions, error))
        return false;

    static const FxOutcome outcomes[] = {[FX_VERDICT_IDENTICAL] = FX_IDENTICAL,
                                         [FX_VERDICT_EQUIVALENT] = FX_EQUIVALENT,
                                         [FX_VERDICT_DIFFERENT] = FX_DIFFERENT};
    bool differs = found.verdict == FX_VERDICT_DIFFERENT;
    bool rewrite = plan->options.update && (differs || found.request_changed);
    output->outcome = rewrite ? FX_UPDATED : outcomes[found.verdict];
    if (!rewrite)
        g_ptr_array_set_size(output->sinks, 0);

    for (guint i = 0; i < companions->len; i++)
        if (!check_companion(plan, context, output, &g_array_index(companions, Companion, i),
                             differs, error))
            return false;
    // A stamp cannot know of a change in the renderer.
    for (guint i = 0; rewrite && differs && i < plan->outputs->len; i++)
        if (fx_plan_output(plan, i)->outcome == FX_UP_TO_DATE &&
            !fx_plan_output(plan, i)->is_part &&
            !write_again(plan, context, fx_plan_output(plan, i), error))
            return false;
    return true;
}

const FxKind fx_kind_manifest = {
    .plan = plan_manifest, .begin = begin_manifest, .finish = finish_manifest, .options = NULL};
