#include "picture/image.h"

#include "base/file.h"
#include "base/limits.h"
#include "picture/decoder.h"
#include "picture/fit.h"
#include "picture/pixel_cache.h"

#include <libavutil/avutil.h>
#include <string.h>

enum { MAX_JPEG_SHRINK = 8 };

struct FxImage {
    char *name;    // its path, unless it has `bytes`
    GBytes *bytes; // NULL for an image that is read from its file again when it is needed
    size_t file_size;
    FxImageFormat format;
    FxImageHeader header;
    char *libraries;
};

static bool needs_vips(FxImageFormat format)
{
    return format != FX_IMAGE_BMP && format != FX_IMAGE_SVG;
}

static FxFrame *decode(const FxImageFile *file, int shrink, FxImageHeader *header, GError **error)
{
    if (needs_vips(file->format))
        return fx_vips_decode(file, shrink, header, error);
    FxFrame *frame = fx_ffmpeg_decode(file, error);
    if (frame)
        *header = (FxImageHeader){.size = frame->size};
    return frame;
}

static char *name_libraries(FxImageFormat format)
{
    if (needs_vips(format))
        return g_strdup_printf("libvips %s, FFmpeg %s", fx_vips_version(), av_version_info());
    return g_strdup_printf("FFmpeg %s", av_version_info());
}

FxImage *fx_image_from_bytes(GBytes *bytes, const char *name, GError **error)
{
    FxImageFile file = fx_image_file_identify(bytes, name);
    if (file.format == FX_IMAGE_UNKNOWN) {
        fx_refuse(error, "'%s' is not a PNG, JPEG, WebP, GIF, BMP, TIFF, AVIF, HEIC or SVG image",
                  name);
        return NULL;
    }
    // Only decoding shows that a file is whole.
    int shrink = file.format == FX_IMAGE_JPEG ? MAX_JPEG_SHRINK : 1;
    FxImageHeader header;
    FxFrame *frame = decode(&file, shrink, &header, error);
    if (!frame)
        return NULL;
    FxImage *image = g_atomic_rc_box_new(FxImage);
    *image = (FxImage){.name = g_strdup(name),
                       .bytes = g_bytes_ref(bytes),
                       .file_size = file.size,
                       .format = file.format,
                       .header = header,
                       .libraries = name_libraries(file.format)};
    fx_cached_pixels_release(fx_pixel_cache_add(image, shrink, frame));
    return image;
}

FxImage *fx_image_load(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = fx_file_read(path, FX_MAX_IMAGE_BYTES, error);
    FxImage *image = bytes ? fx_image_from_bytes(bytes, path, error) : NULL;
    if (image)
        g_clear_pointer(&image->bytes, g_bytes_unref);
    return image;
}

FxImage *fx_image_ref(FxImage *image)
{
    return g_atomic_rc_box_acquire(image);
}

static void clear(gpointer data)
{
    FxImage *image = data;
    fx_pixel_cache_forget(image);
    g_free(image->name);
    g_free(image->libraries);
    g_bytes_unref(image->bytes);
}

void fx_image_unref(FxImage *image)
{
    if (image)
        g_atomic_rc_box_release_full(image, clear);
}

FxSize fx_image_size(const FxImage *image)
{
    return image->header.size;
}

bool fx_image_has_more_frames(const FxImage *image)
{
    return image->header.has_more_frames;
}

const char *fx_image_libraries(const FxImage *image)
{
    return image->libraries;
}

// Returns the bytes that `file` then borrows.
static GBytes *reopen(const FxImage *image, FxImageFile *file, GError **error)
{
    g_autoptr(GBytes) bytes = image->bytes ? g_bytes_ref(image->bytes)
                                           : fx_file_read(image->name, FX_MAX_IMAGE_BYTES, error);
    if (!bytes)
        return NULL;
    *file = fx_image_file_identify(bytes, image->name);
    if (file->size == image->file_size && file->format == image->format)
        return g_steal_pointer(&bytes);
    fx_fail(error, "'%s' changed while it was in use", image->name);
    return NULL;
}

static FxCachedPixels *get_pixels(const FxImage *image, int shrink, GError **error)
{
    FxCachedPixels *cached = fx_pixel_cache_find(image, shrink);
    if (cached)
        return cached;
    FxImageFile file;
    g_autoptr(GBytes) bytes = reopen(image, &file, error);
    FxImageHeader header;
    FxFrame *frame = bytes ? decode(&file, shrink, &header, error) : NULL;
    return frame ? fx_pixel_cache_add(image, shrink, frame) : NULL;
}

FxFrame *fx_image_pixels(const FxImage *image, GError **error)
{
    g_autoptr(FxCachedPixels) pixels = get_pixels(image, 1, error);
    if (!pixels)
        return NULL;
    FxFrame *copy = fx_frame_create(pixels->frame->size);
    memcpy(copy->pixels, pixels->frame->pixels, fx_frame_bytes(copy));
    return copy;
}

// A JPEG's decoder shrinks quickly but with a poor filter, so the last halving is left to ours.
static int choose_shrink(const FxImage *image, FxRect place)
{
    int ratio =
        MIN(image->header.size.width / place.width, image->header.size.height / place.height);
    int shrink = image->format == FX_IMAGE_JPEG ? MAX_JPEG_SHRINK : 1;
    while (shrink > 1 && 2 * shrink > ratio)
        shrink /= 2;
    return shrink;
}

static FxFrame *draw_svg(const FxImage *image, FxRect place, FxSize size, GError **error)
{
    FxImageFile file;
    g_autoptr(GBytes) bytes = reopen(image, &file, error);
    FxSize placed = {.width = place.width, .height = place.height};
    g_autoptr(FxFrame) sharp = bytes ? fx_ffmpeg_draw_svg(&file, placed, error) : NULL;
    return sharp ? fx_fit_draw(sharp, true, place, size, error) : NULL;
}

FxFrame *fx_image_draw(const FxImage *image, FxSize size, FxFit fit, GError **error)
{
    FxRect place = fx_fit_place(image->header.size, size, fit);
    if (image->format == FX_IMAGE_SVG)
        return draw_svg(image, place, size, error);
    g_autoptr(FxCachedPixels) pixels = get_pixels(image, choose_shrink(image, place), error);
    return pixels ? fx_fit_draw(pixels->frame, false, place, size, error) : NULL;
}
