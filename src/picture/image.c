#include "picture/image.h"

#include "base/file.h"
#include "base/limits.h"
#include "picture/cutout.h"
#include "picture/decoder.h"
#include "picture/fit.h"
#include "picture/pixel_cache.h"
#include "picture/resample.h"

#include <libavutil/avutil.h>
#include <pthread.h>
#include <string.h>

enum { MAX_SHRINK = 8 };

struct FxImage {
    char *name;         // its path, unless it has `bytes`
    GBytes *bytes;      // NULL for an image that is read from its file again when it is needed
    FxDrawing *drawing; // NULL unless it is an SVG
    size_t file_size;
    FxImageFormat format;
    FxImageHeader header;
    char *libraries;
    FxPaper paper;   // what is taken out of it as it is drawn, if its contrast is above 0
    FxImage *cutout; // made when it is first asked for; may be the image itself
};

static void unpremultiply(FxFrame *frame)
{
    for (size_t i = 0; i < fx_frame_bytes(frame); i++) {
        int alpha = frame->pixels[i | 3];
        if (i % 4 != 3 && alpha > 0)
            frame->pixels[i] = MIN(255, (frame->pixels[i] * 255 + alpha / 2) / alpha);
    }
}

static FxFrame *draw_at_own_size(const FxImage *image, GError **error)
{
    FxSize size = image->header.size;
    if ((int64_t)size.width * size.height > FX_MAX_IMAGE_PIXELS) {
        fx_refuse(error, "'%s' is %dx%d, past the limit of %d megapixels", image->name, size.width,
                  size.height, FX_MAX_IMAGE_PIXELS / 1000000);
        return NULL;
    }
    FxBox whole = {.width = size.width, .height = size.height};
    FxFrame *frame = fx_drawing_draw(image->drawing, size, whole, whole, error);
    if (frame)
        unpremultiply(frame);
    return frame;
}

static FxFrame *decode(const FxImageFile *file, int shrink, FxImageHeader *header, GError **error)
{
    if (file->format != FX_IMAGE_BMP)
        return fx_vips_decode(file, shrink, header, error);
    FxFrame *frame = fx_ffmpeg_decode(file, error);
    if (frame)
        *header = (FxImageHeader){.size = frame->size};
    return frame;
}

static char *name_libraries(FxImageFormat format)
{
    if (format == FX_IMAGE_SVG)
        return g_strdup_printf("librsvg %s", LIBRSVG_VERSION);
    if (format == FX_IMAGE_BMP)
        return g_strdup_printf("FFmpeg %s", av_version_info());
    return g_strdup_printf("libvips %s, FFmpeg %s", fx_vips_version(), av_version_info());
}

FxImage *fx_image_from_drawing(const FxDrawing *drawing, const char *name)
{
    FxImage *image = g_atomic_rc_box_new(FxImage);
    *image = (FxImage){.name = g_strdup(name),
                       .drawing = fx_drawing_ref(drawing),
                       .format = FX_IMAGE_SVG,
                       .header = {.size = fx_drawing_size(drawing)},
                       .libraries = name_libraries(FX_IMAGE_SVG)};
    return image;
}

const FxDrawing *fx_image_drawing(const FxImage *image)
{
    return image->drawing;
}

static FxFrame *decode_in_drawing(GBytes *bytes, const char *name, GError **error)
{
    FxImageFile file = fx_image_file_identify(bytes, name);
    if (file.format == FX_IMAGE_UNKNOWN || file.format == FX_IMAGE_SVG) {
        fx_refuse(error, "an image in '%s' is in no known format", name);
        return NULL;
    }
    FxImageHeader header;
    return decode(&file, 1, &header, error);
}

static FxImage *create(GBytes *bytes, const char *name, bool is_file, GError **error)
{
    FxImageFile file = fx_image_file_identify(bytes, name);
    if (file.format == FX_IMAGE_UNKNOWN) {
        fx_refuse(error, "'%s' is not a PNG, JPEG, WebP, GIF, BMP, TIFF, AVIF, HEIC or SVG image",
                  name);
        return NULL;
    }
    if (file.format == FX_IMAGE_SVG) {
        FxDrawingSource source = {
            .bytes = bytes, .name = name, .is_file = is_file, .decode = decode_in_drawing};
        g_autoptr(FxDrawing) drawing = fx_drawing_load(&source, error);
        return drawing ? fx_image_from_drawing(drawing, name) : NULL;
    }
    // Only decoding shows that a file is whole.
    int shrink = file.format == FX_IMAGE_JPEG ? MAX_SHRINK : 1;
    FxImageHeader header;
    FxFrame *frame = decode(&file, shrink, &header, error);
    if (!frame)
        return NULL;
    FxImage *image = g_atomic_rc_box_new(FxImage);
    *image = (FxImage){.name = g_strdup(name),
                       .bytes = is_file ? NULL : g_bytes_ref(bytes),
                       .file_size = file.size,
                       .format = file.format,
                       .header = header,
                       .libraries = name_libraries(file.format)};
    fx_cached_pixels_release(fx_pixel_cache_add(image, shrink, frame));
    return image;
}

