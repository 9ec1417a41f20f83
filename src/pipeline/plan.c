#include "pipeline/plan.h"

#include "base/file.h"
#include "manifest/recipe.h"
#include "output/protect.h"
#include "scene/options.h"

bool fx_plan_protect(const FxPlan *plan, const FxOutput *output, GError **error)
{
    g_auto(GStrv) files = fx_output_files(output);
    for (GStrv file = files; *file && !plan->options.force && !output->compared; file++)
        if (!fx_protect_check(*file, error))
            return false;
    return true;
}

static bool is_up_to_date(const FxOutput *output, GStrv files)
{
    for (; *files; files++)
        if (output->format->unstamped || !fx_stamp_is_current(*files, output->recipe))
            return false;
    return true;
}

static bool check_paths(const FxPlan *plan, FxOutput *output, FxClaims *claims, GError **error)
{
    if (!output->format->text && fx_path_is_terminal(output->path))
        return fx_refuse(error,
                         "%s is binary, and the output is a terminal; redirect it, or name "
                         "a file",
                         output->format->name);
    g_auto(GStrv) files = fx_output_files(output);
    for (GStrv file = files; *file; file++)
        if (!fx_claims_write(claims, *file, error))
            return false;
    if (plan->options.keep_current && is_up_to_date(output, files)) {
        output->outcome = FX_UP_TO_DATE;
        for (GStrv file = files; *file; file++)
            output->bytes += fx_file_size(*file);
    }
    if ((output->compared && !plan->options.update) || output->outcome == FX_UP_TO_DATE)
        return true;

    g_autofree char *folder = g_path_get_dirname(output->path);
    bool folder_to_come = (plan->options.make_folders || output->numbered) &&
                          !g_file_test(folder, G_FILE_TEST_EXISTS);
    for (GStrv file = files; *file && !folder_to_come; file++)
        if (!fx_sink_check(*file, error))
            return false;
    g_autofree char *next =
        output->numbered ? fx_numbered_path(output->path, output->clip.frames) : NULL;
    if (next && g_file_test(next, G_FILE_TEST_EXISTS))
        fx_notes_add(output->clip.notes, "%s and any after it are from an earlier run", next);
    return fx_plan_protect(plan, output, error);
}

static bool heeds(const FxJob *job, const FxOutput *output, const char *option)
{
    const char *options = output->format->kind->options;
    if (!options || fx_word_in(option, options))
        return true;
    if (g_str_equal(option, "matte")) // which also tells text what it is to be read against
        return fx_job_is_transparent(job) || output->is_part;
    if (g_str_equal(option, "repeat"))
        return output->numbered;
    return g_str_equal(option, "codec") && output->codec;
}

static void note_idle_options(FxPlan *plan)
{
    const FxJob *job = plan->job;
    for (const FxAsked *asked = job->asked + 1; asked < job->asked + job->asked_count; asked++) {
        const FxOption *option = asked->parameter ? NULL : fx_option_find(asked->key);
        bool idle = option && option->scope == FX_SCOPE_DELIVERY && !option->unrecorded;
        for (guint i = 0; idle && i < plan->outputs->len; i++)
            idle = !heeds(job, fx_plan_output(plan, i), option->name);
        if (idle)
            fx_notes_add(plan->notes, "--%s changes nothing in these outputs", option->name);
    }
}

// A stored manifest answers for the sheet that was made with it.
static bool check_sheet(const FxPlan *plan, GError **error)
{
    if (!plan->job->delivery.sheet)
        return true;
    for (guint i = 0; i < plan->outputs->len; i++) {
        const FxOutput *output = fx_plan_output(plan, i);
        if (output->format->kind == &fx_kind_sheet || output->compared)
            return true;
    }
    return fx_refuse(error, "--sheet writes one PNG, and no output is one; add a name such as "
                            "sheet.png");
}

static FxRecipe find_recipe(const FxJob *job, const GPtrArray *collection)
{
    FxRecipe recipe = fx_recipe_of_job(job);
    for (guint i = 0; collection && i < collection->len; i++)
        recipe = fx_recipe_join(recipe, fx_recipe_of_job(collection->pdata[i]));
    return recipe;
}

FxPlan *fx_plan_create(const FxJob *job, const GPtrArray *collection, const GPtrArray *paths,
                       const FxRunOptions *options, FxClaims *claims, GError **error)
{
    g_autoptr(FxPlan) plan = g_new0(FxPlan, 1);
    *plan = (FxPlan){.job = job,
                     .collection = collection,
                     .options = *options,
                     .recipe = find_recipe(job, collection),
                     .outputs = g_ptr_array_new_with_free_func((GDestroyNotify)fx_output_destroy),
                     .asked_count = paths->len,
                     .notes = g_ptr_array_new_with_free_func(g_free)};
    for (guint i = 0; i < job->notes->len; i++)
        g_ptr_array_add(plan->notes, g_strdup(job->notes->pdata[i]));
    for (guint i = 0; i < job->inputs->len; i++)
        if (!fx_claims_read(claims, job->inputs->pdata[i], error))
            return NULL;

    for (guint i = 0; i < paths->len; i++) {
        const FxFormat *format = fx_format_choose(job->delivery.format, paths->pdata[i], error);
        if (!format)
            return NULL;
        FxOutput *output = fx_output_create(job, format, paths->pdata[i], plan->recipe);
        g_ptr_array_add(plan->outputs, output);
        output->is_part = format->is_package && options->slides;
        if (!output->format->kind->plan(plan, output, error) ||
            (!output->is_part && !check_paths(plan, output, claims, error)))
            return NULL;
    }
    if (!check_sheet(plan, error))
        return NULL;
    if (!plan->options.device)
        plan->options.device = "auto";
    note_idle_options(plan);
    return g_steal_pointer(&plan);
}

void fx_plan_destroy(FxPlan *plan)
{
    if (!plan)
        return;
    g_ptr_array_unref(plan->outputs);
    g_ptr_array_unref(plan->notes);
    g_free(plan->renderer);
    g_free(plan);
}
