#include "deck/outline.h"

#include "deck/shape.h"
#include "drawing/canvas.h"

#include <math.h>
#include <string.h>

static void trace_rounded_box(cairo_t *cairo, const xmlNode *preset, double width, double height)
{
    const char *formula = fx_xml_get(fx_markup_find(preset, "avLst/gd"), "fmla");
    bool is_given = formula && g_str_has_prefix(formula, "val ");
    double share = is_given ? g_ascii_strtod(formula + strlen("val "), NULL) / 100000 : 1 / 6.0;
    double radius = MIN(width, height) * (share > 0 ? MIN(share, 0.5) : 0);
    fx_canvas_trace_plate(cairo, (FxBox){.width = width, .height = height}, radius);
}

static void trace_ellipse(cairo_t *cairo, double width, double height)
{
    enum { SIDES = 180 };
    for (int i = 0; i < SIDES; i++)
        cairo_line_to(cairo, width / 2 * (1 + cos(2 * G_PI * i / SIDES)),
                      height / 2 * (1 + sin(2 * G_PI * i / SIDES)));
    cairo_close_path(cairo);
}

static bool trace_preset(cairo_t *cairo, const xmlNode *preset, double width, double height)
{
    if (fx_markup_has(preset, "prst", "roundRect")) {
        trace_rounded_box(cairo, preset, width, height);
    } else if (fx_markup_has(preset, "prst", "ellipse")) {
        trace_ellipse(cairo, width, height);
    } else if (fx_markup_has(preset, "prst", "line straightConnector1 rtTriangle")) {
        cairo_move_to(cairo, 0, 0);
        cairo_line_to(cairo, width, height);
        if (fx_markup_has(preset, "prst", "rtTriangle")) {
            cairo_line_to(cairo, 0, height);
            cairo_close_path(cairo);
        }
    } else {
        cairo_rectangle(cairo, 0, 0, width, height);
        return !preset || fx_markup_has(preset, "prst", "rect");
    }
    return true;
}

// Is false for an arc, or for a point that a formula gives.
static bool trace_segment(cairo_t *cairo, const xmlNode *segment, FxPoint scale)
{
    FxPoint points[3] = {0};
    int count = 0;
    FX_EACH_CHILD (point, segment) {
        FxPoint at = {.x = scale.x * fx_markup_number(point, "x", NAN),
                      .y = scale.y * fx_markup_number(point, "y", NAN)};
        if (count == 3 || !isfinite(at.x + at.y))
            return false;
        points[count++] = at;
    }
    if (fx_xml_is(segment, "moveTo"))
        cairo_move_to(cairo, points[0].x, points[0].y);
    else if (fx_xml_is(segment, "lnTo"))
        cairo_line_to(cairo, points[0].x, points[0].y);
    else if (fx_xml_is(segment, "cubicBezTo"))
        cairo_curve_to(cairo, points[0].x, points[0].y, points[1].x, points[1].y, points[2].x,
                       points[2].y);
    else if (fx_xml_is(segment, "close"))
        cairo_close_path(cairo);
    return fx_xml_is(segment, "moveTo lnTo cubicBezTo close");
}

static bool trace_freeform(cairo_t *cairo, const xmlNode *paths, double width, double height)
{
    FX_EACH_CHILD (path, paths) {
        FxPoint scale = {.x = width / MAX(1, fx_markup_number(path, "w", width)),
                         .y = height / MAX(1, fx_markup_number(path, "h", height))};
        FX_EACH_CHILD (segment, path)
            if (!trace_segment(cairo, segment, scale))
                return false;
    }
    return true;
}

bool fx_outline_trace(cairo_t *cairo, FxDeckShape shape, double width, double height)
{
    cairo_new_path(cairo);
    const xmlNode *geometry = NULL;
    FX_EACH_ANCESTOR (each, shape)
        if (!geometry)
            geometry = fx_markup_child(fx_markup_child(each.element, "spPr"), "prstGeom custGeom");
    if (!fx_xml_is(geometry, "custGeom"))
        return trace_preset(cairo, geometry, width, height);
    if (trace_freeform(cairo, fx_markup_child(geometry, "pathLst"), width, height))
        return true;
    cairo_new_path(cairo);
    cairo_rectangle(cairo, 0, 0, width, height);
    return false;
}
