#include "deck/archive.h"

#include "base/file.h"
#include "base/limits.h"
#include "deck/zip_io.h"
#include "output/stamp.h"

#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum {
    STAMP_FIELD = 0x7866, // "fx": an extra field of the first entry, where no CRC covers it
    DOS_EPOCH = 0x21,     // 1 January 1980, as Office dates its entries
    BLOCK = 1 << 16,
};

struct FxArchive {
    char *name;
    FxZipIo io;
    zip_t *zip;
    GHashTable *indices; // of the entries, plus 1, by key
    GPtrArray *kept;     // GBytes that entries are to be written from
    bool put_failed;
    pthread_mutex_t lock;
};

char *fx_archive_key(const char *name)
{
    g_autofree char *plain = g_uri_unescape_string(name, NULL);
    return g_ascii_strdown(plain ? plain : name, -1);
}

static int find(const FxArchive *archive, const char *name)
{
    g_autofree char *key = fx_archive_key(name);
    return GPOINTER_TO_INT(g_hash_table_lookup(archive->indices, key)) - 1;
}

bool fx_archive_has(const FxArchive *archive, const char *name)
{
    return find(archive, name) >= 0;
}

bool fx_archive_refuse_damaged(const FxArchive *archive, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fx_refuse(error,
                     "'%s' is damaged (%s); get a whole copy, or let PowerPoint repair it and "
                     "save it again as .pptx",
                     archive->name, cause);
}

static bool refuse_kind(const FxArchive *archive, const char *kind, const char *advice,
                        GError **error)
{
    return fx_refuse(error, "'%s' is %s; %s", archive->name, kind, advice);
}

static bool refuse_keynote(const FxArchive *archive, GError **error)
{
    return refuse_kind(archive, "a Keynote deck", "export it from Keynote as PowerPoint (.pptx)",
                       error);
}

bool fx_archive_refuse_foreign(const FxArchive *archive, GError **error)
{
    if (fx_word_in(fx_path_extension(archive->name), "key") ||
        fx_archive_has(archive, "Index/Document.iwa"))
        return refuse_keynote(archive, error);
    if (fx_word_in(fx_path_extension(archive->name), "odp otp fodp") ||
        fx_archive_has(archive, "content.xml"))
        return refuse_kind(archive, "an OpenDocument file", "save it from Impress as .pptx", error);
    return refuse_kind(archive, "not a PowerPoint deck", "save or export the slides as .pptx",
                       error);
}

// An old deck and an encrypted new one are both compound files, whose directory is in UTF-16.
static bool refuse_other_file(const FxArchive *archive, const char *fault, GError **error)
{
    static const char encrypted[] = "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k";
    char magic[4] = "";
    if (pread(archive->io.fd, magic, sizeof magic, 0) < 2 || memcmp(magic, "PK", 2) == 0)
        return fx_archive_refuse_damaged(archive, error, "%s", fault);
    if (memcmp(magic, "\xD0\xCF\x11\xE0", sizeof magic) != 0)
        return fx_archive_refuse_foreign(archive, error);
    if (fx_file_find(archive->name, encrypted, sizeof encrypted - 1) >= 0)
        return refuse_kind(archive, "encrypted", "save a .pptx without the password", error);
    return refuse_kind(archive, "an old .ppt, or is encrypted",
                       "save it from PowerPoint as .pptx, with no password", error);
}

static bool check_sizes(const FxArchive *archive, double unpacked, double xml, GError **error)
{
    double allowed = MAX(FX_MAX_DECK_XML_BYTES, FX_MAX_DECK_GROWTH * (double)archive->io.size);
    if (xml <= FX_MAX_DECK_XML_BYTES && unpacked <= MIN(allowed, FX_MAX_DECK_GIB * 0x1p30))
        return true;
    return fx_refuse(error,
                     "'%s' unpacks to more than the limit: %d MiB of XML, and in all %d GiB or %d "
                     "times its size",
                     archive->name, FX_MAX_DECK_XML_BYTES >> 20, FX_MAX_DECK_GIB,
                     FX_MAX_DECK_GROWTH);
}

