#include "plot/ground.h"

#include "drawing/canvas.h"
#include "geo/framing.h"
#include "plot/land_mask.h"

#include <math.h>

static const double dot_pitch = 8.6;                          // pens
static const double dot_radius = 0.3, row_height = 0.8660254; // pitches
static const double least_pitch =
    4.2; // pixels; as a view draws away, closer dots become a flat tone

typedef struct {
    const FxPlot *plot;
    const FxCamera *camera;
    FxRect window;
    double pen; // in the picture's pixels
    FxLandMask mask;
    cairo_surface_t *ink; // the land's, over the window
} Ground;

static FxLandMask frame_land(const FxPlot *plot, const FxCamera *camera, FxRect window)
{
    FxLandMask land = {.land = plot->land, .projection = plot->projection};
    cairo_matrix_init(&land.to_mask, camera->axis.x, camera->axis.y, -camera->axis.y,
                      camera->axis.x, camera->centre.x - window.x, camera->centre.y - window.y);
    cairo_matrix_t back = land.to_mask;
    cairo_matrix_invert(&back);
    FxPoint first = {G_MAXDOUBLE, G_MAXDOUBLE}, last = {-G_MAXDOUBLE, -G_MAXDOUBLE};
    for (int corner = 0; corner < 4; corner++) {
        FxPoint point = {corner % 2 ? window.width : 0, corner / 2 ? window.height : 0};
        cairo_matrix_transform_point(&back, &point.x, &point.y);
        first = (FxPoint){MIN(first.x, point.x), MIN(first.y, point.y)};
        last = (FxPoint){MAX(last.x, point.x), MAX(last.y, point.y)};
    }
    double right = plot->box.width / fx_plot_unit(plot) / 2,
           bottom = plot->box.height / fx_plot_unit(plot) / 2;
    first = (FxPoint){CLAMP(first.x, -right, right), CLAMP(first.y, -bottom, bottom)};
    last = (FxPoint){CLAMP(last.x, -right, right), CLAMP(last.y, -bottom, bottom)};
    land.bounds = fx_projection_bounds(
        &plot->projection, (FxBox){first.x, first.y, last.x - first.x, last.y - first.y});
    if (!plot->shows_far_south)
        land.bounds.south = MAX(land.bounds.south, MIN(FX_FAR_SOUTH, land.bounds.north));
    return land;
}

static void stamp_dot(const Ground *ground, FxPoint centre, double radius, double opacity)
{
    uint8_t *pixels = cairo_image_surface_get_data(ground->ink);
    int stride = cairo_image_surface_get_stride(ground->ink);
    double drawn = MAX(radius, 0.7), strength = 255 * opacity * radius * radius / (drawn * drawn);
    int left = (int)MAX(centre.x - drawn - 1, 0),
        right = (int)MIN(centre.x + drawn + 1, ground->window.width - 1);
    int top = (int)MAX(centre.y - drawn - 1, 0),
        bottom = (int)MIN(centre.y + drawn + 1, ground->window.height - 1);
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            double across = x + 0.5 - centre.x, down = y + 0.5 - centre.y;
            double covered = CLAMP(drawn + 0.5 - sqrt(across * across + down * down), 0, 1);
            uint8_t *pixel = &pixels[y * stride + x];
            *pixel = (uint8_t)(*pixel + covered * strength * (255 - *pixel) / 255 + 0.5);
        }
    }
}

// Rows of dots are staggered, so the mask has two pixels for each. A dot on a coast is as much
// smaller as it has less land.
static void stamp_dots(const Ground *ground, double pitch, double opacity)
{
    FxPoint cell = {pitch / 2, pitch * row_height};
    FxPoint centre = {ground->mask.to_mask.x0, ground->mask.to_mask.y0};
    FxPoint corner = {fmod(centre.x, pitch) - 2 * pitch, fmod(centre.y, 2 * cell.y) - 4 * cell.y};
    FxSize size = {(int)((ground->window.width - corner.x) / cell.x) + 4,
                   (int)((ground->window.height - corner.y) / cell.y) + 2};
    FxLandMask land = {.land = ground->mask.land,
                       .projection = ground->mask.projection,
                       .bounds = ground->mask.bounds,
                       .tolerance = 0.4,
                       .fill = 1};
    cairo_matrix_t to_cells;
    cairo_matrix_init(&to_cells, 1 / cell.x, 0, 0, 1 / cell.y, -corner.x / cell.x,
                      -corner.y / cell.y);
    cairo_matrix_multiply(&land.to_mask, &ground->mask.to_mask, &to_cells);
    cairo_surface_t *mask = fx_land_mask_draw(&land, size);
    for (int row = 0; row < size.height; row++) {
        const uint8_t *cells =
            cairo_image_surface_get_data(mask) + row * cairo_image_surface_get_stride(mask);
        for (int column = 1 + row % 2; column < size.width; column += 2) {
            double share = (cells[column - 1] + cells[column]) / 510.0;
            if (share > 0.04)
                stamp_dot(ground,
                          (FxPoint){corner.x + column * cell.x, corner.y + (row + 0.5) * cell.y},
                          dot_radius * pitch * sqrt(share), opacity);
        }
    }
    cairo_surface_destroy(mask);
    cairo_surface_mark_dirty(ground->ink);
}

