#include "output/protect.h"

#include "base/file.h"
#include "output/stamp.h"

bool fx_protect_check(const char *path, GError **error)
{
    const char *extension = fx_path_extension(path);
    if (fx_path_is_stream(path) || fx_word_in(extension, "rgba"))
        return true;
    FxProvenance provenance = fx_stamp_read(path, NULL);
    if (provenance == FX_FILE_ABSENT || provenance == FX_FILE_OURS)
        return true;
    if (provenance == FX_FILE_EDITED)
        return fx_refuse(error,
                         "'%s' has been changed since fxrender made it; to replace it, add --force",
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
