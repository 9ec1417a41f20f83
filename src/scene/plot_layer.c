#include "scene/plot_layer.h"

#include "base/file.h"
#include "geo/region.h"
#include "plot/globe.h"
#include "plot/map.h"
#include "plot/radar.h"
#include "scene/plot_places.h"

#include <string.h>

// clang-format off
#define TEXT(name, fallback, description) {name, FX_PARAM_TEXT, fallback, description, .unit = NULL}
#define ROW_PARAMS \
    TEXT("size_by", "", "A column of numbers, which the marks' areas or the routes' widths show"), \
    TEXT("color_by", "", "A column of colours or categories, in place of the one called color"), \
    TEXT("labels", "all", "How many labels to show at most: all, none or a number")
#define SITE_PARAMS \
    TEXT("data", "", "A table of places (name; lat and lon if it is no city) or routes (from, to)"), \
    TEXT("hub", "", "A row or a city, from which a route flies to each place"), \
    ROW_PARAMS, \
    TEXT("geo", "", "A GeoJSON file to draw in place of the Earth's land")

static const char *const styles[] = {"dots", "solid", "outline", NULL};

static const FxParam radar_params[] = {
    TEXT("data", "", "A table of contacts to show as the blips: name, bearing, range"),
    ROW_PARAMS,
};
static const FxParam globe_params[] = {SITE_PARAMS};
static const FxParam map_params[] = {
    {"color", FX_PARAM_COLOR, "#1fb8ff", "The marks and the routes", .role = FX_ROLE_MAIN},
    {"accent", FX_PARAM_COLOR, "#dcf6ff", "The hearts of marks and comets", .role = FX_ROLE_TINT},
    {"land", FX_PARAM_COLOR, "#4d88b8", "The land; by default a quiet shade of the colour", .unit = NULL},
    {"period", FX_PARAM_PERIOD, "4", "One flight along each route, and one ring from each mark", .min = 0.001, .max = 1e6},
    {"reverse", FX_PARAM_SWITCH, "false", "Fly the routes the other way", .unit = NULL},
    {"glow", FX_PARAM_NUMBER, "1", FX_GLOW_DESCRIPTION, .min = 0, .max = 1},
    {"style", FX_PARAM_CHOICE, "dots", "How the land is drawn; with geo, solid", .choices = styles},
    TEXT("region", "", "What to show: world, a continent, a country or SOUTH,WEST,NORTH,EAST"),
    SITE_PARAMS,
};
// clang-format on

// A loop of this many seconds is long enough for a globe to turn right round in.
static const double shortest_turn = 12;

FxPlotPart *fx_layer_plot_part(const FxLayer *layer)
{
    return layer->kind && layer->kind == fx_effect_kind_find(layer->kind->name) ? layer->part
                                                                                : NULL;
}

static bool draws_plot(const FxLayer *layer)
{
    const FxPlotPart *part = fx_layer_plot_part(layer);
    return part && part->plot && (part->plot->kind == FX_PLOT_MAP || part->plot->marks->len > 0);
}

bool fx_job_plots(const FxJob *job, int index)
{
    for (int i = 0; i < job->step_count; i++)
        if (draws_plot(job->steps[i].layers[index]))
            return true;
    return false;
}

static void destroy_copy(gpointer copy)
{
    fx_lettering_destroy(((FxPlotPart *)copy)->lettering);
    g_free(copy);
}

static void destroy_part(gpointer data)
{
    FxPlotPart *part = data;
    g_free(part->params);
    fx_plot_destroy(part->plot);
    g_ptr_array_unref(part->copies);
    destroy_copy(part);
}

static bool open_plot(FxLayerBuilder *builder, GError **error)
{
    FxLayer *layer = builder->layer;
    g_autoptr(GArray) params = g_array_new(FALSE, FALSE, sizeof(FxParam));
    layer->subject = layer->kind->name;
    if (fx_effect_is_built_in(layer->subject)) {
        layer->effect = fx_assets_effect(builder->assets, layer->subject, true, error);
        if (!layer->effect)
            return false;
        g_array_append_vals(params, layer->effect->params->data, layer->effect->params->len);
    }
    g_array_append_vals(params, layer->kind->params, layer->kind->param_count);
    layer->param_count = (int)params->len;
    FxPlotPart *part = layer->part = g_new(FxPlotPart, 1);
    *part = (FxPlotPart){.params = g_array_steal(params, NULL),
                         .zoom = 1,
                         .copies = g_ptr_array_new_with_free_func(destroy_copy)};
    layer->params = part->params;
    for (FxParam *param = part->params; param < part->params + layer->param_count; param++)
        param->adapts |= fx_word_in(
            param->name, "blips swing facing tilt linger lean land_ink diameter orbit land style");
    return true;
}

