#include "plot/plot.h"

#include <math.h>
#include <string.h>

static void clear_mark(gpointer mark)
{
    g_free(((FxMark *)mark)->name);
    g_free(((FxMark *)mark)->label);
    g_free(((FxMark *)mark)->origin);
}

static void clear_route(gpointer route)
{
    g_clear_pointer(&((FxRoute *)route)->waypoints, g_array_unref);
}

static void clear_category(gpointer category)
{
    g_free(((FxCategory *)category)->name);
}

static void clear_annotation(gpointer annotation)
{
    g_free(((FxAnnotation *)annotation)->text);
}

static GArray *create_array(guint size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, FALSE, size);
    g_array_set_clear_func(array, clear);
    return array;
}

// It shrinks more slowly than the box, so that a small plot can still be read.
static double choose_pen(FxPlotKind kind, FxBox box, FxSize frame)
{
    double of_frame = sqrt((double)frame.width * frame.height / (1920 * 1080));
    double of_box = kind == FX_PLOT_MAP ? sqrt(box.width * box.height / (1920 * 1080))
                                        : MIN(box.width, box.height) / 1080;
    return pow(MIN(of_box, of_frame), 0.7) * pow(of_frame, 0.3);
}

FxPlot *fx_plot_create(FxPlotKind kind, const FxPlotParams *params)
{
    FxPlot *plot = g_new(FxPlot, 1);
    *plot = (FxPlot){.kind = kind,
                     .box = params->box,
                     .pen = choose_pen(kind, params->box, params->frame),
                     .color = params->color,
                     .accent = params->accent,
                     .backdrop = params->backdrop,
                     .glow = params->glow,
                     .marks = create_array(sizeof(FxMark), clear_mark),
                     .drawing_order = create_array(sizeof(int), NULL),
                     .routes = create_array(sizeof(FxRoute), clear_route),
                     .annotations = create_array(sizeof(FxAnnotation), clear_annotation),
                     .categories = create_array(sizeof(FxCategory), clear_category)};
    return plot;
}

void fx_plot_destroy(FxPlot *plot)
{
    if (!plot)
        return;
    g_array_unref(plot->marks);
    g_array_unref(plot->drawing_order);
    g_array_unref(plot->routes);
    g_array_unref(plot->annotations);
    g_array_unref(plot->categories);
    g_free(plot->color_title);
    g_free(plot->amount_title);
    fx_land_unref(plot->land);
    g_free(plot);
}

static double plain_radius(const FxPlot *plot)
{
    return plot->pen * CLAMP(15 * pow(MAX(plot->marks->len, 1), -0.22), 1.8, 10);
}

// It is the larger the more it stands out from the rest, and together they leave the land in sight.
static double choose_greatest_radius(const FxPlot *plot)
{
    const double most_area = 0.1 * 1920 * 1080; // square pens
    double shares = 0;
    for (guint i = 0; i < plot->marks->len && plot->greatest_amount > 0; i++)
        shares += MAX(fx_plot_mark(plot, i)->amount, 0) / plot->greatest_amount;
    shares = MAX(shares, 1);
    double radius =
        MIN(72 * pow(shares * plot->marks->len * 2, -0.125), sqrt(most_area / G_PI / shares));
    return plot->pen * MIN(radius, 46) * (plot->kind == FX_PLOT_MAP ? 1 : 0.75);
}

double fx_plot_size_of(const FxPlot *plot, double amount)
{
    double share = plot->greatest_amount > 0 ? amount / plot->greatest_amount : 0;
    if (plot->sizes_routes)
        return MAX(share * plot->greatest_size, 0.7 * plot->pen);
    // The least must still stand out from the land's dots.
    double least = MIN(0.85 * plain_radius(plot), 3.6 * plot->pen);
    return MAX(sqrt(share) * plot->greatest_size, least);
}

double fx_stagger(guint index, double first)
{
    const double golden = 0.6180339887498949;
    return fmod(index * golden + first, 1);
}

// Large bubbles lie under small ones, and all under plain marks, of which the hub is on top.
static int undermost_first(const void *a, const void *b, void *plot)
{
    const FxMark *one = fx_plot_mark(plot, *(const int *)a),
                 *other = fx_plot_mark(plot, *(const int *)b);
    if (one->amount != other->amount)
        return one->amount > other->amount ? -1 : 1;
    return one->is_hub - other->is_hub;
}

void fx_plot_size(FxPlot *plot)
{
    const double first_phase = 0.62; // so that a comet is under way in frame 0
    double routes = MAX(plot->routes->len, 1), radius = plain_radius(plot);
    double width = plot->pen * CLAMP(3.4 * pow(routes, -0.2), 0.8, 2.4);
    plot->greatest_size = plot->sizes_routes ? 4 * width : choose_greatest_radius(plot);
    plot->route_opacity = CLAMP(1.1 * pow(routes, -0.32), 0.04, 0.6);
    for (guint i = 0; i < plot->marks->len; i++) {
        FxMark *mark = fx_plot_mark(plot, i);
        mark->radius = mark->is_hub ? MAX(1.3 * radius, 7 * plot->pen) : radius;
        if (mark->amount >= 0)
            mark->radius = fx_plot_size_of(plot, mark->amount);
        mark->phase = fx_stagger(i, first_phase);
        g_array_append_val(plot->drawing_order, i);
    }
    g_array_sort_with_data(plot->drawing_order, undermost_first, plot);
    for (guint i = 0; i < plot->routes->len; i++) {
        FxRoute *route = fx_plot_route(plot, i);
        route->width = route->amount >= 0 ? fx_plot_size_of(plot, route->amount) : width;
        route->phase = fx_stagger(i, first_phase);
        fx_plot_mark(plot, route->to)->phase = route->phase + FX_FLIGHT;
    }
}

char *fx_quantity_to_text(double value, const FxQuantity *unit)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%.12g", value);
    gssize whole = (gssize)strspn(text->str, "0123456789");
    for (gssize at = whole - 3; at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    bool is_set_apart = g_utf8_strlen(unit->after, -1) > 1 || g_str_equal(unit->after, "m");
    g_string_append_printf(text, "%s%s", is_set_apart ? " " : "", unit->after);
    return g_string_free(g_string_prepend(text, unit->before), FALSE);
}