// The marks of a crowd are little larger than dots, which must then be quieter.
static double choose_dot_opacity(const FxPlot *plot)
{
    return 0.46 * CLAMP(1.5 - 0.13 * log(MAX(plot->marks->len, 1)), 0.68, 1);
}

static void draw_land(Ground *ground, double pitch)
{
    double dot_opacity = choose_dot_opacity(ground->plot);
    FxLandMask *land = &ground->mask;
    double width = MAX((ground->plot->style == FX_LAND_OUTLINE ? 1.6 : 1.25) * ground->pen, 0.6);
    double resolved = CLAMP(3 * pitch / least_pitch - 1.99, 0, 1);
    land->tolerance = MAX(0.7, 0.7 * ground->pen);
    land->coast_width = width;
    land->line = 0.7;
    land->line_width = 1.4 * width;
    if (ground->plot->style == FX_LAND_DOTS) {
        double mean_ink = dot_opacity * G_PI * dot_radius * dot_radius / row_height;
        land->fill = (1 - resolved) * 1.3 * mean_ink;
    } else {
        land->fill = ground->plot->style == FX_LAND_SOLID ? 0.2 : 0;
        land->coast = ground->plot->style == FX_LAND_SOLID ? 0.36 : 0.85;
    }
    ground->ink = fx_land_mask_draw(land, (FxSize){ground->window.width, ground->window.height});
    if (ground->plot->style == FX_LAND_DOTS && resolved > 0)
        stamp_dots(ground, pitch, resolved * dot_opacity);
}

static void draw_route(const Ground *ground, cairo_t *cairo, const FxRoute *route, double scale)
{
    for (guint i = 0; i < route->waypoints->len; i++) {
        const FxWaypoint *waypoint = &g_array_index(route->waypoints, FxWaypoint, i);
        FxPoint point = fx_camera_see(ground->camera, waypoint->at).point;
        point = (FxPoint){CLAMP(point.x - ground->window.x, -4e6, 4e6),
                          CLAMP(point.y - ground->window.y, -4e6, 4e6)};
        if (waypoint->starts_piece)
            cairo_move_to(cairo, point.x, point.y);
        else
            cairo_line_to(cairo, point.x, point.y);
    }
    fx_canvas_use_color(cairo, route->color, ground->plot->route_opacity);
    cairo_set_line_width(cairo, MAX(route->width * scale, 0.6));
    cairo_stroke(cairo);
}

// The meridians at which the world is cut. They fade out toward the south and the north.
static void draw_sides(const Ground *ground, cairo_t *cairo)
{
    const FxPlot *plot = ground->plot;
    const int south = plot->shows_far_south ? -90 : (int)FX_FAR_SOUTH, north = 90, step = 2,
              fade = 30;
    cairo_set_line_width(cairo, MAX(1.5 * ground->pen, 0.7));
    for (int side = -1; side <= 1; side += 2) {
        for (int lat = south; lat < north; lat += step) {
            for (int end = lat; end <= lat + step; end += step) {
                FxPoint point = fx_project(
                    &plot->projection,
                    (FxLonLat){.lon = plot->projection.centre.lon + side * 179.999, .lat = end});
                cairo_matrix_transform_point(&ground->mask.to_mask, &point.x, &point.y);
                cairo_line_to(cairo, point.x, point.y);
            }
            fx_canvas_use_color(cairo, plot->land_color,
                                0.4 * fx_ease((double)MIN(lat - south, north - lat) / fade));
            cairo_stroke(cairo);
        }
    }
}

// A map that ends inside the picture fades out at its edges.
static void fade_edges(const Ground *ground, FxFrame *frame)
{
    FxRect window = ground->window;
    for (int y = 0; y < window.height; y++) {
        for (int x = 0; x < window.width; x++) {
            uint8_t *pixel = fx_frame_at(frame, x, y);
            if (pixel[3] == 0)
                continue;
            double kept = fx_camera_edge_fade(ground->camera,
                                              (FxPoint){window.x + x + 0.5, window.y + y + 0.5});
            for (int channel = 0; channel < 4 && kept < 1; channel++)
                pixel[channel] = (uint8_t)(pixel[channel] * kept + 0.5);
        }
    }
}

FxFrame *fx_ground_draw(const FxPlot *plot, const FxCamera *camera, FxRect window, double scale,
                        double dot_zoom)
{
    Ground ground = {.plot = plot,
                     .camera = camera,
                     .window = window,
                     .pen = plot->pen * scale,
                     .mask = frame_land(plot, camera, window)};
    draw_land(&ground, MAX(dot_pitch * ground.pen, least_pitch) * dot_zoom);
    FxFrame *frame = fx_frame_create((FxSize){window.width, window.height});
    cairo_t *cairo = fx_canvas_open(frame);
    fx_canvas_use_color(cairo, plot->land_color, 1);
    cairo_mask_surface(cairo, ground.ink, 0, 0);
    cairo_surface_destroy(ground.ink);
    if (plot->shows_sides)
        draw_sides(&ground, cairo);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_BEVEL);
    for (guint i = 0; i < plot->routes->len; i++)
        draw_route(&ground, cairo, fx_plot_route(plot, i), scale);
    fx_canvas_close(cairo, frame);
    if (camera->fade_width > 0)
        fade_edges(&ground, frame);
    return frame;
}