FxImage *fx_image_from_bytes(GBytes *bytes, const char *name, GError **error)
{
    return create(bytes, name, false, error);
}

FxImage *fx_image_load(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = fx_file_read(path, FX_MAX_IMAGE_BYTES, error);
    return bytes ? create(bytes, path, true, error) : NULL;
}

FxImage *fx_image_ref(FxImage *image)
{
    return g_atomic_rc_box_acquire(image);
}

static void clear(gpointer data)
{
    FxImage *image = data;
    fx_pixel_cache_forget(image);
    if (image->cutout != image)
        fx_image_unref(image->cutout);
    fx_drawing_unref(image->drawing);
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
    if (image->drawing)
        return draw_at_own_size(image, error);
    g_autoptr(FxCachedPixels) pixels = get_pixels(image, 1, error);
    if (!pixels)
        return NULL;
    FxFrame *copy = fx_frame_create(pixels->frame->size);
    memcpy(copy->pixels, pixels->frame->pixels, fx_frame_bytes(copy));
    return copy;
}

// A JPEG's decoder shrinks quickly but with a poor filter, so the last halving is left to ours.
static int choose_shrink(const FxImage *image, FxBox place)
{
    double ratio =
        MIN(image->header.size.width / place.width, image->header.size.height / place.height);
    ratio = MIN(ratio, MIN(image->header.size.width, image->header.size.height));
    int shrink = image->format == FX_IMAGE_JPEG ? MAX_SHRINK : 1;
    while (shrink > 1 && 2 * shrink > ratio)
        shrink /= 2;
    return shrink;
}

static FxFrame *draw(const FxImage *image, FxSize box, FxFit fit, FxBox over, FxSize size,
                     GError **error)
{
    FxFitting fitting = fx_fit_find(image->header.size, box, fit);
    FxBox place = fx_rect_stretch(fitting.place, box, over),
          to = fx_rect_stretch(fitting.to, box, over);
    if (image->drawing)
        return fx_drawing_draw(image->drawing, size, place, to, error);

    int shrink = choose_shrink(image, place);
    g_autoptr(FxCachedPixels) pixels = get_pixels(image, shrink, error);
    if (!pixels)
        return NULL;
    const FxFrame *picture = pixels->frame;
    if (over.x == 0 && over.y == 0 && over.width == box.width && over.height == box.height &&
        size.width == box.width && size.height == box.height)
        return fx_fit_draw(picture, fx_fit_other_size(fitting, picture->size), box, error);
    FxBox from = fx_rect_stretch(fitting.from, (FxSize){shrink, shrink}, (FxBox){0, 0, 1, 1});
    return fx_resample(picture, from, to, size);
}

FxFrame *fx_image_draw_zoomed(const FxImage *image, FxSize box, FxFit fit, FxBox over, FxSize size,
                              GError **error)
{
    FxFrame *frame = draw(image, box, fit, over, size, error);
    if (frame && image->paper.contrast > 0)
        fx_paper_remove(image->paper, frame);
    return frame;
}

FxFrame *fx_image_draw_part(const FxImage *image, FxSize size, FxFit fit, FxRect part,
                            GError **error)
{
    return fx_image_draw_zoomed(image, size, fit,
                                (FxBox){-part.x, -part.y, size.width, size.height},
                                (FxSize){part.width, part.height}, error);
}

static FxImage *create_cutout(FxImage *image, GError **error)
{
    enum { SAMPLE_SIDE = 512 };
    FxSize size = {.width = MIN(image->header.size.width, SAMPLE_SIDE),
                   .height = MIN(image->header.size.height, SAMPLE_SIDE)};
    g_autoptr(FxFrame) sample =
        fx_image_draw_part(image, size, FX_FIT_STRETCH, fx_rect_whole(size), error);
    if (!sample)
        return NULL;
    FxPaper paper = fx_paper_find(sample);
    if (paper.contrast == 0)
        return image;
    FxImage *cutout = g_atomic_rc_box_dup(sizeof *image, image);
    cutout->name = g_strdup(image->name);
    cutout->bytes = image->bytes ? g_bytes_ref(image->bytes) : NULL;
    cutout->drawing = image->drawing ? fx_drawing_ref(image->drawing) : NULL;
    cutout->libraries = g_strdup(image->libraries);
    cutout->paper = paper;
    cutout->cutout = cutout;
    return cutout;
}

FxImage *fx_image_cut_out(FxImage *image, GError **error)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!image->cutout)
        image->cutout = create_cutout(image, error);
    FxImage *cutout = image->cutout ? fx_image_ref(image->cutout) : NULL;
    pthread_mutex_unlock(&lock);
    return cutout;
}
