#include "cli/monitor.h"

#include "base/file.h"
#include "base/limits.h"

#include <errno.h>
#include <sys/inotify.h>
#include <unistd.h>

enum {
    NAME_EVENTS = IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB,
    WRITE_EVENTS = IN_MODIFY | IN_CLOSE_WRITE,
};

// A subject is a name in a watched folder, or with the name "", a watched file.
struct FxMonitor {
    int fd;
    GHashTable *watches;
    GHashTable *subjects;
    GHashTable *unclosed; // the subjects that have a writer
};

FxMonitor *fx_monitor_create(GError **error)
{
    int fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (fd < 0) {
        fx_fail(error, "cannot watch files: %s", g_strerror(errno));
        return NULL;
    }
    FxMonitor *monitor = g_new(FxMonitor, 1);
    *monitor = (FxMonitor){.fd = fd,
                           .watches = g_hash_table_new(NULL, NULL),
                           .subjects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .unclosed = g_hash_table_new(NULL, NULL)};
    return monitor;
}

void fx_monitor_destroy(FxMonitor *monitor)
{
    if (!monitor)
        return;
    close(monitor->fd);
    g_hash_table_unref(monitor->watches);
    g_hash_table_unref(monitor->subjects);
    g_hash_table_unref(monitor->unclosed);
    g_free(monitor);
}

static char *name_subject(int watch, const char *name)
{
    return g_strdup_printf("%d/%s", watch, name);
}

// What is missing or unreadable is passed over: its own folder tells when that changes.
static bool add_subject(FxMonitor *monitor, const char *path, const char *name, uint32_t events,
                        GError **error)
{
    int watch = inotify_add_watch(monitor->fd, path, events | IN_MASK_ADD);
    if (watch < 0 && (errno == ENOSPC || errno == ENOMEM))
        return fx_fail(error, "cannot watch '%s': raise fs.inotify.max_user_watches", path);
    if (watch < 0)
        return true;
    g_hash_table_add(monitor->watches, GINT_TO_POINTER(watch));
    g_autofree char *subject = name_subject(watch, name);
    if (!g_hash_table_contains(monitor->subjects, subject))
        g_hash_table_add(monitor->subjects, g_steal_pointer(&subject));
    return true;
}

// Watches each name along `path` in its folder. Only the last can be a file that is written.
static bool add_names(FxMonitor *monitor, const char *path, bool ends_in_file, int *links_left,
                      GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    if (g_str_equal(folder, path))
        return true;
    uint32_t events = NAME_EVENTS | IN_ONLYDIR | (ends_in_file ? WRITE_EVENTS : 0);
    if (!add_names(monitor, folder, false, links_left, error) ||
        !add_subject(monitor, folder, name, events, error))
        return false;

    g_autofree char *target = g_file_read_link(path, NULL);
    if (!target || *links_left == 0)
        return true;
    --*links_left;
    g_autofree char *followed = fx_path_beside(path, target);
    return add_names(monitor, followed, ends_in_file, links_left, error);
}

bool fx_monitor_add(FxMonitor *monitor, const char *path, GError **error)
{
    int links_left = FX_MAX_DEPTH;
    if (!add_names(monitor, path, true, &links_left, error))
        return false;
    // Its folder hears nothing if it is written through a hard link or a bind mount.
    return !g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
           add_subject(monitor, path, "", WRITE_EVENTS, error);
}

static gboolean remove_watch(gpointer watch, gpointer value G_GNUC_UNUSED, gpointer monitor)
{
    inotify_rm_watch(fx_monitor_fd(monitor), GPOINTER_TO_INT(watch));
    return TRUE;
}

void fx_monitor_forget_all(FxMonitor *monitor)
{
    g_hash_table_foreach_remove(monitor->watches, remove_watch, monitor);
    g_hash_table_remove_all(monitor->unclosed);
    g_hash_table_remove_all(monitor->subjects);
}

int fx_monitor_fd(const FxMonitor *monitor)
{
    return monitor->fd;
}

static bool take_event(FxMonitor *monitor, const struct inotify_event *event)
{
    if (event->mask & IN_Q_OVERFLOW)
        return true;
    g_autofree char *wanted = name_subject(event->wd, event->len ? event->name : "");
    gpointer subject = g_hash_table_lookup(monitor->subjects, wanted);
    if (!subject)
        return false;
    if (event->mask & IN_MODIFY)
        g_hash_table_add(monitor->unclosed, subject);
    else if (!(event->mask & IN_ATTRIB))
        g_hash_table_remove(monitor->unclosed, subject);
    return true;
}

bool fx_monitor_read(FxMonitor *monitor)
{
    _Alignas(struct inotify_event) char events[1 << 14];
    ssize_t size = read(monitor->fd, events, sizeof events);
    bool concerns = false;
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *event = (const struct inotify_event *)(events + at);
        concerns |= take_event(monitor, event);
        at += (ssize_t)(sizeof *event + event->len);
    }
    return concerns;
}

bool fx_monitor_has_writer(const FxMonitor *monitor)
{
    return g_hash_table_size(monitor->unclosed) > 0;
}