// No entry is read past the size that the directory gives, so the limits hold even if it lies.
static bool index_entries(FxArchive *archive, GError **error)
{
    int64_t count = zip_get_num_entries(archive->zip, 0);
    if (count > FX_MAX_DECK_ENTRIES)
        return fx_refuse(error, "'%s' is past the limit of %d entries", archive->name,
                         FX_MAX_DECK_ENTRIES);
    double unpacked = 0, xml = 0;
    for (int i = 0; i < count; i++) {
        zip_stat_t entry;
        if (zip_stat_index(archive->zip, i, 0, &entry) != 0)
            return fx_archive_refuse_damaged(archive, error, "%s", zip_strerror(archive->zip));
        if (entry.encryption_method != ZIP_EM_NONE)
            return refuse_kind(archive, "encrypted", "save a .pptx without the password", error);
        if (!g_hash_table_insert(archive->indices, fx_archive_key(entry.name),
                                 GINT_TO_POINTER(i + 1)))
            return fx_archive_refuse_damaged(archive, error, "it holds %s twice", entry.name);
        unpacked += (double)entry.size;
        xml += fx_word_in(fx_path_extension(entry.name), "xml rels") ? (double)entry.size : 0;
    }
    return check_sizes(archive, unpacked, xml, error);
}

static FxArchive *create(const char *name)
{
    FxArchive *archive = g_new(FxArchive, 1);
    *archive = (FxArchive){.name = g_strdup(name),
                           .io = {.fd = -1},
                           .indices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .kept = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
                           .lock = PTHREAD_MUTEX_INITIALIZER};
    return archive;
}

FxArchive *fx_archive_create(const char *name)
{
    FxArchive *archive = create(name);
    archive->zip = zip_open_from_source(fx_zip_io_source(&archive->io), ZIP_TRUNCATE, NULL);
    return archive;
}

static bool read_directory(FxArchive *archive, GError **error)
{
    if (archive->io.size == 0)
        return fx_archive_refuse_damaged(archive, error, "it is empty");
    zip_error_t fault = {0};
    zip_source_t *source = fx_zip_io_source(&archive->io);
    archive->zip = zip_open_from_source(source, 0, &fault);
    if (!archive->zip) {
        zip_source_free(source);
        refuse_other_file(archive, zip_error_strerror(&fault), error);
    }
    zip_error_fini(&fault);
    return archive->zip && index_entries(archive, error);
}

FxArchive *fx_archive_open(const char *path, GError **error)
{
    g_autoptr(FxArchive) archive = create(path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) { // as Keynote may save one
        fx_archive_refuse_foreign(archive, error);
        return NULL;
    }
    archive->io.fd = fx_file_open(path, &archive->io.size, error);
    return archive->io.fd >= 0 && read_directory(archive, error) ? g_steal_pointer(&archive) : NULL;
}

FxArchive *fx_archive_open_output(const char *path)
{
    g_autoptr(FxArchive) archive = create(path);
    archive->io.size = fx_path_is_stream(path) ? 0 : fx_file_size(path);
    archive->io.fd = archive->io.size > 0 ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    return archive->io.fd >= 0 && read_directory(archive, NULL) ? g_steal_pointer(&archive) : NULL;
}

void fx_archive_destroy(FxArchive *archive)
{
    if (!archive)
        return;
    if (archive->zip)
        zip_discard(archive->zip);
    if (archive->io.fd >= 0)
        close(archive->io.fd);
    g_clear_error(&archive->io.write_error);
    g_hash_table_unref(archive->indices);
    g_ptr_array_unref(archive->kept);
    g_free(archive->name);
    g_free(archive);
}

GStrv fx_archive_list(const FxArchive *archive)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (int i = 0; i < zip_get_num_entries(archive->zip, 0); i++)
        if (zip_get_name(archive->zip, i, 0))
            g_strv_builder_add(names, zip_get_name(archive->zip, i, 0));
    return g_strv_builder_end(names);
}

typedef bool (*TakeFn)(void *taker, const void *block, size_t size, GError **error);

static bool unpack_locked(FxArchive *archive, const char *name, uint64_t most, TakeFn take,
                          void *taker, GError **error)
{
    int index = find(archive, name);
    zip_stat_t entry;
    if (index < 0 || zip_stat_index(archive->zip, index, 0, &entry) != 0)
        return fx_archive_refuse_damaged(archive, error, "%s is missing", name);
    zip_file_t *file = zip_fopen_index(archive->zip, index, 0);
    if (!file)
        return fx_archive_refuse_damaged(archive, error, "%s: %s", name,
                                         zip_strerror(archive->zip));

    char block[BLOCK];
    bool going = true;
    for (uint64_t done = 0; going && done < most;) {
        int64_t got = zip_fread(file, block, MIN(sizeof block, most - done));
        if (got == 0)
            break;
        done += got;
        if (got < 0 || done > entry.size)
            going = fx_archive_refuse_damaged(archive, error, "%s: %s", name,
                                              got < 0 ? zip_file_strerror(file) : "wrong size");
        else
            going = take(taker, block, got, error);
    }
    zip_fclose(file);
    return going;
}

