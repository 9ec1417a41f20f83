#include "scene/view.h"

#include "scene/space.h"

#include <math.h>

// Moves one side of a view so that it lies within the limits, if it can.
static void keep_within(double *start, double length, double first, double room)
{
    if (length <= room + 1e-9)
        *start = MAX(first, MIN(*start, first + room - length));
}

static bool check_view(FxBox box, FxSpace space, FxSize frame, GError **error)
{
    const double slack = 0.75; // for a size that was rounded
    if (box.width <= 0 || box.height <= 0)
        return fx_refuse(error, "a view needs a width and a height above zero");
    if (box.x < -slack || box.y < -slack || box.x + box.width > frame.width + slack ||
        box.y + box.height > frame.height + slack)
        return fx_refuse(error, "this reaches outside the %.0fx%.0f scene",
                         space.box.width / space.scale, space.box.height / space.scale);
    if (MIN(frame.width / box.width, frame.height / box.height) > FX_MAX_ZOOM)
        return fx_refuse(error, "this is past the limit of %d times for a zoom", FX_MAX_ZOOM);
    return true;
}

// A place is shown with what lies round it, where marks and labels go.
static FxBox surround(FxBox place, FxSize frame)
{
    const double most_filled = 0.6, most_zoom = 3;
    double share = MAX(place.width / frame.width, place.height / frame.height) / most_filled;
    share = CLAMP(share, 1 / most_zoom, 1);
    FxPoint centre = fx_box_centre(place);
    return (FxBox){centre.x - share * frame.width / 2, centre.y - share * frame.height / 2,
                   share * frame.width, share * frame.height};
}

static bool find_box(const FxLengths *given, FxSites sites, FxSpace scene, FxSize frame, FxBox *box,
                     GError **error)
{
    if (given->place) {
        if (!fx_sites_find_box(sites, given->place, box, error))
            return false;
        *box = surround(*box, frame);
        return true;
    }
    fx_space_locate(scene, given->items, &box->x, &box->y);
    fx_space_measure(scene, given->items + 2, &box->width, &box->height);
    return check_view(*box, scene, frame, error);
}

bool fx_view_resolve(const FxOptions *options, FxSites sites, FxSize space, FxSize frame,
                     FxBox *view, GError **error)
{
    const FxSetting *setting = FX_SETTING_OF(options, view);
    *view = (FxBox){0, 0, frame.width, frame.height};
    if (!setting)
        return true;
    FxSpace scene = fx_space_of(setting, space, frame);
    FxBox box;
    if (!find_box(&options->view, sites, scene, frame, &box, error))
        return fx_setting_blame(setting, error);

    double share = MIN(1, MAX(box.width / frame.width, box.height / frame.height));
    view->width *= share;
    view->height *= share;
    view->x = box.x + (box.width - view->width) / 2;
    view->y = box.y + (box.height - view->height) / 2;
    // Margins beside a picture come into view only if they were asked for, or cannot be avoided.
    if (box.x >= scene.box.x && box.x + box.width <= scene.box.x + scene.box.width)
        keep_within(&view->x, view->width, scene.box.x, scene.box.width);
    if (box.y >= scene.box.y && box.y + box.height <= scene.box.y + scene.box.height)
        keep_within(&view->y, view->height, scene.box.y, scene.box.height);
    keep_within(&view->x, view->width, 0, frame.width);
    keep_within(&view->y, view->height, 0, frame.height);
    return true;
}

FxBox fx_view_mix(FxBox from, FxBox to, double mix)
{
    double growth = to.width / from.width;
    if (fabs(growth - 1) > 1e-6)
        mix = (pow(growth, mix) - 1) / (growth - 1);
    return fx_box_mix(from, to, mix);
}

FxBox fx_view_show(FxBox view, FxSize frame, FxBox box)
{
    double zoom = frame.width / view.width;
    return (FxBox){(box.x - view.x) * zoom, (box.y - view.y) * zoom, box.width * zoom,
                   box.height * zoom};
}
