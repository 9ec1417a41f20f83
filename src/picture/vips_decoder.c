#include "base/limits.h"
#include "picture/decoder.h"
#include "picture/srgb_converter.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>
#include <vips/vips.h>

// libvips and what it links take longer to load than a small render takes, so it is loaded only
// when there is an image.
// clang-format off
#define FOR_EACH_FUNCTION(X)                                                                       \
    X(init) X(version_string) X(cache_set_max) X(error_buffer) X(error_clear) X(blob_new)          \
    X(area_unref) X(call) X(colourspace) X(image_get_typeof)         \
    X(image_get_blob) X(image_get_n_pages) X(image_get_orientation) X(region_new)                  \
    X(region_prepare) X(error)
// clang-format on

static struct {
#define DECLARE(name) __typeof__(vips_##name) *(name);
    FOR_EACH_FUNCTION(DECLARE)
    bool started;
} vips;

// libvips has one error buffer for the process. Taking turns also bounds the memory in use.
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

static const char *const loaders[] = {
    [FX_IMAGE_PNG] = "pngload_buffer",   [FX_IMAGE_JPEG] = "jpegload_buffer",
    [FX_IMAGE_WEBP] = "webpload_buffer", [FX_IMAGE_GIF] = "gifload_buffer",
    [FX_IMAGE_TIFF] = "tiffload_buffer", [FX_IMAGE_HEIF] = "heifload_buffer",
};

typedef VipsImage Image;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, g_object_unref)

static void ignore_log(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                       const char *message G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
}

