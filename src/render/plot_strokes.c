#include "render/plot_strokes.h"

#include "plot/radar.h"

// How far the light of a comet reaches, in widths of its route.
static const double comet_glow = 4;

typedef struct {
    const FxPlotShot *shot;
    FxStrokes *strokes;
    FxTiles *tiles;
    FxLine *line;   // is used again for each stroke
    bool shows_all; // each thing at its fullest reach
} Builder;

static double fract(double x)
{
    return x - floor(x);
}

// A comet's tail, as a share of its route. Hundreds of long ones would run together.
static double tail_of(const FxPlot *plot)
{
    return 0.45 * CLAMP(sqrt(300.0 / plot->routes->len), 0.35, 1);
}

static void set_color(FxStroke *stroke, FxColor color, double opacity)
{
    const uint8_t channels[] = {color.r, color.g, color.b, 255};
    for (int i = 0; i < 4; i++)
        stroke->color[i] = (float)(channels[i] * color.a * opacity / (255 * 255));
}

// Adds the builder's line, and starts another.
static void add(Builder *builder, FxPlotStrokeKind kind, FxStroke stroke)
{
    stroke.line = builder->line;
    if (builder->line->len > 1)
        fx_strokes_add(&builder->strokes[kind], &stroke, builder->tiles);
    g_array_set_size(builder->line, 0);
}

static FxStroke plain_line(FxColor color, double opacity, double width)
{
    FxStroke stroke = {.reach = width / 2 + 0.5, .values = {(float)width}};
    set_color(&stroke, color, opacity);
    return stroke;
}

static FxSight see_between(const FxCamera *camera, const FxWaypoint *from, double share)
{
    FxVector a = from[0].at, b = from[1].at;
    return fx_camera_see(camera, (FxVector){.x = fx_mix(a.x, b.x, share),
                                            .y = fx_mix(a.y, b.y, share),
                                            .z = fx_mix(a.z, b.z, share)});
}

// Where on a segment, between a share that is seen and one that is not, the globe starts to hide
// it.
static double find_horizon(const FxCamera *camera, const FxWaypoint *from, double seen,
                           double hidden)
{
    for (int i = 0; i < 8; i++) {
        double middle = (seen + hidden) / 2;
        if (see_between(camera, from, middle).clearance >= 0)
            seen = middle;
        else
            hidden = middle;
    }
    return seen;
}

// Adds what can be seen of the route between two shares of the way. A comet is told at which shares
// each of its strokes starts and ends, from its head at 0 to the end of its tail at -1.
static void add_stretch(Builder *builder, const FxRoute *route, double first, double last,
                        FxPlotStrokeKind kind, FxStroke stroke, double head)
{
    const FxCamera *camera = &builder->shot->camera;
    double tail = tail_of(builder->shot->plot);
    const FxWaypoint *points = (const FxWaypoint *)route->waypoints->data;
    for (const FxWaypoint *from = points; from + 1 < points + route->waypoints->len; from++) {
        double span = from[1].along - from->along;
        if (from[1].starts_piece)
            add(builder, kind, stroke);
        if (span <= 0 || from[1].along <= first || from->along >= last)
            continue;
        double start = MAX((first - from->along) / span, 0),
               end = MIN((last - from->along) / span, 1);
        bool starts_seen = see_between(camera, from, start).clearance >= 0;
        bool ends_seen = see_between(camera, from, end).clearance >= 0;
        if (!starts_seen && !ends_seen)
            continue;
        if (!starts_seen)
            start = find_horizon(camera, from, end, start);
        if (!ends_seen)
            end = find_horizon(camera, from, start, end);
        if (builder->line->len == 0) {
            fx_line_add(builder->line, see_between(camera, from, start).point);
            stroke.values[1] = (float)((from->along + start * span - head) / tail);
        }
        FxPoint point = see_between(camera, from, end).point;
        if (fx_distance(point, fx_line_end(builder->line, true)) > 0.05)
            fx_line_add(builder->line, point);
        stroke.values[2] = (float)((from->along + end * span - head) / tail);
        if (!ends_seen)
            add(builder, kind, stroke);
    }
    add(builder, kind, stroke);
}