static int index_of(const FxLayer *layer, const char *name)
{
    return fx_param_find(layer->params, layer->param_count, name);
}

static double number_of(const FxLayer *layer, const char *name)
{
    return fx_layer_argument(layer, name)->value.number;
}

// Is "" if the layer has no such parameter.
static const char *text_of(const FxLayer *layer, const char *name)
{
    return index_of(layer, name) >= 0 ? fx_layer_argument(layer, name)->value.text : "";
}

static bool blame(const FxLayerBuilder *builder, const char *name, GError **error)
{
    return fx_setting_blame(builder->settings[index_of(builder->layer, name)], error);
}

static void change_default(const FxLayer *layer, const char *name, double number)
{
    if (!fx_layer_argument(layer, name)->given)
        fx_layer_argument(layer, name)->value.number = number;
}

// The file becomes one of the job's inputs.
static const char *resolve_path(FxLayerBuilder *builder, const char *name)
{
    FxArgument *argument = fx_layer_argument(builder->layer, name);
    if (!*argument->value.text)
        return "";
    argument->path =
        fx_setting_path(builder->settings[index_of(builder->layer, name)], builder->job->strings);
    argument->value.text = argument->path;
    g_ptr_array_add(builder->job->inputs, g_strdup(argument->path));
    return argument->path;
}

static bool read_own_land(FxLayerBuilder *builder, FxLand **land, GError **error)
{
    const char *path = resolve_path(builder, "geo");
    *land = *path ? fx_assets_land(builder->assets, path, error) : NULL;
    return *land || !*path;
}

static bool read_most_labels(const char *text, int *most, GError **error)
{
    *most = fx_word_in(text, "none false off no") ? 0 : FX_ALL_LABELS;
    if (!fx_word_in(text, "all true on yes none false off no") &&
        !fx_parse_whole(text, 0, G_MAXINT, most, NULL))
        return fx_refuse(error, "'%s' is not all, none or a number", text);
    return true;
}

static bool read_params(FxLayerBuilder *builder, FxPlotParams *params, GError **error)
{
    const FxLayer *layer = builder->layer;
    const FxJob *job = builder->job;
    *params = (FxPlotParams){.data = resolve_path(builder, "data"),
                             .hub = text_of(layer, "hub"),
                             .size_by = text_of(layer, "size_by"),
                             .color_by = text_of(layer, "color_by"),
                             .box = layer->box,
                             .frame = job->pass.size,
                             .color = fx_layer_argument(layer, "color")->value.color,
                             .accent = fx_layer_argument(layer, "accent")->value.color,
                             .backdrop = layer->beneath.color,
                             .glow = number_of(layer, "glow"),
                             .reverse = number_of(layer, "reverse") != 0,
                             .notes = job->notes};
    FxPlotPart *part = layer->part;
    part->origin = *params->data ? params->data : layer->subject;
    if (!*params->data && (*params->size_by || *params->color_by)) {
        fx_refuse(error, "there is no table to have that column; give one with --data");
        return blame(builder, *params->size_by ? "size_by" : "color_by", error);
    }
    return read_most_labels(text_of(layer, "labels"), &part->most_labels, error) ||
           blame(builder, "labels", error);
}

// Takes `plot`, which is NULL after an error.
static bool adopt(FxLayerBuilder *builder, FxPlot *plot, GError **error)
{
    fx_layer_plot_part(builder->layer)->plot = plot;
    if (!plot)
        return false;
    builder->layer->places = fx_plot_places_create(builder->job, builder->layer);
    guint plotted = 0;
    for (guint i = 0; plot->marks->len > 0 && i < builder->job->built->len; i++) {
        const FxPlotPart *part = fx_layer_plot_part(builder->job->built->pdata[i]);
        plotted += part && part->plot ? part->plot->marks->len + part->plot->routes->len : 0;
    }
    if (plotted > FX_MAX_PLOTTED)
        return fx_refuse(
            error, "the layers and steps have more marks and routes than the limit of %d in all",
            FX_MAX_PLOTTED);
    return true;
}

