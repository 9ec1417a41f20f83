#include "picture/font_file.h"

#include "base/file.h"
#include "base/limits.h"
#include "picture/fonts.h"

#include <errno.h>
#include <ft2build.h>
#include <libavutil/intreadwrite.h>
#include <math.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H

#define COPIES "/proc/self/fd/"

// Pango and cairo remember fonts by their paths, so a copy is never closed.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GHashTable *configs; // by name

static bool has_sound_glyphs(FT_Face face)
{
    for (FT_Long glyph = 0; FT_IS_SCALABLE(face) && glyph < face->num_glyphs; glyph++)
        if (FT_Load_Glyph(face, (FT_UInt)glyph, FT_LOAD_NO_SCALE) != 0)
            return false;
    return true;
}

// FreeType passes over a table that runs past the end of the file, and the font then draws wrongly.
static bool has_whole_tables(const uint8_t *sfnt, size_t size)
{
    enum { HEADER = 12, RECORD = 16 };
    if (size < HEADER || memcmp(sfnt, "ttcf", 4) == 0)
        return size >= HEADER;
    size_t end = HEADER + (size_t)RECORD * AV_RB16(sfnt + 4);
    for (size_t at = HEADER; at < end; at += RECORD)
        if (end > size || (size_t)AV_RB32(sfnt + at + 8) + AV_RB32(sfnt + at + 12) > size)
            return false;
    return true;
}

// Returns the font as plain TrueType or OpenType, since HarfBuzz cannot read WOFF, or NULL.
static GBytes *unpack(GBytes *file)
{
    FT_Library library;
    if (FT_Init_FreeType(&library) != 0)
        return NULL;
    size_t file_size;
    const FT_Byte *data = g_bytes_get_data(file, &file_size);
    FT_Face face;
    FT_ULong size = 0;
    GBytes *plain = NULL;
    if (FT_New_Memory_Face(library, data, (FT_Long)file_size, 0, &face) == 0 &&
        FT_Load_Sfnt_Table(face, 0, 0, NULL, &size) == 0 && has_sound_glyphs(face)) {
        g_autofree FT_Byte *sfnt = g_malloc(size);
        if (FT_Load_Sfnt_Table(face, 0, 0, sfnt, &size) == 0 && has_whole_tables(sfnt, size))
            plain = g_bytes_new_take(g_steal_pointer(&sfnt), size);
    }
    FT_Done_FreeType(library);
    return plain;
}

// Under a name of its own, it is never confused with an installed font of the same family.
static FcConfig *create_config(const char *copy, const char *name)
{
    FcConfig *config = fx_fonts_create_config();
    FcConfigAppFontAddFile(config, (const FcChar8 *)copy);
    const FcFontSet *faces = FcConfigGetFonts(config, FcSetApplication);
    if (!faces || faces->nfont == 0) {
        FcConfigDestroy(config);
        return NULL;
    }
    for (int i = 0; i < faces->nfont; i++) {
        FcPatternDel(faces->fonts[i], FC_FAMILY);
        FcPatternDel(faces->fonts[i], FC_FAMILYLANG);
        FcPatternAddString(faces->fonts[i], FC_FAMILY, (const FcChar8 *)name);
    }
    return config;
}

static bool refuse_damaged(const char *path, GError **error)
{
    return fx_refuse(error, "'%s' is damaged, or is not a TTF, OTF, WOFF or WOFF2 font", path);
}

static bool add_font(const char *path, GBytes *file, const char *name, GError **error)
{
    if (g_hash_table_size(configs) == FX_MAX_FONT_FILES)
        return fx_refuse(error, "past the limit of %d font files in one run", FX_MAX_FONT_FILES);
    g_autoptr(GBytes) plain = unpack(file);
    if (!plain)
        return refuse_damaged(path, error);

    size_t size;
    const void *data = g_bytes_get_data(plain, &size);
    int fd = memfd_create("font", MFD_CLOEXEC);
    g_autofree char *copy = g_strdup_printf(COPIES "%d", fd);
    bool is_copied = fd >= 0 && write(fd, data, size) == (ssize_t)size;
    FcConfig *config = is_copied ? create_config(copy, name) : NULL;
    if (!is_copied)
        fx_fail(error, "cannot keep the font '%s' in memory: %s", path, g_strerror(errno));
    else if (!config)
        refuse_damaged(path, error);
    if (config)
        g_hash_table_insert(configs, (char *)name, config);
    else if (fd >= 0)
        close(fd);
    return config != NULL;
}

const char *fx_font_file_load(const char *path, GError **error)
{
    g_autoptr(GBytes) file = fx_file_read(path, FX_MAX_FONT_BYTES, error);
    if (!file)
        return NULL;
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file);
    const char *name = g_intern_string(digest);

    pthread_mutex_lock(&lock);
    if (!configs)
        configs = g_hash_table_new(g_str_hash, g_str_equal);
    bool loaded = g_hash_table_contains(configs, name) || add_font(path, file, name, error);
    pthread_mutex_unlock(&lock);
    return loaded ? name : NULL;
}

FcConfig *fx_font_file_config(const char *name)
{
    pthread_mutex_lock(&lock);
    FcConfig *config = configs ? g_hash_table_lookup(configs, name) : NULL;
    pthread_mutex_unlock(&lock);
    return config;
}

int fx_font_file_only_weight(const char *name)
{
    FcConfig *config = fx_font_file_config(name);
    const FcFontSet *faces = config ? FcConfigGetFonts(config, FcSetApplication) : NULL;
    int only = 0;
    for (int i = 0; faces && i < faces->nfont; i++) {
        double weight; // a variable font has a range instead
        if (FcPatternGetDouble(faces->fonts[i], FC_WEIGHT, 0, &weight) != FcResultMatch)
            return 0;
        int usual = (int)lround(FcWeightToOpenTypeDouble(weight));
        if (only && usual != only)
            return 0;
        only = usual;
    }
    return only;
}

bool fx_font_file_owns(const char *path)
{
    return g_str_has_prefix(path, COPIES);
}
