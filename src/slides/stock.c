#include "slides/stock.h"

#include "base/file.h"

#include <pthread.h>
#include <string.h>

// An MP4's stamp follows its index of frames. A picture's is within its first few hundred bytes.
enum { START_OF_VIDEO = 1 << 20, START_OF_PICTURE = 2048 };

typedef struct {
    FxArchive *archive;
    char name[];
} Item;

struct FxStock {
    pthread_mutex_t lock;
    GPtrArray *owned, *unread; // FxArchive
    GHashTable *items;         // by build and extension
};

FxStock *fx_stock_create(void)
{
    FxStock *stock = g_new(FxStock, 1);
    *stock = (FxStock){.lock = PTHREAD_MUTEX_INITIALIZER,
                       .owned = g_ptr_array_new_with_free_func((GDestroyNotify)fx_archive_destroy),
                       .unread = g_ptr_array_new(),
                       .items = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return stock;
}

void fx_stock_destroy(FxStock *stock)
{
    if (!stock)
        return;
    g_hash_table_unref(stock->items);
    g_ptr_array_unref(stock->unread);
    g_ptr_array_unref(stock->owned);
    g_free(stock);
}

void fx_stock_add_archive(FxStock *stock, FxArchive *archive)
{
    g_ptr_array_add(stock->unread, archive);
}

void fx_stock_add_file(FxStock *stock, const char *path)
{
    FxArchive *archive = fx_archive_open_output(path);
    if (!archive)
        return;
    g_ptr_array_add(stock->owned, archive);
    fx_stock_add_archive(stock, archive);
}

// Is 0 for an entry that has no stamp.
static uint64_t read_build(FxArchive *archive, const char *name)
{
    const char *extension = name ? fx_path_extension(name) : "";
    if (!fx_word_in(extension, "mp4 gif png"))
        return 0;
    g_autoptr(GBytes) start = fx_archive_read(
        archive, name, fx_word_in(extension, "mp4") ? START_OF_VIDEO : START_OF_PICTURE, NULL);
    return start ? fx_stamp_find(start).build : 0;
}

static char *create_key(uint64_t build, const char *extension)
{
    g_autofree char *key = g_strdup_printf("%" PRIx64 ".%s", build, extension);
    return g_ascii_strdown(key, -1);
}

static void take_inventory(FxStock *stock, FxArchive *archive)
{
    g_auto(GStrv) names = fx_archive_list(archive);
    for (GStrv name = names; *name; name++) {
        uint64_t build = read_build(archive, *name);
        if (!build)
            continue;
        size_t size = strlen(*name) + 1;
        Item *item = g_malloc(sizeof(Item) + size);
        item->archive = archive;
        memcpy(item->name, *name, size);
        g_hash_table_insert(stock->items, create_key(build, fx_path_extension(*name)), item);
    }
}

static FxSink *extract(FxStock *stock, uint64_t build, const char *extension)
{
    g_autofree char *key = create_key(build, extension);
    pthread_mutex_lock(&stock->lock);
    while (stock->unread->len > 0)
        take_inventory(stock, g_ptr_array_steal_index(stock->unread, 0));
    const Item *item = g_hash_table_lookup(stock->items, key);
    pthread_mutex_unlock(&stock->lock);
    g_autoptr(FxSink) file = item ? fx_archive_extract(item->archive, item->name, NULL) : NULL;
    bool is_whole = file && fx_stamp_read(fx_sink_temporary(file), NULL) == FX_FILE_OURS;
    return is_whole ? g_steal_pointer(&file) : NULL;
}

bool fx_stock_fetch(FxStock *stock, FxMedia *media)
{
    media->poster = extract(stock, media->build, "png");
    media->loop = extract(stock, media->build, media->poster ? "mp4" : "gif");
    if (!media->loop)
        fx_media_clear(media);
    return media->loop != NULL;
}

// A program that drops video leaves the poster, which has the same stamp.
bool fx_stock_is_shown(FxDeckShape shape, uint64_t build)
{
    g_autofree char *name = fx_media_part_of(shape);
    return name && fx_word_in(fx_path_extension(name), "mp4 gif") &&
           read_build(fx_package_archive(shape.page->part->package), name) == build;
}
