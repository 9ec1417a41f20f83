// Reading manifests, a line at a time so that memory is flat in duration.
#include "manifest/manifest.h"

#include "base/limits.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

enum { LONGEST_LINE = 1 << 16, MAX_HEADING_BYTES = 16 << 20 };

struct FxManifestReader {
    char *path;
    FILE *file;
    XXH3_state_t *checksum; // of the lines before `text`
    int line;
    char text[LONGEST_LINE];
    bool ended;
};

static bool refuse(const FxManifestReader *reader, const char *fault, GError **error)
{
    return fx_refuse(error, "%s:%d: %s", reader->path, reader->line, fault);
}

// Moves to the next line that is not blank. A byte order mark and line ends do not count.
static void advance(FxManifestReader *reader)
{
    if (*reader->text) {
        XXH3_64bits_update(reader->checksum, reader->text, strlen(reader->text));
        XXH3_64bits_update(reader->checksum, "\n", 1);
    }
    for (*reader->text = '\0'; !*reader->text && !reader->ended;) {
        reader->line++;
        reader->ended = !fgets(reader->text, sizeof reader->text, reader->file);
        if (reader->line == 1 && g_str_has_prefix(reader->text, "\xEF\xBB\xBF"))
            memmove(reader->text, reader->text + 3, strlen(reader->text) - 2);
        g_strchomp(reader->text);
    }
}

static bool read_version(FxManifestReader *reader, GError **error)
{
    advance(reader);
    gint64 version;
    if (reader->ended)
        return refuse(reader, "the manifest is empty", error);
    if (!g_str_has_prefix(reader->text, "fxhash ") ||
        !g_ascii_string_to_signed(reader->text + strlen("fxhash "), 10, 1, G_MAXINT, &version,
                                  NULL))
        return refuse(reader, "this is not a manifest, which would start with 'fxhash 2'", error);
    return version <= FX_MANIFEST_VERSION ||
           refuse(reader, "this manifest has a newer version; upgrade fxrender to read it", error);
}

// g_strcompress() complains of a backslash at the very end.
static char *unescape(const char *text, size_t length)
{
    while (length > 0 && text[length - 1] == '\\')
        length--;
    g_autofree char *escaped = g_strndup(text, length);
    return g_strcompress(escaped);
}

// Leaves the reader at the line after the heading, and returns where that line starts.
static long read_heading(FxManifest *manifest)
{
    FxManifestReader *reader = manifest->reader;
    for (;;) {
        long start = ftell(reader->file);
        advance(reader);
        const char *equals = strstr(reader->text, " =");
        if (!equals || start > MAX_HEADING_BYTES)
            return start;
        const char *value = equals + 2 + (equals[2] == ' ');
        FxManifestEntry entry = {unescape(reader->text, equals - reader->text),
                                 unescape(value, strlen(value)), reader->line};
        g_array_append_val(manifest->heading, entry);
    }
}

static bool parse_frame(const FxManifestReader *reader, FxFingerprint *print, GError **error)
{
    const char *space = strchr(reader->text, ' ');
    return (space && fx_fingerprint_parse(space + 1, print)) ||
           refuse(reader, "this frame's line is damaged or cut short", error);
}

static bool check_frames(FxManifest *manifest, GError **error)
{
    FxManifestReader *reader = manifest->reader;
    for (; g_ascii_isdigit(*reader->text) && manifest->frames < FX_MAX_FRAMES; advance(reader)) {
        FxFingerprint print;
        if (g_ascii_strtoll(reader->text, NULL, 10) != manifest->frames++)
            return refuse(reader, "a frame is missing or out of order", error);
        if (!parse_frame(reader, &print, error))
            return false;
    }
    if (reader->ended)
        return refuse(reader, "the manifest is truncated: it has no 'end' line", error);
    if (!g_str_has_prefix(reader->text, "end ") || manifest->frames == 0)
        return refuse(reader, "this line does not belong here", error);

    g_autofree char *end = g_strdup_printf("end %016" PRIx64, XXH3_64bits_digest(reader->checksum));
    if (!g_str_equal(reader->text, end))
        return refuse(reader,
                      "the checksum is wrong, so the manifest was edited; restore it, or "
                      "delete it and render it again",
                      error);
    advance(reader);
    return reader->ended || refuse(reader, "there is text after the 'end' line", error);
}

static void clear_entry(gpointer data)
{
    FxManifestEntry *entry = data;
    g_free(entry->name);
    g_free(entry->value);
}

FxManifest *fx_manifest_open(const char *path, GError **error)
{
    g_autoptr(FxManifest) manifest = g_new0(FxManifest, 1);
    manifest->heading = g_array_new(FALSE, FALSE, sizeof(FxManifestEntry));
    g_array_set_clear_func(manifest->heading, clear_entry);
    FxManifestReader *reader = manifest->reader = g_new0(FxManifestReader, 1);
    reader->path = g_strdup(path);
    reader->checksum = XXH3_createState();
    XXH3_64bits_reset(reader->checksum);
    errno = 0;
    reader->file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!reader->file) {
        fx_refuse(error, "cannot read '%s': %s", path,
                  errno ? g_strerror(errno) : "it is not a plain file");
        return NULL;
    }
    if (!read_version(reader, error))
        return NULL;
    long frames_start = read_heading(manifest);
    int first_frame_line = reader->line;
    if (!check_frames(manifest, error))
        return NULL;
    reader->ended = fseek(reader->file, frames_start, SEEK_SET) != 0;
    reader->line = first_frame_line - 1;
    return g_steal_pointer(&manifest);
}

void fx_manifest_destroy(FxManifest *manifest)
{
    if (!manifest)
        return;
    if (manifest->reader->file)
        (void)fclose(manifest->reader->file);
    XXH3_freeState(manifest->reader->checksum);
    g_free(manifest->reader->path);
    g_free(manifest->reader);
    g_array_unref(manifest->heading);
    g_free(manifest);
}

const char *fx_manifest_find(const FxManifest *manifest, const char *name)
{
    for (guint i = 0; i < manifest->heading->len; i++) {
        const FxManifestEntry *entry = &g_array_index(manifest->heading, FxManifestEntry, i);
        if (g_str_equal(entry->name, name))
            return entry->value;
    }
    return NULL;
}

bool fx_manifest_next_frame(FxManifest *manifest, FxFingerprint *print, GError **error)
{
    advance(manifest->reader);
    return parse_frame(manifest->reader, print, error);
}
