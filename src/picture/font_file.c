#include "picture/font_file.h"

#include "base/file.h"
#include "base/limits.h"
#include "drawing/sfnt.h"
#include "picture/fonts.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

// Pango and cairo remember fonts by their paths, so a copy is never closed.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static GHashTable *configs; // by name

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
    g_autoptr(GBytes) plain = fx_sfnt_unpack(file);
    if (!plain)
        return refuse_damaged(path, error);

    int fd = fx_sfnt_keep(plain);
    if (fd < 0)
        return fx_fail(error, "cannot keep the font '%s' in memory: %s", path, g_strerror(errno));
    g_autofree char *copy = g_strdup_printf(FX_SFNT_FOLDER "%d", fd);
    FcConfig *config = create_config(copy, name);
    if (!config) {
        close(fd);
        return refuse_damaged(path, error);
    }
    g_hash_table_insert(configs, (char *)name, config);
    return true;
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
    return g_str_has_prefix(path, FX_SFNT_FOLDER);
}
