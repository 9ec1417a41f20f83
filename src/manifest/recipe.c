#include "manifest/recipe.h"

#include "base/digest.h"
#include "base/inputs.h"
#include "scene/describe.h"

#include <string.h>

typedef struct {
    FxDigest *subject, *build;
} Digests;

static void add_text(FxDigest *digest, const char *text)
{
    fx_digest_add(digest, text, strlen(text) + 1);
}

// The subject leaves out the defaults, which a later release may add to.
static void add_fact(void *data, const FxFact *fact)
{
    const Digests *digests = data;
    if (fact->kind == FX_FACT_PRESET) // it counts by the values that it gives
        return;
    add_text(digests->build, fact->value);
    if (!fact->given || fact->kind == FX_FACT_PATH)
        return;
    if (fact->kind != FX_FACT_FILE)
        add_text(digests->subject, fact->name);
    add_text(digests->subject, fact->value);
}

// A batch loads a shader or an image once, so a job may draw what its file no longer holds.
static bool has_outdated_input(const FxJob *job)
{
    for (guint i = 0; i < job->inputs->len; i++) {
        const char *path = job->inputs->pdata[i];
        if (!g_ptr_array_find_with_equal_func(job->presets, path, g_str_equal, NULL) &&
            fx_input_has_changed(path))
            return true;
    }
    return false;
}

FxRecipe fx_recipe_of_job(const FxJob *job)
{
    g_autoptr(FxDigest) subject = fx_digest_create();
    g_autoptr(FxDigest) build = fx_digest_create();
    fx_job_describe(job, NULL, add_fact, &(Digests){.subject = subject, .build = build});
    add_text(build, FX_VERSION);
    if (has_outdated_input(job)) // so that no later run takes the file to be up to date
        add_text(build, "outdated");
    return (FxRecipe){.subject = fx_digest_value(subject), .build = fx_digest_value(build)};
}

FxRecipe fx_recipe_for_format(FxRecipe of_job, const char *format)
{
    uint64_t salt = fx_digest_of_text(format);
    return (FxRecipe){.subject = of_job.subject ^ salt, .build = of_job.build ^ salt};
}
