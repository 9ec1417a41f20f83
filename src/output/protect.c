#include "output/protect.h"

#include "base/file.h"
#include "output/stamp.h"

bool fx_protect_check(const char *path, GError **error)
{
    const char *extension = fx_path_extension(path);
    if (fx_path_is_stream(path) || fx_word_in(extension, "rgba"))
        return true;
    FxRecipe recipe;
    FxProvenance provenance = fx_stamp_read(path, &recipe);
    if (provenance == FX_FILE_OURS && recipe.build == FX_BUILD_OF_ADAPTED)
        return fx_refuse(
            error,
            "'%s' holds the slides of a deck that fxrender filled; to replace it, add --force",
            path);
    if (provenance == FX_FILE_ABSENT || provenance == FX_FILE_OURS)
        return true;
    if (provenance == FX_FILE_EDITED)
        return fx_refuse(error,
                         "'%s' has been changed since fxrender made it; to replace it, add --force",
                         path);
    if (fx_word_in(extension, "pptx"))
        return fx_refuse(error,
                         "'%s' is a deck without fxrender's stamp; to put loops in it, use "
                         "'fxrender slides', or to replace it, add --force",
                         path);
    if (fx_word_in(extension, "png gif webp"))
        return fx_refuse(error,
                         "'%s' is a picture without fxrender's stamp; to draw over it, write "
                         "--image %s, or to replace it, add --force",
                         path, path);
    return fx_refuse(error,
                     "'%s' is a file without fxrender's stamp, and every word after the source is "
                     "an output; to replace it, add --force",
                     path);
}

bool fx_protect_check_adapted(const char *path, uint64_t subject, GError **error)
{
    FxRecipe recipe;
    bool is_earlier_result = !fx_path_is_stream(path) &&
                             fx_stamp_read(path, &recipe) == FX_FILE_OURS &&
                             recipe.subject == subject;
    return is_earlier_result || fx_protect_check(path, error);
}
