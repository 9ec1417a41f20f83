#include "deck/brush.h"

#include "base/limits.h"
#include "deck/color.h"
#include "picture/image.h"

#include <math.h>

enum { LONGEST_PICTURE_SIDE = 4096 };

void fx_brush_clear(FxBrush *brush)
{
    cairo_pattern_destroy(brush->pattern);
}

static FxBrush create_flat(FxColor color, FxCertainty certainty)
{
    return (FxBrush){.pattern = cairo_pattern_create_rgba(color.r / 255.0, color.g / 255.0,
                                                          color.b / 255.0, color.a / 255.0),
                     .certainty = certainty,
                     .is_opaque = color.a == 255};
}

// Its angle is that in a square, if it is `scaled`, and its ends touch the corners.
static cairo_pattern_t *create_linear(const xmlNode *line, double width, double height)
{
    double angle = fx_markup_degrees(line, "ang") * G_PI / 180;
    bool is_scaled = fx_markup_has(line, "scaled", "1 true");
    double x = cos(angle) * (is_scaled ? height : 1), y = sin(angle) * (is_scaled ? width : 1);
    double reach = (fabs(x) * width + fabs(y) * height) / (x * x + y * y) / 2;
    return cairo_pattern_create_linear(width / 2 - x * reach, height / 2 - y * reach,
                                       width / 2 + x * reach, height / 2 + y * reach);
}

// The part of a box that an element such as srcRect leaves, by insets that are shares of it.
static FxBox inset(const xmlNode *insets, FxBox box)
{
    double left = fx_markup_share(insets, "l", 0), top = fx_markup_share(insets, "t", 0);
    return (FxBox){.x = box.x + left * box.width,
                   .y = box.y + top * box.height,
                   .width = (1 - left - fx_markup_share(insets, "r", 0)) * box.width,
                   .height = (1 - top - fx_markup_share(insets, "b", 0)) * box.height};
}

static cairo_pattern_t *create_radial(const xmlNode *path, double width, double height)
{
    FxPoint focus = fx_box_centre(
        inset(fx_markup_child(path, "fillToRect"), (FxBox){.width = width, .height = height}));
    double radius = hypot(MAX(focus.x, width - focus.x), MAX(focus.y, height - focus.y));
    return cairo_pattern_create_radial(focus.x, focus.y, 0, focus.x, focus.y, radius);
}

// Programs differ in how they blend between the stops.
static FxBrush create_gradient(FxFill fill, const FxBrushParams *params)
{
    const xmlNode *path = fx_markup_child(fill.element, "path");
    FxBrush brush = {.pattern = path ? create_radial(path, params->width, params->height)
                                     : create_linear(fx_markup_child(fill.element, "lin"),
                                                     params->width, params->height),
                     .certainty = FX_GUESSED,
                     .is_opaque = true};
    FX_EACH_CHILD (stop, fx_markup_child(fill.element, "gsLst")) {
        FxColor color = fx_page_color(params->page, stop, fill.reference);
        cairo_pattern_add_color_stop_rgba(brush.pattern, fx_markup_share(stop, "pos", 0),
                                          color.r / 255.0, color.g / 255.0, color.b / 255.0,
                                          color.a / 255.0);
        brush.is_opaque &= color.a == 255;
    }
    return brush;
}

static FxImage *load_picture(FxFill fill, const xmlNode *blip)
{
    g_autofree char *name = fx_part_follow(fill.part, fx_markup_link(blip, "embed"));
    g_autoptr(GBytes) bytes = name ? fx_archive_read(fx_package_archive(fill.part->package), name,
                                                     FX_MAX_DECK_PART_BYTES, NULL)
                                   : NULL;
    return bytes ? fx_image_from_bytes(bytes, name, NULL) : NULL;
}

// Office's themes tint their textures by running from one colour at black to another at white.
static void apply_duotone(uint8_t *pixel, const FxColor *ends)
{
    double light = (0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2]) / MAX(pixel[3], 1);
    for (int c = 0; c < 3; c++)
        pixel[c] = (uint8_t)(fx_mix((&ends[0].r)[c], (&ends[1].r)[c], light) * pixel[3] / 255);
}

static cairo_surface_t *create_surface(FxFrame *frame, FxFill fill, const xmlNode *blip,
                                       const FxPage *page)
{
    double opacity = CLAMP(fx_markup_share(fx_markup_child(blip, "alphaModFix"), "amt", 1), 0, 1);
    const xmlNode *duotone = fx_markup_child(blip, "duotone");
    FxColor ends[] = {fx_page_color(page, duotone, fill.reference),
                      fx_page_color(page, xmlLastElementChild((xmlNode *)duotone), fill.reference)};
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, frame->size.width, frame->size.height);
    uint32_t *words = (uint32_t *)cairo_image_surface_get_data(surface);
    for (size_t i = 0; words && i < fx_frame_bytes(frame) / 4; i++) {
        uint8_t *pixel = frame->pixels + 4 * i;
        if (duotone)
            apply_duotone(pixel, ends);
        for (int c = 0; c < 4 && opacity < 1; c++)
            pixel[c] = (uint8_t)(pixel[c] * opacity);
        words[i] = (uint32_t)pixel[3] << 24 | pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}