static bool unpack(FxArchive *archive, const char *name, uint64_t most, TakeFn take, void *taker,
                   GError **error)
{
    pthread_mutex_lock(&archive->lock);
    bool unpacked = unpack_locked(archive, name, most, take, taker, error);
    pthread_mutex_unlock(&archive->lock);
    return unpacked;
}

static bool append(void *bytes, const void *block, size_t size, GError **error G_GNUC_UNUSED)
{
    return g_byte_array_append(bytes, block, size);
}

GBytes *fx_archive_read(FxArchive *archive, const char *name, size_t most, GError **error)
{
    g_autoptr(GByteArray) bytes = g_byte_array_sized_new(1);
    if (!unpack(archive, name, most, append, bytes, error))
        return NULL;
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}

static bool pour(void *sink, const void *block, size_t size, GError **error)
{
    return fx_sink_write(sink, block, size, error);
}

FxSink *fx_archive_extract(FxArchive *archive, const char *name, GError **error)
{
    g_autoptr(FxSink) sink = fx_sink_open(NULL, false, error);
    if (!sink || !unpack(archive, name, UINT64_MAX, pour, sink, error) ||
        !fx_sink_close(sink, error))
        return NULL;
    return g_steal_pointer(&sink);
}

static void put(FxArchive *archive, const char *name, zip_source_t *source, int method)
{
    int index = find(archive, name);
    if (source && index < 0)
        index = (int)zip_file_add(archive->zip, name, source, 0);
    else if (!source || zip_file_replace(archive->zip, index, source, 0) != 0)
        index = -1;
    if (index < 0) {
        zip_source_free(source);
        archive->put_failed = true;
        return;
    }
    g_hash_table_insert(archive->indices, fx_archive_key(name), GINT_TO_POINTER(index + 1));
    zip_set_file_compression(archive->zip, index, method, 0);
    zip_file_set_dostime(archive->zip, index, 0, DOS_EPOCH, 0);
    zip_file_set_external_attributes(archive->zip, index, 0, ZIP_OPSYS_DOS, 0);
}

void fx_archive_put_bytes(FxArchive *archive, const char *name, GBytes *bytes)
{
    g_ptr_array_add(archive->kept, g_bytes_ref(bytes));
    put(archive, name,
        zip_source_buffer(archive->zip, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0),
        ZIP_CM_DEFLATE);
}

void fx_archive_put_file(FxArchive *archive, const char *name, const char *path)
{
    put(archive, name, zip_source_file(archive->zip, path, 0, 0), ZIP_CM_STORE);
}

void fx_archive_remove(FxArchive *archive, const char *name)
{
    g_autofree char *key = fx_archive_key(name);
    if (fx_archive_has(archive, name))
        zip_delete(archive->zip, find(archive, name));
    g_hash_table_remove(archive->indices, key);
}

// It comes before the stamps of the loops inside, and so is the one that is found.
static bool set_stamp(zip_t *zip, const char *stamp)
{
    int first = 0;
    while (first < zip_get_num_entries(zip, 0) && !zip_get_name(zip, first, 0))
        first++;
    // Counting reads the entry's own fields, which libzip would otherwise add later.
    int old = zip_file_extra_fields_count_by_id(zip, first, STAMP_FIELD, ZIP_FL_LOCAL);
    return zip_file_extra_field_set(zip, first, STAMP_FIELD, old > 0 ? 0 : ZIP_EXTRA_FIELD_NEW,
                                    (const zip_uint8_t *)stamp, strlen(stamp), ZIP_FL_LOCAL) == 0;
}

bool fx_archive_write(FxArchive *archive, FxSink *sink, const char *stamp, GError **error)
{
    archive->io.sink = sink;
    if (!archive->put_failed && set_stamp(archive->zip, stamp) && zip_close(archive->zip) == 0) {
        archive->zip = NULL;
        return fx_stamp_seal(sink, error);
    }
    if (archive->io.write_error) {
        g_propagate_error(error, g_steal_pointer(&archive->io.write_error));
        return false;
    }
    if (archive->io.fd >= 0 && !archive->put_failed)
        return fx_archive_refuse_damaged(archive, error, "%s", zip_strerror(archive->zip));
    return fx_fail(error, "cannot pack '%s': %s", archive->name, zip_strerror(archive->zip));
}