static bool start(GError **error)
{
    if (vips.started)
        return true;
    void *library = dlopen("libvips.so.42", RTLD_LAZY);
    if (!library)
        return fx_fail(error, "reading an image needs libvips: %s", dlerror());
#define LOOK_UP(name)                                                                              \
    vips.name = dlsym(library, "vips_" #name);                                                     \
    if (!vips.name)                                                                                \
        return fx_fail(error, "this libvips is too old: %s", dlerror());
    FOR_EACH_FUNCTION(LOOK_UP)

    g_log_set_handler("VIPS", G_LOG_LEVEL_MASK, ignore_log, NULL);
    // Given a relative name, it may look for its modules in the working folder.
    if (vips.init("/proc/self/exe") != 0)
        return fx_fail(error, "libvips cannot start: %s", vips.error_buffer());
    vips.cache_set_max(0);
    vips.started = true;
    return true;
}

static bool refuse_damaged(const FxImageFile *file, GError **error)
{
    const char *reason = vips.error_buffer();
    return fx_refuse(error,
                     "cannot decode '%s': it is damaged, cut short or of an unusual kind (%.*s)",
                     file->name, (int)strcspn(reason, "\n"), reason);
}

// Reads the header alone. The pixels are decoded as they are asked for, from the top down.
static Image *open_image(const FxImageFile *file, int shrink, GError **error)
{
    VipsBlob *blob = vips.blob_new(NULL, file->data, file->size);
    Image *image = NULL;
    if (vips.call(loaders[file->format], blob, &image, "access", VIPS_ACCESS_SEQUENTIAL, "fail_on",
                  VIPS_FAIL_ON_ERROR, shrink > 1 ? "shrink" : NULL, shrink, NULL) != 0)
        refuse_damaged(file, error);
    vips.area_unref(&blob->area);
    return image;
}

// How to turn a photo upright: mirror the stored axes, and then perhaps swap them.
typedef struct {
    bool mirror_x, mirror_y, swap;
} Orientation;

static Orientation find_orientation(Image *image)
{
    int exif = vips.image_get_orientation(image);
    return (Orientation){.mirror_x = exif == 2 || exif == 3 || exif == 7 || exif == 8,
                         .mirror_y = exif == 3 || exif == 4 || exif == 6 || exif == 7,
                         .swap = exif >= 5};
}

static FxSize upright_size(const Image *image, Orientation orientation)
{
    if (orientation.swap)
        return (FxSize){.width = image->Ysize, .height = image->Xsize};
    return (FxSize){.width = image->Xsize, .height = image->Ysize};
}

static void place_row(FxFrame *frame, Orientation orientation, const Image *image, int y,
                      const uint8_t *rgba)
{
    int v = orientation.mirror_y ? image->Ysize - 1 - y : y;
    for (int x = 0, width = image->Xsize; x < width; x++) {
        int u = orientation.mirror_x ? width - 1 - x : x;
        memcpy(orientation.swap ? fx_frame_at(frame, v, u) : fx_frame_at(frame, u, v),
               rgba + (size_t)4 * x, 4);
    }
}

// Returns the image as grey, RGB or CMYK of 8 or 16 bits. Only a TIFF can be anything else.
static Image *as_plain_samples(Image *image)
{
    bool is_unsigned = image->BandFmt == VIPS_FORMAT_UCHAR || image->BandFmt == VIPS_FORMAT_USHORT;
    if (is_unsigned && image->Coding == VIPS_CODING_NONE)
        return g_object_ref(image);
    Image *converted = NULL;
    if (image->Type == VIPS_INTERPRETATION_B_W || image->Type == VIPS_INTERPRETATION_sRGB)
        vips.error("TIFF", "its samples have no agreed range");
    else
        vips.colourspace(image, &converted, VIPS_INTERPRETATION_sRGB, NULL);
    return converted;
}

static void init_converter(FxSrgbConverter *converter, const FxImageFile *file, Image *image,
                           bool uses_profile)
{
    *converter = (FxSrgbConverter){.space = image->Bands < 3 ? cmsSigGrayData : cmsSigRgbData,
                                   .channels = image->Bands,
                                   .is_16_bit = image->BandFmt == VIPS_FORMAT_USHORT};
    if (image->Type == VIPS_INTERPRETATION_CMYK && image->Bands >= 4)
        converter->space = cmsSigCmykData;
    const void *icc = NULL;
    size_t icc_size = 0;
    if (uses_profile && vips.image_get_typeof(image, VIPS_META_ICC_NAME))
        vips.image_get_blob(image, VIPS_META_ICC_NAME, &icc, &icc_size);
    fx_srgb_converter_init(converter, file, icc, icc_size);
}

// Strip by strip, so that the samples are never held beside the whole frame.
static FxFrame *read_pixels(const FxImageFile *file, Image *opened)
{
    enum { STRIP_ROWS = 16 };
    g_autoptr(Image) image = as_plain_samples(opened);
    if (!image)
        return NULL;
    g_auto(FxSrgbConverter) converter = {0};
    init_converter(&converter, file, image, image == opened);
    Orientation orientation = find_orientation(image);
    FxFrame *frame = fx_frame_create(upright_size(image, orientation));
    g_autofree uint8_t *rgba = g_malloc_n(image->Xsize, 4);
    VipsRegion *region = vips.region_new(image);
    for (int y = 0; y < image->Ysize; y++) {
        VipsRect strip = {.top = y, .width = image->Xsize, .height = STRIP_ROWS};
        if (y % STRIP_ROWS == 0 && vips.region_prepare(region, &strip) != 0) {
            g_clear_pointer(&frame, fx_frame_destroy);
            break;
        }
        const uint8_t *samples = region->data + (size_t)(y % STRIP_ROWS) * region->bpl;
        fx_srgb_converter_run(&converter, samples, rgba, image->Xsize);
        place_row(frame, orientation, image, y, rgba);
    }
    g_object_unref(region);
    return frame;
}

// libjpeg only warns of pixels that it had to invent, as it does of harmless oddities in the files
// of some cameras.
static bool lost_jpeg_data(void)
{
    const char *warning = vips.error_buffer();
    return strstr(warning, "Corrupt JPEG data") && !strstr(warning, "extraneous bytes");
}

static FxFrame *decode(const FxImageFile *file, int shrink, FxImageHeader *header, GError **error)
{
    vips.error_clear();
    g_autoptr(Image) image = open_image(file, 1, error);
    if (!image)
        return NULL;
    header->size = upright_size(image, find_orientation(image));
    header->has_more_frames = vips.image_get_n_pages(image) > 1 || fx_image_file_hides_frames(file);
    if ((int64_t)image->Xsize * image->Ysize > FX_MAX_IMAGE_PIXELS) {
        fx_refuse(error, "'%s' is %dx%d, past the limit of %d megapixels", file->name,
                  header->size.width, header->size.height, FX_MAX_IMAGE_PIXELS / 1000000);
        return NULL;
    }
    if (shrink > 1 && shrink <= MIN(image->Xsize, image->Ysize)) {
        g_object_unref(image);
        image = open_image(file, shrink, error);
        if (!image)
            return NULL;
    }
    g_autoptr(FxFrame) frame = read_pixels(file, image);
    if (frame && !lost_jpeg_data())
        return g_steal_pointer(&frame);
    refuse_damaged(file, error);
    return NULL;
}

FxFrame *fx_vips_decode(const FxImageFile *file, int shrink, FxImageHeader *header, GError **error)
{
    pthread_mutex_lock(&turn);
    FxFrame *frame = start(error) ? decode(file, shrink, header, error) : NULL;
    pthread_mutex_unlock(&turn);
    return frame;
}

const char *fx_vips_version(void)
{
    return vips.version_string();
}
