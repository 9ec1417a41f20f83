#include "picture/image_format.h"

#include "drawing/document.h"

#include <libavutil/intreadwrite.h>
#include <string.h>

static bool has_at(const FxImageFile *file, size_t offset, const char *magic, size_t size)
{
    return offset + size <= file->size && memcmp(file->data + offset, magic, size) == 0;
}

// Videos start with an ftyp box too, so its list of brands decides.
static bool has_brand(const FxImageFile *file, const char *brand)
{
    if (!has_at(file, 4, "ftyp", 4))
        return false;
    for (size_t at = 8; at < MIN(AV_RB32(file->data), 256); at += 4)
        if (has_at(file, at, brand, 4))
            return true;
    return false;
}

static FxImageFormat find_format(const FxImageFile *file)
{
    if (file->size == 0)
        return FX_IMAGE_UNKNOWN;
    if (has_at(file, 0, "\x89PNG", 4))
        return FX_IMAGE_PNG;
    if (has_at(file, 0, "\xFF\xD8\xFF", 3))
        return FX_IMAGE_JPEG;
    if (has_at(file, 0, "RIFF", 4) && has_at(file, 8, "WEBP", 4))
        return FX_IMAGE_WEBP;
    if (has_at(file, 0, "GIF87a", 6) || has_at(file, 0, "GIF89a", 6))
        return FX_IMAGE_GIF;
    if (has_at(file, 0, "II*\0", 4) || has_at(file, 0, "MM\0*", 4) || has_at(file, 0, "II+\0", 4) ||
        has_at(file, 0, "MM\0+", 4))
        return FX_IMAGE_TIFF;
    if (has_brand(file, "mif1") || has_brand(file, "heic") || has_brand(file, "avif"))
        return FX_IMAGE_HEIF;
    if (has_at(file, 0, "BM", 2) && has_at(file, 15, "\0\0\0", 3))
        return FX_IMAGE_BMP;
    if (fx_document_recognise(file->data, file->size))
        return FX_IMAGE_SVG;
    return FX_IMAGE_UNKNOWN;
}

FxImageFile fx_image_file_identify(GBytes *bytes, const char *name)
{
    FxImageFile file = {.name = name};
    file.data = g_bytes_get_data(bytes, &file.size);
    file.format = find_format(&file);
    return file;
}

const uint8_t *fx_image_file_png_chunk(const FxImageFile *file, const char *type, size_t size)
{
    enum { SIGNATURE = 8, HEAD = 8, CHECKSUM = 4 };
    size_t at = SIGNATURE;
    while (file->format == FX_IMAGE_PNG && at + HEAD + size <= file->size &&
           !has_at(file, at + 4, "IDAT", 4)) {
        size_t length = AV_RB32(file->data + at);
        if (has_at(file, at + 4, type, 4) && length >= size)
            return file->data + at + HEAD;
        at += HEAD + length + CHECKSUM;
    }
    return NULL;
}

bool fx_image_file_hides_frames(const FxImageFile *file)
{
    const uint8_t *animation = fx_image_file_png_chunk(file, "acTL", 4);
    return (animation && AV_RB32(animation) > 1) || has_brand(file, "msf1");
}
