#include "output/stamp.h"

#include "base/digest.h"
#include "base/file.h"

#include <inttypes.h>
#include <libavutil/crc.h>
#include <stdio.h>
#include <string.h>

// The stamp is these words and then three numbers: the subject, the build and the checksum.
static const char opening[] = "Made by fxrender ";
enum { DIGITS = 16, CHECKSUM_AT = sizeof opening - 1 + (size_t)2 * (DIGITS + 1) };
enum { STAMP_SIZE = CHECKSUM_AT + DIGITS };

// In a PNG, the stamp ends a chunk that starts like this, and the chunk's CRC follows it.
static const char png_chunk[] = "tEXtSoftware";

typedef struct {
    int64_t offset; // in the file
    char text[STAMP_SIZE + 1];
    bool in_png;
    uint64_t true_checksum;
} Stamp;

char *fx_stamp_create(FxRecipe recipe)
{
    return g_strdup_printf("%s%016" PRIx64 "-%016" PRIx64 "-%016d", opening, recipe.subject,
                           recipe.build, 0);
}

// Adds the file's next bytes, up to its end if `count` is negative.
static bool digest_bytes(FILE *file, int64_t count, FxDigest *digest)
{
    char block[1 << 16];
    while (count != 0 && !feof(file) && !ferror(file)) {
        size_t wanted = count < 0 ? sizeof block : MIN(sizeof block, (size_t)count);
        size_t got = fread(block, 1, wanted, file);
        fx_digest_add(digest, block, got);
        count -= (int64_t)got;
    }
    return count <= 0 && !ferror(file);
}

static bool find_stamp(const char *path, Stamp *stamp)
{
    *stamp = (Stamp){.offset = fx_file_find(path, opening, strlen(opening))};
    FILE *file = stamp->offset < 0 ? NULL : fopen(path, "rbe");
    if (!file)
        return false;
    g_autoptr(FxDigest) digest = fx_digest_create();
    int first = fgetc(file);
    stamp->in_png = first == 0x89;
    bool read = first != EOF && fseek(file, 0, SEEK_SET) == 0 &&
                digest_bytes(file, stamp->offset, digest) && !feof(file) &&
                fread(stamp->text, STAMP_SIZE, 1, file) == 1 &&
                fseek(file, stamp->in_png ? 4 : 0, SEEK_CUR) == 0 && digest_bytes(file, -1, digest);
    (void)fclose(file);
    fx_digest_add(digest, stamp->text, CHECKSUM_AT);
    stamp->true_checksum = fx_digest_value(digest);
    return read;
}

bool fx_stamp_seal(FxSink *sink, GError **error)
{
    Stamp stamp;
    if (!find_stamp(fx_sink_temporary(sink), &stamp))
        return fx_fail(error, "cannot read back a temporary file to stamp it");
    g_snprintf(stamp.text + CHECKSUM_AT, DIGITS + 1, "%016" PRIx64, stamp.true_checksum);
    if (!fx_sink_overwrite(sink, stamp.offset, stamp.text, STAMP_SIZE, error))
        return false;
    if (!stamp.in_png)
        return true;
    const AVCRC *table = av_crc_get_table(AV_CRC_32_IEEE_LE);
    uint32_t crc = av_crc(table, ~0U, (const uint8_t *)png_chunk, sizeof png_chunk);
    crc = GUINT32_TO_BE(~av_crc(table, crc, (const uint8_t *)stamp.text, STAMP_SIZE));
    return fx_sink_overwrite(sink, stamp.offset + STAMP_SIZE, &crc, sizeof crc, error);
}

static FxRecipe read_recipe(const char *stamp)
{
    const char *numbers = stamp + strlen(opening);
    return (FxRecipe){.subject = g_ascii_strtoull(numbers, NULL, 16),
                      .build = g_ascii_strtoull(numbers + DIGITS + 1, NULL, 16)};
}

FxProvenance fx_stamp_read(const char *path, FxRecipe *recipe)
{
    if (fx_file_size(path) == 0)
        return FX_FILE_ABSENT;
    Stamp stamp;
    if (!find_stamp(path, &stamp))
        return FX_FILE_FOREIGN;
    if (g_ascii_strtoull(stamp.text + CHECKSUM_AT, NULL, 16) != stamp.true_checksum)
        return FX_FILE_EDITED;
    if (recipe)
        *recipe = read_recipe(stamp.text);
    return FX_FILE_OURS;
}

bool fx_stamp_is_current(const char *path, FxRecipe recipe)
{
    FxRecipe found;
    return !fx_path_is_stream(path) && fx_stamp_read(path, &found) == FX_FILE_OURS &&
           found.build == recipe.build;
}

FxRecipe fx_stamp_find(GBytes *bytes)
{
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    const char *found =
        size > STAMP_SIZE ? memmem(data, size - STAMP_SIZE, opening, strlen(opening)) : NULL;
    g_autofree char *text = found ? g_strndup(found, STAMP_SIZE) : NULL;
    return text ? read_recipe(text) : (FxRecipe){0};
}

FxRecipe fx_recipe_join(FxRecipe whole, FxRecipe part)
{
    return (FxRecipe){.subject = 31 * whole.subject + part.subject,
                      .build = 31 * whole.build + part.build};
}