static bool has_other_effects(const xmlNode *blip)
{
    FX_EACH_CHILD (effect, blip)
        if (!fx_xml_is(effect, "extLst alphaModFix") &&
            (effect->properties || !fx_xml_is(effect, "lum")))
            return true;
    return false;
}

// Where all of the picture lies, with what is cropped off it.
static FxBox place_picture(const xmlNode *fill, const FxBrushParams *params)
{
    FxBox shown = inset(fx_markup_find(fill, "stretch/fillRect"),
                        (FxBox){.width = params->width, .height = params->height});
    FxBox kept = inset(fx_markup_child(fill, "srcRect"), (FxBox){.width = 1, .height = 1});
    double width = shown.width / kept.width, height = shown.height / kept.height;
    return (FxBox){.x = shown.x - kept.x * width,
                   .y = shown.y - kept.y * height,
                   .width = width,
                   .height = height};
}

// Draws the part of the picture that can be seen, in pixels of about the size of cairo's.
static FxFrame *draw_picture(const FxImage *image, FxBox place, cairo_t *cairo,
                             cairo_matrix_t *to_frame)
{
    double left, top, right, bottom, across = 1, down = 0;
    cairo_clip_extents(cairo, &left, &top, &right, &bottom);
    cairo_user_to_device_distance(cairo, &across, &down);
    left = MAX(left, place.x);
    top = MAX(top, place.y);
    double width = MIN(right, place.x + place.width) - left;
    double height = MIN(bottom, place.y + place.height) - top;
    double scale = MIN(hypot(across, down), LONGEST_PICTURE_SIDE / MAX(width, height));
    if (!(width > 0 && height > 0 && MAX(place.width, place.height) * scale < FX_MAX_DRAWING_SIDE))
        return NULL;
    FxSize size = {.width = MAX(1, (int)lround(width * scale)),
                   .height = MAX(1, (int)lround(height * scale))};
    cairo_matrix_init_scale(to_frame, size.width / width, size.height / height);
    cairo_matrix_translate(to_frame, -left, -top);
    cairo_matrix_transform_point(to_frame, &place.x, &place.y);
    cairo_matrix_transform_distance(to_frame, &place.width, &place.height);
    return fx_image_draw_zoomed(image, fx_image_size(image), FX_FIT_STRETCH, place, size, NULL);
}

static FxBrush create_picture(FxFill fill, cairo_t *cairo, const FxBrushParams *params)
{
    const xmlNode *blip = fx_markup_child(fill.element, "blip");
    g_autoptr(FxImage) image = params->skips_pictures ? NULL : load_picture(fill, blip);
    cairo_matrix_t to_frame;
    FxBox place = place_picture(fill.element, params);
    g_autoptr(FxFrame) frame = image ? draw_picture(image, place, cairo, &to_frame) : NULL;
    if (!frame)
        return create_flat((FxColor){0}, FX_UNKNOWN);

    bool covers = fx_box_holds(fx_box_grow(place, 1),
                               (FxBox){.width = params->width, .height = params->height});
    FxBrush brush = {.certainty = FX_EXACT,
                     .is_opaque =
                         covers && fx_frame_is_opaque(frame, fx_rect_whole(frame->size)) &&
                         fx_markup_share(fx_markup_child(blip, "alphaModFix"), "amt", 1) >= 1};
    if (fx_image_has_more_frames(image) || has_other_effects(blip) ||
        !fx_markup_child(fill.element, "stretch"))
        brush.certainty = FX_UNKNOWN;
    cairo_surface_t *surface = create_surface(frame, fill, blip, params->page);
    brush.pattern = cairo_pattern_create_for_surface(surface);
    cairo_surface_destroy(surface);
    cairo_pattern_set_matrix(brush.pattern, &to_frame);
    cairo_pattern_set_extend(brush.pattern, covers ? CAIRO_EXTEND_PAD : CAIRO_EXTEND_NONE);
    return brush;
}

FxBrush fx_brush_create(FxFill fill, cairo_t *cairo, const FxBrushParams *params)
{
    if (fx_xml_is(fill.element, "gradFill"))
        return create_gradient(fill, params);
    if (fx_xml_is(fill.element, "blipFill"))
        return create_picture(fill, cairo, params);
    if (fx_xml_is(fill.element, "pattFill"))
        return create_flat(
            fx_page_color(params->page, fx_markup_child(fill.element, "bgClr"), fill.reference),
            FX_UNKNOWN);
    return create_flat(fx_page_color(params->page, fill.element, fill.reference), FX_EXACT);
}
