#include "picture/pixel_cache.h"

#include <pthread.h>

enum { MAX_BYTES = 64 << 20 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GQueue entries = G_QUEUE_INIT; // FxCachedPixels, newest first
static size_t total_bytes;

static void clear(gpointer pixels)
{
    fx_frame_destroy(((FxCachedPixels *)pixels)->frame);
}

void fx_cached_pixels_release(FxCachedPixels *pixels)
{
    g_atomic_rc_box_release_full(pixels, clear);
}

static void drop(GList *link)
{
    FxCachedPixels *pixels = link->data;
    total_bytes -= fx_frame_bytes(pixels->frame);
    g_queue_delete_link(&entries, link);
    fx_cached_pixels_release(pixels);
}

FxCachedPixels *fx_pixel_cache_find(const void *owner, int shrink)
{
    FxCachedPixels *found = NULL;
    pthread_mutex_lock(&lock);
    for (GList *link = entries.head; link && !found; link = link->next) {
        FxCachedPixels *pixels = link->data;
        if (pixels->owner == owner && pixels->shrink == shrink)
            found = g_atomic_rc_box_acquire(pixels);
    }
    pthread_mutex_unlock(&lock);
    return found;
}

FxCachedPixels *fx_pixel_cache_add(const void *owner, int shrink, FxFrame *frame)
{
    FxCachedPixels *pixels = g_atomic_rc_box_new(FxCachedPixels);
    *pixels = (FxCachedPixels){.frame = frame, .owner = owner, .shrink = shrink};
    pthread_mutex_lock(&lock);
    total_bytes += fx_frame_bytes(frame);
    while (total_bytes > MAX_BYTES && entries.tail)
        drop(entries.tail);
    g_queue_push_head(&entries, g_atomic_rc_box_acquire(pixels));
    pthread_mutex_unlock(&lock);
    return pixels;
}

void fx_pixel_cache_forget(const void *owner)
{
    pthread_mutex_lock(&lock);
    for (GList *link = entries.head, *next; link; link = next) {
        next = link->next;
        if (((FxCachedPixels *)link->data)->owner == owner)
            drop(link);
    }
    pthread_mutex_unlock(&lock);
}
