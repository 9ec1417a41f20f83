#include "base/fence.h"

#include "base/file.h"

#include <pthread.h>

static struct {
    pthread_mutex_t lock;
    char *folder; // or NULL if there is no fence
    GHashTable *admitted;
} fence = {.lock = PTHREAD_MUTEX_INITIALIZER};

void fx_fence_raise(const char *folder)
{
    pthread_mutex_lock(&fence.lock);
    g_assert(!fence.folder);
    fence.folder = fx_path_resolve(folder);
    fence.admitted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    pthread_mutex_unlock(&fence.lock);
}

void fx_fence_admit(const char *referrer, const char *path)
{
    pthread_mutex_lock(&fence.lock);
    if (fence.folder && (!referrer || g_hash_table_contains(fence.admitted, referrer)))
        g_hash_table_add(fence.admitted, g_strdup(path));
    pthread_mutex_unlock(&fence.lock);
}

bool fx_fence_check(const char *path, GError **error)
{
    pthread_mutex_lock(&fence.lock);
    bool is_inside = !fence.folder || g_hash_table_contains(fence.admitted, path) ||
                     fx_path_is_under(path, fence.folder);
    pthread_mutex_unlock(&fence.lock);
    return is_inside ||
           fx_refuse(error, "'%s' is outside the deck's folder; put it beside or beneath the deck",
                     path);
}