// Where routes crowd, each comet is fainter and has less of a glow.
static void add_route(Builder *builder, const FxRoute *route)
{
    const FxPlotShot *shot = builder->shot;
    const FxPlot *plot = shot->plot;
    double width = MAX(route->width * shot->scale, 0.6);
    if (plot->kind == FX_PLOT_GLOBE)
        add_stretch(builder, route, 0, 1, FX_PLOT_LINES,
                    plain_line(route->color, MIN(1.5 * plot->route_opacity, 0.8), width), 0);

    double head = fract(shot->phase - route->phase) / FX_FLIGHT;
    double spread = width / 2 + MIN(width, 2.4 * plot->pen * shot->scale) * comet_glow *
                                    MIN(0.3 + 2 * plot->route_opacity, 1);
    FxStroke comet = {.reach = spread + 1, .values = {(float)width, 0, 0, (float)spread}};
    set_color(&comet, route->color,
              fx_ease(head / 0.08) * MIN(0.25 + 3.5 * plot->route_opacity, 1));
    if (builder->shows_all)
        add_stretch(builder, route, 0, 1, FX_PLOT_COMETS, comet, 0);
    else
        add_stretch(builder, route, head - tail_of(plot), head, FX_PLOT_COMETS, comet, head);
}

static void add_rings(Builder *builder)
{
    enum { SEGMENTS = 128 };
    const FxPlot *plot = builder->shot->plot;
    for (int ring = 1; ring < FX_RADAR_RINGS; ring++) {
        double radius = plot->rim * ring / FX_RADAR_RINGS;
        for (int i = 0; i <= SEGMENTS; i++) {
            double angle = 2 * G_PI * (i % SEGMENTS) / SEGMENTS;
            fx_line_add(builder->line,
                        fx_camera_see(&builder->shot->camera, (FxVector){.x = radius * cos(angle),
                                                                         .y = radius * sin(angle)})
                            .point);
        }
        add(builder, FX_PLOT_LINES,
            plain_line(plot->color, 0.4, MAX(1.6 * plot->pen * builder->shot->scale, 0.7)));
    }
}

// How lit a mark is, from 0 to 1, when it is that far through the cycle since its turn came.
static double flash(double age)
{
    return fx_ease(age / 0.02) * (1 - age) * (1 - age);
}

static double age_of(const FxPlotShot *shot, const FxMark *mark)
{
    bool beats_twice = mark->is_hub && shot->plot->kind != FX_PLOT_RADAR;
    return fract((beats_twice ? 2 : 1) * (shot->phase - mark->phase));
}

// A mark is a stroke with next to no length; see shaders/runtime/plot_mark.glsl.
static void add_mark(Builder *builder, const FxMark *mark)
{
    const FxPlotShot *shot = builder->shot;
    const FxPlot *plot = shot->plot;
    FxSight sight = fx_camera_see(&shot->camera, mark->at);
    if (mark->is_hidden || sight.facing <= 0)
        return;
    double radius = MAX(mark->radius * shot->scale, 0.8), age = age_of(shot, mark);
    double crowd = mark->is_hub ? 1.5 : CLAMP(1.5 - 0.17 * log(plot->marks->len), 0.3, 1);
    double travel = crowd * (mark->amount < 0 ? 2.8 * radius : 22 * plot->pen * shot->scale);
    double flight = MIN(age / (mark->is_hub ? 1 : 0.45), 1),
           ring = radius + travel * flight * (2 - flight);
    double glow = mark->amount < 0 ? (1 + 1.6 * MIN(crowd, 1)) * radius : 0;
    double reach = builder->shows_all ? radius + travel : flight < 1 ? ring : radius;
    FxStroke stroke = {
        .reach = MAX(reach + 2 * plot->pen * shot->scale, glow) + 1.5,
        .values = {(float)(mark->amount < 0 ? radius : -radius), (float)ring,
                   (float)(fx_ease(flight / 0.05) * (1 - flight) * (1 - flight) * MIN(crowd, 1)),
                   (float)(floor(16 * glow) + 0.999 * flash(age))}};
    set_color(&stroke, mark->color, fx_sight_opacity(sight));
    fx_line_add(builder->line, (FxPoint){sight.point.x - 1.0 / 64, sight.point.y});
    fx_line_add(builder->line, (FxPoint){sight.point.x + 1.0 / 64, sight.point.y});
    add(builder, FX_PLOT_MARKS, stroke);
}