static bool finish_radar(FxLayerBuilder *builder, GError **error)
{
    const FxLayer *layer = builder->layer;
    FxPlotParams params;
    if (!read_params(builder, &params, error))
        return false;
    bool is_plain = layer->kind == &fx_kind_radar;
    FxScopeParams scope = {.rim = is_plain ? 0.84 : 0.86, // as RIM in their effects
                           .shows_rings = !is_plain || number_of(layer, "rings") != 0,
                           .draws_rings = is_plain};
    if (is_plain && *params.data)
        change_default(layer, "blips", 0);
    return adopt(builder, fx_radar_create(&params, scope, error), error);
}

// The colour, dulled and drawn toward the backdrop's opposite, so that marks stand out from it.
static FxColor choose_land_color(const FxPlotParams *params)
{
    FxColor color = params->color, grey = !fx_color_is_dark(params->backdrop)
                                              ? (FxColor){0x70, 0x78, 0x88, 255}
                                              : (FxColor){0x7b, 0x88, 0x9e, 255};
    return (FxColor){.r = (color.r + grey.r) / 2,
                     .g = (color.g + grey.g) / 2,
                     .b = (color.b + grey.b) / 2,
                     .a = 255};
}

static bool finish_map(FxLayerBuilder *builder, GError **error)
{
    const FxLayer *layer = builder->layer;
    FxPlotParams params;
    g_autoptr(FxLand) own_land = NULL;
    if (!read_params(builder, &params, error) || !read_own_land(builder, &own_land, error))
        return false;
    g_autoptr(GArray) region = g_array_new(FALSE, FALSE, sizeof(FxLonLat));
    if (*text_of(layer, "region") &&
        !fx_geo_region_outline(text_of(layer, "region"), region, error))
        return blame(builder, "region", error);
    if (own_land)
        change_default(layer, "style", FX_LAND_SOLID);
    FxArgument *land = fx_layer_argument(layer, "land");
    if (!land->given)
        land->value.color = choose_land_color(&params);
    FxBox box = layer->box;
    FxMapParams map = {.own_land = own_land,
                       .region = region,
                       .has_edges =
                           box.x > 0 || box.y > 0 || box.x + box.width < params.frame.width ||
                           box.y + box.height < params.frame.height || layer->rotation != 0,
                       .style = (FxLandStyle)number_of(layer, "style"),
                       .land_color = land->value.color};
    return adopt(builder, fx_map_create(&params, map, error), error);
}

// All of it must come into view, if there is anything on it to see.
static bool must_turn(const FxLayerBuilder *builder)
{
    const FxLayer *layer = builder->layer;
    return *text_of(layer, "data") || *text_of(layer, "hub") || builder->job->names_places ||
           fx_layer_argument(layer, "turn")->given;
}

static double globe_seconds(const FxLayerBuilder *builder)
{
    bool rocks =
        fx_layer_argument(builder->layer, "swing")->given && number_of(builder->layer, "swing") > 0;
    bool has_own_pace = fx_layer_argument(builder->layer, "turn")->given;
    return must_turn(builder) && (!rocks || has_own_pace) ? number_of(builder->layer, "turn") : 0;
}

bool fx_plot_follows_duration(const FxLayer *layer, const FxParam *param)
{
    return layer->kind == &fx_kind_globe && g_str_equal(param->name, "swing");
}

static void face_places(const FxLayer *layer, const FxPlot *plot)
{
    FxLonLat middle;
    double closeness = fx_globe_find_middle(plot, &middle);
    change_default(layer, "facing", round(middle.lon));
    change_default(layer, "tilt", round(CLAMP(0.6 * middle.lat * sqrt(closeness), -55, 55)));
    change_default(layer, "linger", round(80 * CLAMP(2 * closeness - 1, 0, 1)) / 100);
    change_default(layer, "lean", 0);
    change_default(layer, "land_ink", 0.5);
    change_default(layer, "diameter", layer->params[index_of(layer, "diameter")].max);
    change_default(layer, "orbit", 0);
}

