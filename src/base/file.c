#include "base/file.h"

#include "base/fence.h"
#include "base/inputs.h"
#include "base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static GBytes *refuse_size(const char *name, size_t limit, GError **error)
{
    fx_refuse(error, "'%s' is larger than the limit of %zu MiB", name, limit >> 20);
    return NULL;
}

GBytes *fx_file_read_fd(int fd, const char *name, size_t limit, GError **error)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    guint8 block[1 << 16];
    for (ssize_t got; (got = TEMP_FAILURE_RETRY(read(fd, block, sizeof block))) != 0;) {
        if (got < 0) {
            fx_refuse(error, "cannot read '%s': %s", name, g_strerror(errno));
            return NULL;
        }
        if (bytes->len + (size_t)got > limit)
            return refuse_size(name, limit, error);
        g_byte_array_append(bytes, block, got);
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}

int fx_file_open(const char *path, int64_t *size, GError **error)
{
    if (!fx_fence_check(path, error))
        return -1;
    fx_inputs_add(path);
    // Without O_NONBLOCK, opening a FIFO would wait for a writer.
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (fd >= 0 && fstat(fd, &status) == 0 && S_ISREG(status.st_mode)) {
        *size = status.st_size;
        return fd;
    }
    fx_refuse(error, "cannot read '%s': %s", path,
              fd < 0 ? g_strerror(errno) : "it is not a plain file");
    if (fd >= 0)
        close(fd);
    return -1;
}

GBytes *fx_file_read(const char *path, size_t limit, GError **error)
{
    int64_t size;
    int fd = fx_file_open(path, &size, error);
    if (fd < 0)
        return NULL;
    GBytes *bytes = (size_t)size > limit ? refuse_size(path, limit, error)
                                         : fx_file_read_fd(fd, path, limit, error);
    close(fd);
    return bytes;
}

void fx_text_unify_line_ends(char *text)
{
    const char *from = text + (g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0);
    char *to = text;
    for (; *from; from++)
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    *to = '\0';
}

char *fx_file_read_text(const char *path, size_t limit, GError **error)
{
    g_autoptr(GBytes) bytes = fx_file_read(path, limit, error);
    if (!bytes)
        return NULL;
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size == 0)
        return g_strdup("");
    if (memchr(data, 0, size)) {
        fx_refuse(error, "%s:1: this is not UTF-8 text; if it is UTF-16, save it as UTF-8", path);
        return NULL;
    }

    char *text = g_utf8_make_valid(data, (gssize)size);
    fx_text_unify_line_ends(text);
    return text;
}

char *fx_path_beside(const char *referrer, const char *path)
{
    if (!referrer || g_path_is_absolute(path) || !strchr(referrer, '/'))
        return g_strdup(path);
    g_autofree char *folder = g_path_get_dirname(referrer);
    return g_build_filename(folder, path, NULL);
}

static char *resolve(const char *path, int links_left)
{
    char *real = realpath(path, NULL);
    if (real)
        return real;

    g_autofree char *target = links_left > 0 ? g_file_read_link(path, NULL) : NULL;
    if (target) {
        g_autofree char *followed = fx_path_beside(path, target);
        return resolve(followed, links_left - 1);
    }
    g_autofree char *folder = g_path_get_dirname(path);
    if (strcmp(folder, path) == 0 || strlen(path) > PATH_MAX)
        return g_canonicalize_filename(path, NULL);
    g_autofree char *real_folder = resolve(folder, links_left);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *joined = g_canonicalize_filename(name, real_folder);
    // Going up out of a missing folder can land on a link again.
    bool is_link = links_left > 0 && g_file_test(joined, G_FILE_TEST_IS_SYMLINK);
    return is_link ? resolve(joined, links_left - 1) : g_steal_pointer(&joined);
}

char *fx_path_resolve(const char *path)
{
    return resolve(path, FX_MAX_DEPTH);
}

bool fx_paths_match(const char *a, const char *b)
{
    g_autofree char *real_a = fx_path_resolve(a);
    g_autofree char *real_b = fx_path_resolve(b);
    return g_str_equal(real_a, real_b);
}

const char *fx_path_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot + 1 : "";
}

bool fx_word_in(const char *word, const char *list)
{
    size_t length = strlen(word);
    for (const char *at = list; *at; at += strspn(at, " ")) {
        size_t span = strcspn(at, " ");
        if (span == length && g_ascii_strncasecmp(at, word, length) == 0)
            return true;
        at += span;
    }
    return false;
}

// The folder's links are followed, but a linked file keeps its own name.
static GStrv split_absolute(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *real_folder = fx_path_resolve(folder);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *absolute = g_build_filename(real_folder, name, NULL);
    return g_strsplit(absolute + 1, "/", -1);
}

char *fx_path_relative(const char *referrer, const char *path)
{
    g_auto(GStrv) from = split_absolute(referrer);
    g_auto(GStrv) to = split_absolute(path);
    int shared = 0;
    while (from[shared + 1] && to[shared + 1] && g_str_equal(from[shared], to[shared]))
        shared++;
    GString *relative = g_string_new(NULL);
    for (int i = shared; from[i + 1]; i++)
        g_string_append(relative, "../");
    g_autofree char *rest = g_strjoinv("/", to + shared);
    g_string_append(relative, rest);
    if (!strchr(relative->str, '.'))
        g_string_prepend(relative, "./");
    return g_string_free(relative, FALSE);
}

bool fx_path_is_under(const char *path, const char *folder)
{
    g_autofree char *real = fx_path_resolve(path);
    g_autofree char *real_folder = fx_path_resolve(folder);
    g_autofree char *inside = g_build_filename(real_folder, "/", NULL);
    return g_str_has_prefix(real, inside);
}

bool fx_path_make_folder(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fx_fail(error, "cannot make the folder '%s': %s", folder, g_strerror(errno));
    return true;
}

int64_t fx_file_size(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : 0;
}

int64_t fx_file_find(const char *path, const void *bytes, size_t size)
{
    enum { SEARCHED = 16 << 20 };
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    const char *start = file ? g_mapped_file_get_contents(file) : NULL;
    const char *found =
        start ? memmem(start, MIN(g_mapped_file_get_length(file), SEARCHED), bytes, size) : NULL;
    return found ? found - start : -1;
}