// It runs along the sprite's middle; see shaders/runtime/plot_sprite.glsl.
static void add_sprite(Builder *builder, FxRect rect, FxPoint corner, double opacity)
{
    if (builder->shot->is_at_rest)
        corner = (FxPoint){round(corner.x), round(corner.y)};
    FxStroke stroke = {
        .reach = rect.height / 2.0 + 0.5,
        .color = {[3] = (float)opacity},
        .values = {(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height}};
    fx_line_add(builder->line, (FxPoint){corner.x, corner.y + rect.height / 2.0});
    fx_line_add(builder->line, (FxPoint){corner.x + rect.width, corner.y + rect.height / 2.0});
    add(builder, FX_PLOT_SPRITES, stroke);
}

static void add_label(Builder *builder, const FxLabel *label, FxRect rect)
{
    const FxPlotShot *shot = builder->shot;
    const FxMark *mark = label->mark != FX_NO_MARK ? fx_plot_mark(shot->plot, label->mark) : NULL;
    FxSight sight = fx_camera_see(&shot->camera, label->anchor);
    double opacity = shot->label_opacity * fx_label_opacity(label, shot->turn), scale = shot->scale;

    if (mark && shot->plot->kind == FX_PLOT_RADAR)
        opacity *= fx_mix(0.78, 1, flash(age_of(shot, mark)));
    if (opacity == 0)
        return;
    FxPoint at = sight.point;
    if (mark && label->has_leader) {
        FxPoint from, to;
        fx_label_leader(label, mark->radius, &from, &to);
        fx_line_add(builder->line, (FxPoint){at.x + scale * from.x, at.y + scale * from.y});
        fx_line_add(builder->line, (FxPoint){at.x + scale * to.x, at.y + scale * to.y});
        add(builder, FX_PLOT_LINES,
            plain_line(shot->lettering->ink, 0.6 * opacity,
                       MAX(1.2 * shot->plot->pen * scale, 0.7)));
    }
    add_sprite(builder, rect, (FxPoint){at.x + scale * label->box.x, at.y + scale * label->box.y},
               opacity);
}

static void add_legend(Builder *builder)
{
    const FxPlotShot *shot = builder->shot;
    const FxLegend *legend = &shot->lettering->legend;
    if (legend->entries->len == 0)
        return;
    FxRect rect = shot->sprite_rects[shot->lettering->labels->len];
    add_sprite(
        builder, rect,
        (FxPoint){round(legend->box.x * shot->frame_scale),
                  round((legend->box.y + legend->box.height) * shot->frame_scale) - rect.height},
        1);
}

static void add_all(Builder *builder)
{
    const FxPlotShot *shot = builder->shot;
    const FxPlot *plot = shot->plot;
    if (plot->has_rings)
        add_rings(builder);
    for (guint i = 0; i < plot->routes->len; i++)
        add_route(builder, fx_plot_route(plot, i));
    for (guint i = 0; i < plot->marks->len; i++)
        add_mark(builder, fx_plot_mark(plot, g_array_index(plot->drawing_order, int, i)));
    for (guint i = 0; i < shot->lettering->labels->len; i++)
        add_label(builder, &g_array_index(shot->lettering->labels, FxLabel, i),
                  shot->sprite_rects[i]);
    add_legend(builder);
}

void fx_plot_add_strokes(const FxPlotShot *shot, FxStrokes strokes[FX_PLOT_STROKE_KINDS],
                         FxTiles *tiles)
{
    g_autoptr(FxLine) line = fx_line_create();
    add_all(&(Builder){.shot = shot, .strokes = strokes, .tiles = tiles, .line = line});
}

// On a globe, anything may be anywhere: this is the box round its routes, marks and labels.
static void mark_round_globe(const FxPlotShot *shot, FxTiles *tiles)
{
    double radius = hypot(shot->camera.axis.x, shot->camera.axis.y);
    double reach = MAX(1.14 * radius + 20 * shot->plot->pen * shot->scale,
                       radius + 80 * shot->plot->pen * shot->scale) +
                   8;
    FxBox box = {-reach, -reach, 2 * reach, 2 * reach};
    for (guint i = 0; i < shot->lettering->labels->len; i++) {
        FxBox label = g_array_index(shot->lettering->labels, FxLabel, i).box;
        box = fx_box_union(box,
                           (FxBox){label.x * shot->scale - radius, label.y * shot->scale - radius,
                                   label.width * shot->scale + 2 * radius,
                                   label.height * shot->scale + 2 * radius});
    }
    box.x += shot->camera.centre.x;
    box.y += shot->camera.centre.y;
    fx_tiles_mark_box(tiles, box, 4);
}

void fx_plot_mark_reach(const FxPlotShot *shot, FxTiles *tiles)
{
    g_autoptr(FxLine) line = fx_line_create();
    FxStrokes unused[FX_PLOT_STROKE_KINDS] = {0};
    Builder builder = {
        .shot = shot, .strokes = unused, .tiles = tiles, .line = line, .shows_all = true};
    if (shot->camera.is_round) {
        mark_round_globe(shot, tiles);
        add_legend(&builder);
    } else {
        add_all(&builder);
    }
    for (int kind = 0; kind < FX_PLOT_STROKE_KINDS; kind++)
        fx_strokes_clear(&unused[kind]);
}
