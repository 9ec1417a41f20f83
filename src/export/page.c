// Everything that the page's script knows comes from here, as JSON; page/types.d.ts gives its
// shape.
#include "export/export.h"

#include "base/embedded.h"
#include "base/json.h"
#include "export/page_effect.h"
#include "scene/options.h"
#include "scene/resolve.h"

#include <cairo.h>
#include <string.h>

static cairo_status_t append_bytes(void *bytes, const unsigned char *data, unsigned length)
{
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

// The image as fxrender decodes it, so in any format, and without the file's metadata.
static char *encode_image(const FxImage *image, GError **error)
{
    FxSize size = fx_image_size(image);
    double scale = (double)fx_largest_from_image.width / MAX(size.width, size.height);
    size = scale < 1 ? fx_size_scale(size, scale) : size;
    g_autoptr(FxFrame) frame =
        fx_image_draw_part(image, size, FX_FIT_STRETCH, fx_rect_whole(size), error);
    if (!frame)
        return NULL;
    for (uint8_t *rgba = frame->pixels; rgba < frame->pixels + fx_frame_bytes(frame); rgba += 4) {
        uint32_t argb = (uint32_t)rgba[3] << 24 | rgba[0] << 16 | rgba[1] << 8 | rgba[2];
        memcpy(rgba, &argb, sizeof argb);
    }
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        frame->pixels, CAIRO_FORMAT_ARGB32, size.width, size.height, 4 * size.width);
    g_autoptr(GByteArray) png = g_byte_array_new();
    cairo_surface_write_to_png_stream(surface, append_bytes, png);
    cairo_surface_destroy(surface);
    return g_base64_encode(png->data, png->len);
}

static json_t *describe_size(FxSize size)
{
    return json_pack("[ii]", size.width, size.height);
}

static json_t *describe_image(const FxLayer *backdrop, GError **error)
{
    if (!backdrop)
        return json_null();
    g_autofree char *png = encode_image(backdrop->image, error);
    if (!png)
        return NULL;
    return json_pack("{so so so sb}", "path", fx_json_text(backdrop->subject), "size",
                     describe_size(fx_image_size(backdrop->image)), "url",
                     json_sprintf("data:image/png;base64,%s", png), "isDrawing",
                     fx_image_drawing(backdrop->image) != NULL);
}

static json_t *describe_sizes(void)
{
    json_t *sizes = json_object();
    for (const char *const *name = fx_size_names; *name; name++) {
        FxSize size;
        fx_parse_size(*name, &size, NULL);
        json_object_set_new(sizes, *name, describe_size(size));
    }
    return sizes;
}

static json_t *describe_formats(const FxPageFormat *formats)
{
    json_t *all = json_array();
    for (const FxPageFormat *format = formats; format->name; format++)
        json_array_append_new(all, json_pack("{ss ss sb sb si}", "name", format->name,
                                             "description", format->description, "hasAlpha",
                                             format->has_alpha, "needsMatte", format->needs_matte,
                                             "mostFps", format->max_fps));
    return all;
}

static json_t *describe_rules(const FxPageFormat *formats)
{
    FxOptions usual = fx_options_default();
    return json_pack("{s{so sf sf} s{si si si si si si so} so so}", "usual", "size",
                     describe_size(usual.size), "seconds", usual.duration, "fps", av_q2d(usual.fps),
                     "most", "side", FX_MAX_SIDE, "frames", FX_MAX_FRAMES, "points", FX_MAX_POINTS,
                     "imagePixels", FX_MAX_IMAGE_PIXELS, "length", FX_MAX_LENGTH, "seconds",
                     FX_MAX_SECONDS, "sizeFromImage", describe_size(fx_largest_from_image), "sizes",
                     describe_sizes(), "formats", describe_formats(formats));
}

static json_t *describe_page(const FxJob *const *jobs, int count, const FxPageFormat *formats,
                             GError **error)
{
    json_t *image = describe_image(fx_export_backdrop(jobs[0]), error);
    if (!image)
        return NULL;
    g_autoptr(GArray) themes = fx_themes_list();
    json_t *effects = json_array(), *described = json_array(), *companions = json_object();
    for (guint i = 0; i < themes->len; i++)
        json_array_append_new(described, fx_page_theme(&g_array_index(themes, FxTheme, i)));
    for (int i = 0; i < count; i++) {
        json_array_append_new(effects, fx_page_effect(jobs[i], themes));
        fx_page_add_companions(companions, fx_export_layer(jobs[i]));
    }
    json_t *root = describe_rules(formats);
    json_object_update_new(root,
                           json_pack("{so so so so so so}", "vertex", fx_page_shader("", "cover"),
                                     "themes", described, "shades", fx_page_shades(), "companions",
                                     companions, "effects", effects, "image", image));
    return root;
}

// The scripts only declare things until the document has loaded, so their order is free.
static char *join_scripts(void)
{
    GString *all = g_string_new(NULL);
    g_auto(GStrv) names = fx_embedded_list("page", ".js");
    for (GStrv name = names; *name; name++)
        g_string_append(all, fx_embedded_find("page", *name, ".js"));
    return g_string_free(all, FALSE);
}

char *fx_export_page(const FxJob *const *jobs, int count, const FxPageFormat *formats,
                     const char *stamp, GError **error)
{
    for (int i = 0; i < count; i++) {
        if (fx_layer_path_capacity(fx_export_layer(jobs[i])) > FX_MAX_POINTS) {
            fx_refuse(error, "html holds a path of at most %d points; render .webm", FX_MAX_POINTS);
            return NULL;
        }
    }
    json_t *root = describe_page(jobs, count, formats, error);
    if (!root)
        return NULL;
    g_autofree char *json = json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(root);
    // With no "<" in it, nothing from an effect file can end the script element.
    g_autoptr(GString) data = g_string_new(json);
    g_string_replace(data, "<", "\\u003c", 0);
    g_autofree char *script = join_scripts();

    GString *page = g_string_new(fx_embedded_find("page", "page", ".html"));
    g_string_replace(page, "@STAMP@", stamp, 1);
    g_string_replace(page, "@STYLE@", fx_embedded_find("page", "page", ".css"), 1);
    g_string_replace(page, "@SCRIPT@", script, 1);
    g_string_replace(page, "@DATA@", data->str, 1);
    return g_string_free(page, FALSE);
}