static bool finish_globe(FxLayerBuilder *builder, GError **error)
{
    const FxLayer *layer = builder->layer;
    FxPlotParams params;
    g_autoptr(FxLand) own_land = NULL;
    if (!read_params(builder, &params, error) || !read_own_land(builder, &own_land, error))
        return false;
    fx_plot_supply_land(builder, own_land);
    if (must_turn(builder) || fx_pass_seconds(&builder->job->pass) >= shortest_turn)
        change_default(layer, "swing", 0);
    params.reverse = false; // which is the Earth's
    FxPlot *plot = fx_globe_create(&params, error);
    if (plot && plot->marks->len > 0)
        face_places(layer, plot);
    return adopt(builder, plot, error);
}

void fx_plot_supply_land(FxLayerBuilder *builder, const FxLand *own_land)
{
    const FxSource *source = builder->layer->effect->source;
    if (!source || !g_hash_table_contains(source->included, "<earth.glsl>"))
        return;
    g_autofree char *glsl = fx_globe_land_glsl(own_land);
    builder->layer->land = g_string_chunk_insert_const(builder->job->strings, glsl);
}

FxGlobeMotion fx_plot_globe_motion(const FxLayer *layer)
{
    return (FxGlobeMotion){.radius = number_of(layer, "diameter"),
                           .tilt = number_of(layer, "tilt"),
                           .lean = number_of(layer, "lean"),
                           .facing = number_of(layer, "facing"),
                           .swing = number_of(layer, "swing"),
                           .linger = number_of(layer, "linger"),
                           .reverse = number_of(layer, "reverse") != 0};
}

double fx_plot_first_turn(const FxJob *job, const FxLayer *layer)
{
    if (layer->kind != &fx_kind_globe)
        return 0;
    double loops = job->start / fx_pass_seconds(&job->pass) +
                   layer->phase / fx_layer_argument(layer, "period")->cycles;
    return loops * fx_layer_argument(layer, "turn")->cycles;
}

double fx_plot_turn(const FxJob *job, const FxLayer *layer, const FxPass *pass,
                    const FxMoment *moment)
{
    return layer->kind == &fx_kind_globe
               ? fx_time_phase(job, layer, index_of(layer, "turn"), pass, moment)
               : 0;
}

FxCamera fx_plot_camera(const FxLayer *layer, FxBox box, double turn)
{
    FxCamera flat = fx_camera_create(fx_layer_plot_part(layer)->plot, box, layer->rotation);
    if (layer->kind != &fx_kind_globe)
        return flat;
    FxGlobeMotion motion = fx_plot_globe_motion(layer);
    return fx_camera_on_globe(flat, &motion, turn);
}

// Each has its own layout, so one fades into the other as they move together. A globe cannot pass
// from rocking to turning either.
static bool plots_glide(const FxLayer *from, const FxLayer *to)
{
    if (from->kind == &fx_kind_globe &&
        (number_of(from, "swing") == 0) != (number_of(to, "swing") == 0))
        return false;
    return !draws_plot(from) && !draws_plot(to);
}

static const GPtrArray *font_files(const FxLayer *layer)
{
    const FxLettering *lettering = fx_layer_plot_part(layer)->lettering;
    return lettering ? lettering->font_files : NULL;
}

#define PLOT_KIND(table)                                                                           \
    .params = (table), .param_count = G_N_ELEMENTS(table), .open = open_plot,                      \
    .glides = plots_glide, .destroy_part = destroy_part, .font_files = font_files

const FxLayerKind fx_kind_radar = {
    .name = "radar", .finish = finish_radar, PLOT_KIND(radar_params)};

const FxLayerKind fx_kind_noise_radar = {
    .name = "noise-radar", .finish = finish_radar, PLOT_KIND(radar_params)};

const FxLayerKind fx_kind_globe = {.name = "globe",
                                   .finish = finish_globe,
                                   .seconds = globe_seconds,
                                   .find_spot = fx_globe_find_spot,
                                   .follow_spot = fx_globe_follow_spot,
                                   PLOT_KIND(globe_params)};

const FxLayerKind fx_kind_map = {.name = "map",
                                 .description = "The Earth's coasts, with your places and routes",
                                 .finish = finish_map,
                                 PLOT_KIND(map_params)};
