#include "drawing/sfnt.h"

#include <errno.h>
#include <ft2build.h>
#include <libavutil/intreadwrite.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H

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

GBytes *fx_sfnt_unpack(GBytes *file)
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

int fx_sfnt_keep(GBytes *font)
{
    size_t size;
    const void *data = g_bytes_get_data(font, &size);
    int fd = memfd_create("font", MFD_CLOEXEC);
    if (fd < 0 || write(fd, data, size) == (ssize_t)size)
        return fd;
    close(fd);
    errno = ENOMEM;
    return -1;
}
