// What a job's files are stamped with, so that a later run can tell whether they are up to date.
#pragma once

#include "output/stamp.h"
#include "scene/job.h"

// No path goes into a subject: a file counts by its contents.
FxRecipe fx_recipe_of_job(const FxJob *job);

// The recipe of one format's file.
FxRecipe fx_recipe_for_format(FxRecipe of_job, const char *format);
