#include "output/sink.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct FxSink {
    char *path;      // as the user gave it; NULL for a scratch file
    char *target;    // the plain file to replace, with links followed; NULL for a stream
    char *temporary; // NULL for a direct stream, and after the commit
    int fd;
    int64_t position, size;
};

// Recursive, since a thread that crashes while it holds the lock takes it again to clean up.
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static GHashTable *temporaries; // the paths of those that exist

static bool fail(const char *path, GError **error)
{
    const char *cause = g_strerror(errno);
    if (!path)
        return fx_fail(error, "cannot write a temporary file in %s: %s", g_get_tmp_dir(), cause);
    if (g_str_equal(path, "-"))
        return fx_fail(error, "cannot write to standard output: %s", cause);
    return fx_fail(error, "cannot write '%s': %s", path, cause);
}

bool fx_path_is_stream(const char *path)
{
    struct stat status;
    return g_str_equal(path, "-") || g_str_equal(path, "/dev/stdout") ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool fx_path_is_terminal(const char *path)
{
    if (g_str_equal(path, "-"))
        return isatty(STDOUT_FILENO);
    // Only under /dev: opening and closing a FIFO would end it for its reader.
    g_autofree char *real = fx_path_resolve(path);
    bool is_device = g_str_has_prefix(real, "/dev/") && fx_path_is_stream(real);
    int fd = is_device ? open(real, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC) : -1;
    bool terminal = fd >= 0 && isatty(fd);
    if (fd >= 0)
        close(fd);
    return terminal;
}

bool fx_sink_check(const char *path, GError **error)
{
    if (fx_path_is_stream(path))
        return g_str_equal(path, "-") || access(path, W_OK) == 0 || fail(path, error);
    if (g_file_test(path, G_FILE_TEST_IS_DIR) || g_str_has_suffix(path, "/")) {
        errno = EISDIR;
        return fail(path, error);
    }
    if (access(path, W_OK) != 0 && errno != ENOENT)
        return fail(path, error);
    g_autofree char *target = fx_path_resolve(path);
    g_autofree char *folder = g_path_get_dirname(target);
    return access(folder, W_OK | X_OK) == 0 || fail(path, error);
}

static int open_stream(const char *path)
{
    if (g_str_equal(path, "-") || g_str_equal(path, "/dev/stdout"))
        return dup(STDOUT_FILENO);
    return open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
}

static int open_temporary(FxSink *sink)
{
    g_autofree char *folder =
        sink->target ? g_path_get_dirname(sink->target) : g_strdup(g_get_tmp_dir());
    g_autofree char *temporary = g_build_filename(folder, ".fxrender-XXXXXX", NULL);
    pthread_mutex_lock(&lock);
    int fd = g_mkstemp_full(temporary, O_RDWR | O_CLOEXEC, sink->target ? 0666 : 0600);
    if (fd >= 0) {
        if (!temporaries)
            temporaries = g_hash_table_new(NULL, NULL);
        sink->temporary = g_steal_pointer(&temporary);
        g_hash_table_add(temporaries, sink->temporary);
    }
    pthread_mutex_unlock(&lock);

    struct stat old;
    if (fd >= 0 && sink->target && stat(sink->target, &old) == 0)
        fchmod(fd, old.st_mode & 0777);
    return fd;
}

FxSink *fx_sink_open(const char *path, bool direct, GError **error)
{
    g_autoptr(FxSink) sink = g_new0(FxSink, 1);
    sink->path = g_strdup(path);
    bool stream = path && fx_path_is_stream(path);
    if (path && !stream)
        sink->target = fx_path_resolve(path);
    sink->fd = stream && direct ? open_stream(path) : open_temporary(sink);
    if (sink->fd < 0) {
        fail(stream && !direct ? NULL : path, error);
        return NULL;
    }
    return g_steal_pointer(&sink);
}

// Renames the temporary file to `target`, or with NULL removes it.
static bool release_temporary(FxSink *sink, const char *target)
{
    pthread_mutex_lock(&lock);
    bool released = target ? rename(sink->temporary, target) == 0 : (unlink(sink->temporary), true);
    if (released) {
        g_hash_table_remove(temporaries, sink->temporary);
        g_clear_pointer(&sink->temporary, g_free);
    }
    pthread_mutex_unlock(&lock);
    return released;
}

void fx_sink_destroy(FxSink *sink)
{
    if (!sink)
        return;
    fx_sink_close(sink, NULL);
    if (sink->temporary)
        release_temporary(sink, NULL);
    g_free(sink->path);
    g_free(sink->target);
    g_free(sink);
}

static bool write_all(int fd, const char *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = TEMP_FAILURE_RETRY(write(fd, data + done, size - done));
        if (written < 0)
            return false;
        done += written;
    }
    return true;
}

bool fx_sink_write(FxSink *sink, const void *data, size_t size, GError **error)
{
    sink->position += (int64_t)size;
    sink->size = MAX(sink->size, sink->position);
    return write_all(sink->fd, data, size) ||
           fail(sink->target || !sink->temporary ? sink->path : NULL, error);
}

bool fx_sink_overwrite(FxSink *sink, int64_t offset, const void *data, size_t size, GError **error)
{
    int fd = open(sink->temporary, O_WRONLY | O_CLOEXEC);
    bool written = fd >= 0 && pwrite(fd, data, size, offset) == (ssize_t)size;
    if (fd >= 0 && close(fd) != 0)
        written = false;
    return written || fail(sink->target ? sink->path : NULL, error);
}

int64_t fx_sink_seek(FxSink *sink, int64_t offset, int whence)
{
    sink->position = lseek(sink->fd, offset, whence);
    return sink->position;
}

int64_t fx_sink_size(const FxSink *sink)
{
    return sink->size;
}

const char *fx_sink_temporary(const FxSink *sink)
{
    return sink->temporary;
}

bool fx_sink_close(FxSink *sink, GError **error)
{
    int fd = sink->fd;
    sink->fd = -1;
    return fd < 0 || close(fd) == 0 || fail(sink->path, error);
}

static bool copy_to_stream(FxSink *sink, GError **error)
{
    int from = open(sink->temporary, O_RDONLY | O_CLOEXEC);
    if (from < 0)
        return fail(NULL, error);
    release_temporary(sink, NULL);
    sink->fd = open_stream(sink->path);
    char block[1 << 16];
    ssize_t got = -1;
    while (sink->fd >= 0 && (got = read(from, block, sizeof block)) > 0)
        if (!write_all(sink->fd, block, got))
            break;
    bool copied = got == 0 || fail(sink->path, error);
    close(from);
    return copied && fx_sink_close(sink, error);
}

bool fx_sink_commit(FxSink *sink, GError **error)
{
    if (!fx_sink_close(sink, error))
        return false;
    if (sink->target)
        return release_temporary(sink, sink->target) || fail(sink->path, error);
    return !sink->temporary || copy_to_stream(sink, error);
}

bool fx_sinks_commit(GPtrArray *sinks, GError **error)
{
    for (guint i = 0; i < sinks->len; i++)
        if (!fx_sink_commit(sinks->pdata[i], error))
            return false;
    g_ptr_array_set_size(sinks, 0);
    return true;
}

static void remove_file(gpointer path, gpointer value G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
    unlink(path);
}

void fx_sink_abandon_all(void)
{
    pthread_mutex_lock(&lock);
    if (temporaries)
        g_hash_table_foreach(temporaries, remove_file, NULL);
}
