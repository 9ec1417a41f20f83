#include "scene/beneath.h"

#include "scene/diagram_layer.h"
#include "scene/picture_layer.h"

#include <math.h>

enum { SAMPLES = 256, THUMBNAIL_SIDE = 384 };

FxBeneath fx_job_beneath(const FxJob *job)
{
    FxColor matte = job->delivery.matte;
    if (!fx_job_is_transparent(job))
        return fx_beneath_flat(job->background);
    FxColor slide = matte.a > 0 ? matte : fx_options_default().background;
    FxBeneath beneath = fx_beneath_flat(fx_color_over(job->background, 1, slide));
    beneath.is_guess = matte.a == 0 && job->background.a < 128;
    return beneath;
}

bool fx_layer_covers(const FxLayer *layer)
{
    return layer->image || (layer->text && fx_layer_text_params(layer, NULL).plate.a > 0);
}

bool fx_layers_cover_alike(const FxLayer *a, const FxLayer *b)
{
    return a == b ||
           (a->image && a->image == b->image && a->fit == b->fit &&
            fx_boxes_equal(a->box, b->box) && a->opacity == b->opacity &&
            a->rotation == b->rotation && fx_colors_match(fx_layer_tint(a), fx_layer_tint(b)));
}

bool fx_layer_marks_box(const FxLayer *layer)
{
    const FxEffect *effect = layer->effect;
    return effect && effect->source && !effect->is_backdrop &&
           (effect->overflows || fx_layer_is_built_in(layer, "dash-rect"));
}

// Returns the line that the layer draws along, which is empty if it fills an area.
static FxLine *trace_layer(const FxLayer *layer)
{
    FxLine *line = fx_line_create();
    for (int i = 0; i < layer->param_count; i++) {
        if (!fx_param_holds_points(&layer->params[i]))
            continue;
        g_autoptr(FxLine) points = fx_argument_points(&layer->arguments[i]);
        g_array_append_vals(line, points->data, points->len);
    }
    FxBox box = layer->box;
    if (line->len == 0 && fx_layer_marks_box(layer))
        for (int corner = 0; corner <= 4; corner++)
            fx_line_add(line, (FxPoint){box.x + box.width * (corner == 1 || corner == 2),
                                        box.y + box.height * (corner == 2 || corner == 3)});
    return line;
}

// Over an area they follow the golden ratio, so that they cannot fall in step with lines of text.
static void spread_points(const FxLayer *layer, FxBox area, FxPoint *points)
{
    g_autoptr(FxLine) line = trace_layer(layer);
    double length = line->len > 1 ? fx_line_length(line) : 0;
    for (int i = 0; i < SAMPLES; i++) {
        double share = (i + 0.5) / SAMPLES, across = fmod(i * 0.618034 + 0.5, 1);
        FxPoint point = {area.x + share * area.width, area.y + across * area.height};
        if (length > 0)
            point = fx_line_at(line, share * length);
        points[i] = fx_point_turn(point, fx_box_centre(layer->box), layer->rotation);
    }
}

static const FxFrame *find_thumbnail(FxSites sites, const FxLayer *layer, GError **error)
{
    FxFrame *thumbnail = g_hash_table_lookup(sites.thumbnails, layer);
    if (thumbnail)
        return thumbnail;
    double scale = MIN(THUMBNAIL_SIDE / MAX(layer->box.width, layer->box.height), 1);
    FxSize size = {(int)ceil(layer->box.width * scale), (int)ceil(layer->box.height * scale)};
    thumbnail = fx_image_draw_part(layer->image, size, layer->fit, fx_rect_whole(size), error);
    if (thumbnail)
        g_hash_table_insert(sites.thumbnails, (gpointer)layer, thumbnail);
    return thumbnail;
}

