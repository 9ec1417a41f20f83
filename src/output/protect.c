#include "output/protect.h"

#include "base/file.h"
#include "output/writer.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    char bytes[4096];
    size_t size;
} Head;

static bool has(const Head *head, const char *words)
{
    return memmem(head->bytes, head->size, words, strlen(words)) != NULL;
}

static bool is_still_image(const Head *head)
{
    const char *bytes = head->bytes;
    return (g_str_has_prefix(bytes, "\x89PNG") && !has(head, "acTL")) ||
           (g_str_has_prefix(bytes, "GIF8") && !has(head, "NETSCAPE2.0")) ||
           (g_str_has_prefix(bytes + 8, "WEBP") && !has(head, "ANIM")) ||
           g_str_has_prefix(bytes, "\xFF\xD8\xFF");
}

bool fx_protect_check(const char *path, GError **error)
{
    FILE *file = fx_path_is_stream(path) ? NULL : fopen(path, "rbe");
    if (!file)
        return true;
    Head head = {0};
    head.size = fread(head.bytes, 1, sizeof head.bytes - 1, file);
    (void)fclose(file);
    if (head.size == 0 || has(&head, FX_MAKERS_MARK))
        return true;

    const char *extension = fx_path_extension(path);
    if (is_still_image(&head) || fx_word_in(extension, "png jpg jpeg svg"))
        return fx_refuse(error,
                         "'%s' is a picture that fxrender did not make; to draw over it, "
                         "write --image %s, or to replace it, add --force",
                         path, path);
    if (fx_word_in(extension, "glsl frag fs yaml yml json html htm"))
        return fx_refuse(error,
                         "'%s' is a file that fxrender did not make; a run takes one source "
                         "('fxrender batch' takes many), and --force replaces it",
                         path);
    return true;
}
