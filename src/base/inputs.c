#include "base/inputs.h"

#include <glib.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>

static struct {
    pthread_mutex_t lock;
    GHashTable *versions; // FxFileVersion, by path
    FxInputFn observer;
    void *data;
} inputs = {.lock = PTHREAD_MUTEX_INITIALIZER};

static FxFileVersion version_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (FxFileVersion){0};
    return (FxFileVersion){.device = status.st_dev,
                           .inode = status.st_ino,
                           .size = status.st_size,
                           .changed_seconds = status.st_ctim.tv_sec,
                           .changed_nanoseconds = status.st_ctim.tv_nsec};
}

bool fx_file_has_version(const char *path, const FxFileVersion *version)
{
    FxFileVersion now = version_of(path);
    return memcmp(&now, version, sizeof now) == 0;
}

static void lock(void)
{
    pthread_mutex_lock(&inputs.lock);
    if (!inputs.versions)
        inputs.versions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void announce(gpointer path, gpointer version, gpointer unused G_GNUC_UNUSED)
{
    if (inputs.observer)
        inputs.observer(inputs.data, path, version);
}

void fx_inputs_add(const char *path)
{
    lock();
    if (!g_hash_table_contains(inputs.versions, path)) {
        FxFileVersion version = version_of(path);
        g_hash_table_insert(inputs.versions, g_strdup(path), g_memdup2(&version, sizeof version));
        announce((gpointer)path, &version, NULL);
    }
    pthread_mutex_unlock(&inputs.lock);
}

bool fx_input_has_changed(const char *path)
{
    lock();
    const FxFileVersion *first = g_hash_table_lookup(inputs.versions, path);
    pthread_mutex_unlock(&inputs.lock);
    return first && !fx_file_has_version(path, first);
}

void fx_inputs_observe(FxInputFn observer, void *data)
{
    lock();
    inputs.observer = observer;
    inputs.data = data;
    g_hash_table_foreach(inputs.versions, announce, NULL);
    pthread_mutex_unlock(&inputs.lock);
}