// `x` and `y` run from 0 to 1 over the layer's box.
static FxColor picture_color(const FxLayer *layer, const FxFrame *thumbnail, double x, double y)
{
    const uint8_t *pixel =
        fx_frame_at(thumbnail, (int)(x * thumbnail->size.width), (int)(y * thumbnail->size.height));
    int alpha = MAX(pixel[3], 1);
    FxColor color = {.r = MIN(pixel[0] * 255 / alpha, 255),
                     .g = MIN(pixel[1] * 255 / alpha, 255),
                     .b = MIN(pixel[2] * 255 / alpha, 255),
                     .a = 255};
    color = fx_color_over(fx_layer_tint(layer), 1, color);
    color.a = pixel[3];
    return color;
}

static bool lay_on(FxSites sites, const FxLayer *layer, const FxPoint *points, FxColor *colors,
                   GError **error)
{
    FxBox box = layer->text ? fx_text_bounds(layer->text, layer->box) : layer->box;
    for (int i = 0; i < SAMPLES; i++) {
        FxPoint point = fx_point_turn(points[i], fx_box_centre(layer->box), -layer->rotation);
        double x = (point.x - box.x) / box.width, y = (point.y - box.y) / box.height;
        if (!(x >= 0 && x < 1 && y >= 0 && y < 1))
            continue;
        if (layer->text) {
            colors[i] =
                fx_color_over(fx_layer_text_params(layer, NULL).plate, layer->opacity, colors[i]);
            continue;
        }
        const FxFrame *thumbnail = find_thumbnail(sites, layer, error);
        if (!thumbnail)
            return false;
        if (layer->kind == &fx_kind_diagram)
            colors[i] =
                fx_color_over(((FxDiagramPart *)layer->part)->paper, layer->opacity, colors[i]);
        colors[i] = fx_color_over(picture_color(layer, thumbnail, x, y), layer->opacity, colors[i]);
    }
    return true;
}

bool fx_layer_shades(const FxLayer *layer)
{
    return fx_layer_is_built_in(layer, "spotlight") &&
           fx_layer_argument(layer, "confine")->value.number == 0;
}

// Spotlights share one shade, which is over whatever lies in none of their openings.
static void lay_shade(const FxLayerBuilder *builder, const FxPoint *points, FxColor *colors)
{
    for (int i = 0; i < SAMPLES; i++) {
        FxColor shade = {0};
        double dim = 0, openness = 0;
        for (int k = 0; k < MIN(builder->layer->index, builder->sites.count); k++) {
            const FxLayer *below = builder->sites.layers[k];
            if (!below || !fx_layer_shades(below) || !below->boxed)
                continue;
            shade = fx_layer_argument(below, "shade")->value.color;
            dim = fmax(dim, below->opacity * fx_layer_argument(below, "dim")->value.number);
            FxPoint point = fx_point_turn(points[i], fx_box_centre(below->box), -below->rotation);
            if (fx_box_holds(below->box, (FxBox){.x = point.x, .y = point.y}))
                openness = fmax(openness, below->opacity);
        }
        colors[i] = fx_color_over(shade, dim * (1 - openness), colors[i]);
    }
}

bool fx_beneath_find(const FxLayerBuilder *builder, FxBox area, FxBeneath *beneath, GError **error)
{
    FxColor backdrop = fx_job_beneath(builder->job).color, colors[SAMPLES];
    FxPoint points[SAMPLES];
    spread_points(builder->layer, area, points);
    for (int i = 0; i < SAMPLES; i++)
        colors[i] = backdrop;
    for (int i = 0; i < MIN(builder->layer->index, builder->sites.count); i++) {
        const FxLayer *below = builder->sites.layers[i];
        if (!below || !fx_layer_covers(below))
            continue;
        if (!lay_on(builder->sites, below, points, colors, error))
            return false;
    }
    if (builder->layer->text)
        lay_shade(builder, points, colors);
    *beneath = fx_job_beneath(builder->job);
    for (int i = 0; i < SAMPLES; i++) {
        if (!fx_colors_match(colors[i], backdrop)) {
            *beneath = fx_beneath_sampled(colors, SAMPLES);
            break;
        }
    }
    return true;
}
