#include "base/embedded.h"

#include <stdlib.h>
#include <string.h>

const char *fx_embedded_find(const char *folder, const char *name, const char *extension)
{
    g_autofree char *path = g_strconcat(folder, "/", name, extension, NULL);
    for (const FxEmbedded *file = fx_embedded_files; file->path; file++)
        if (g_ascii_strcasecmp(file->path, path) == 0)
            return file->text;
    return NULL;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv fx_embedded_list(const char *folder, const char *extension)
{
    g_autofree char *prefix = g_strconcat(folder, "/", NULL);
    GPtrArray *names = g_ptr_array_new();
    for (const FxEmbedded *file = fx_embedded_files; file->path; file++) {
        if (!g_str_has_prefix(file->path, prefix) || !g_str_has_suffix(file->path, extension))
            continue;
        const char *name = file->path + strlen(prefix);
        g_ptr_array_add(names, g_strndup(name, strlen(name) - strlen(extension)));
    }
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}
