// A table's rows as marks and routes, on a radar, a map or a globe.
//
// A position is in the box units of effects, but with y up. On a flat plot its z is 1, and on a
// globe it is a vector from the Earth's centre. Sizes are in the job's pixels, and no view enlarges
// them.
#pragma once

#include "geo/land.h"
#include "geo/projection.h"
#include "table/number.h"

typedef struct {
    char *name;    // which other layers know it by; may be ""
    char *label;   // may be ""
    char *origin;  // "file:line", or NULL for a hub that is in no table
    FxLonLat site; // unless it is on a radar
    FxVector at;
    double amount;     // that its size shows, or -1
    double importance; // the greatest keep their labels
    double radius;
    FxColor color;
    double phase; // of the main motion, at which it lights up
    bool is_hub;
    bool is_hidden; // it lies outside a map's box
} FxMark;

// A route is in two pieces if it crosses the edge of a map.
typedef struct {
    FxVector at;
    float along; // its share of the way
    bool starts_piece;
} FxWaypoint;

typedef struct {
    int from, to; // marks
    GArray *waypoints;
    double amount; // that its width shows, or -1
    double width;
    FxColor color;
    double phase; // at which its comet sets out
} FxRoute;

// The share of a cycle for which a comet flies.
#define FX_FLIGHT 0.55

typedef struct {
    char *name;
    FxColor color;
} FxCategory;

// Words at a position, such as a ring's range.
typedef struct {
    char *text;
    FxVector at;
} FxAnnotation;

typedef enum { FX_PLOT_RADAR, FX_PLOT_MAP, FX_PLOT_GLOBE } FxPlotKind;
typedef enum { FX_LAND_DOTS, FX_LAND_SOLID, FX_LAND_OUTLINE } FxLandStyle;

// What the user has asked of a plot. A string is "" if it was not given, and is borrowed.
typedef struct {
    const char *data, *hub, *size_by, *color_by;
    FxBox box;    // in the job's pixels
    FxSize frame; // the job's
    FxColor color, accent;
    FxColor backdrop; // the opaque colour that is taken to lie beneath
    double glow;
    bool reverse;
    GPtrArray *notes;
} FxPlotParams;

// It is immutable once it is laid out.
typedef struct {
    FxPlotKind kind;
    FxBox box;
    double pen; // about a pixel of a 1080p frame, if the plot fills that
    FxColor color, accent, backdrop;
    double glow;
    GArray *marks, *routes, *annotations;
    GArray *drawing_order; // the indices of the marks, so that none hides a smaller one
    double route_opacity;

    // For the legend.
    char *color_title, *amount_title; // NULL if there are no categories, or no amounts
    GArray *categories;
    FxQuantity amount_unit;
    double greatest_amount, greatest_size; // the latter is a mark's radius, or a route's width
    bool sizes_routes;

    double rim;     // of a radar
    bool has_rings; // of its own, since its effect has none

    FxLand *land; // of a map, as are the rest
    FxLandStyle style;
    FxColor land_color;
    FxProjection projection; // into box units, with y down
    double edge_fade;        // how far in its edges fade, in box units; 0 if they are the frame's
    bool shows_far_south;
    bool shows_sides; // of the world, since a route leaves by one
} FxPlot;

FxPlot *fx_plot_create(FxPlotKind kind, const FxPlotParams *params);
void fx_plot_destroy(FxPlot *plot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxPlot, fx_plot_destroy)

static inline FxMark *fx_plot_mark(const FxPlot *plot, guint index)
{
    return &g_array_index(plot->marks, FxMark, index);
}

static inline FxRoute *fx_plot_route(const FxPlot *plot, guint index)
{
    return &g_array_index(plot->routes, FxRoute, index);
}

// How many of the job's pixels a box unit has.
static inline double fx_plot_unit(const FxPlot *plot)
{
    return MIN(plot->box.width, plot->box.height) / 2;
}

// Numbers from 0 to 1 that start at `first`, and lie as far apart round a cycle as can be.
double fx_stagger(guint index, double first);

// Once all the marks and routes are in, gives each its size, and staggers them.
void fx_plot_size(FxPlot *plot);

// The radius of a mark, or with `sizes_routes` the width of a route, that shows this amount.
double fx_plot_size_of(const FxPlot *plot, double amount);

// Returns a new string such as "$12,500" or "2.5 km".
char *fx_quantity_to_text(double value, const FxQuantity *unit);
