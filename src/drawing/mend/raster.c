#include "drawing/mend/raster.h"

#include "base/limits.h"
#include "drawing/canvas.h"

#include <libavutil/intreadwrite.h>
#include <string.h>

// These two read only the header, and see that the file has its end.
static bool measure_png(const uint8_t *data, size_t length, FxSize *size)
{
    if (length < 24 || memcmp(data, "\x89PNG", 4) != 0 || !memmem(data, length, "IEND", 4))
        return false;
    *size = (FxSize){.width = (int)MIN(AV_RB32(data + 16), G_MAXINT),
                     .height = (int)MIN(AV_RB32(data + 20), G_MAXINT)};
    return true;
}

static bool measure_jpeg(const uint8_t *data, size_t length, FxSize *size)
{
    enum { FIRST_FRAME_MARKER = 0xc0, LAST_FRAME_MARKER = 0xc2 };
    if (length < 2 || AV_RB16(data) != 0xffd8)
        return false;
    for (size_t at = 2; at + 9 < length && data[at] == 0xff; at += 2 + AV_RB16(data + at + 2)) {
        if (data[at + 1] >= FIRST_FRAME_MARKER && data[at + 1] <= LAST_FRAME_MARKER) {
            *size = (FxSize){.width = AV_RB16(data + at + 7), .height = AV_RB16(data + at + 5)};
            return memmem(data + at, length - at, "\xff\xd9", 2) != NULL;
        }
    }
    return false;
}

static cairo_status_t append(void *file, const unsigned char *data, unsigned int length)
{
    g_byte_array_append(file, data, length);
    return CAIRO_STATUS_SUCCESS;
}

static char *write_address(const char *type, GBytes *bytes)
{
    g_autofree char *digits =
        g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return g_strconcat("data:image/", type, ";base64,", digits, NULL);
}

char *fx_raster_surface_address(cairo_surface_t *surface)
{
    GByteArray *file = g_byte_array_new();
    cairo_surface_write_to_png_stream(surface, append, file);
    g_autoptr(GBytes) png = g_byte_array_free_to_bytes(file);
    return write_address("png", png);
}

// Spoils the frame.
static char *write_frame_address(FxFrame *frame)
{
    for (uint8_t *at = frame->pixels; at < frame->pixels + fx_frame_bytes(frame); at += 4) {
        uint32_t argb = at[3];
        for (int i = 0; i < 3; i++)
            argb = argb << 8 | (at[i] * at[3] + 127) / 255;
        memcpy(at, &argb, 4);
    }
    cairo_t *cairo = fx_canvas_open(frame);
    char *address = fx_raster_surface_address(cairo_get_target(cairo));
    cairo_destroy(cairo);
    return address;
}

char *fx_raster_address(const FxDrawingSource *source, GBytes *bytes, FxSize *size)
{
    size_t length;
    const uint8_t *data = g_bytes_get_data(bytes, &length);
    bool is_png = measure_png(data, length, size);
    if (is_png || measure_jpeg(data, length, size)) {
        int64_t pixels = (int64_t)size->width * size->height;
        return pixels > 0 && pixels <= FX_MAX_IMAGE_PIXELS
                   ? write_address(is_png ? "png" : "jpeg", bytes)
                   : NULL;
    }
    g_autoptr(FxFrame) frame = source->decode(bytes, source->name, NULL);
    if (!frame)
        return NULL;
    *size = frame->size;
    return write_frame_address(frame);
}
