#include "plot/camera.h"

#include <math.h>

static FxPoint heading(double degrees)
{
    return (FxPoint){cos(degrees * FX_DEGREE), sin(degrees * FX_DEGREE)};
}

static FxPoint turn(FxPoint point, FxPoint by)
{
    return (FxPoint){point.x * by.x - point.y * by.y, point.x * by.y + point.y * by.x};
}

FxCamera fx_camera_create(const FxPlot *plot, FxBox box, double rotation)
{
    double unit = MIN(box.width, box.height) / 2;
    return (FxCamera){.centre = {box.x + box.width / 2, box.y + box.height / 2},
                      .axis = turn((FxPoint){unit, 0}, heading(rotation)),
                      .spin = {1, 0},
                      .tilt = {1, 0},
                      .extent = {plot->box.width / fx_plot_unit(plot) / 2,
                                 plot->box.height / fx_plot_unit(plot) / 2},
                      .fade_width = plot->edge_fade};
}

FxCamera fx_camera_on_globe(FxCamera flat, const FxGlobeMotion *motion, double phase)
{
    double t = motion->reverse ? -phase : phase;
    t -= motion->linger * sin(2 * G_PI * t) / (2 * G_PI);
    double turned = motion->swing > 0 ? motion->swing * sin(2 * G_PI * (t - 0.1)) : 360 * t;
    flat.is_round = true;
    flat.axis = turn((FxPoint){flat.axis.x * motion->radius, flat.axis.y * motion->radius},
                     heading(motion->lean));
    flat.spin = heading(motion->facing - turned);
    flat.tilt = heading(motion->tilt);
    return flat;
}

FxSight fx_camera_see(const FxCamera *camera, FxVector at)
{
    double right = at.x * camera->spin.x - at.z * camera->spin.y;
    double front = at.x * camera->spin.y + at.z * camera->spin.x;
    double up = at.y * camera->tilt.x - front * camera->tilt.y;
    double near = at.y * camera->tilt.y + front * camera->tilt.x;
    FxPoint offset = turn((FxPoint){right, -up}, camera->axis);
    return (FxSight){.point = {camera->centre.x + offset.x, camera->centre.y + offset.y},
                     .facing = near,
                     .clearance =
                         camera->is_round ? MAX(near, sqrt(right * right + up * up) - 1) : 1};
}

double fx_sight_opacity(FxSight sight)
{
    return fx_ease(sight.facing / 0.25);
}

double fx_camera_edge_fade(const FxCamera *camera, FxPoint point)
{
    if (camera->fade_width == 0)
        return 1;
    FxPoint axis = camera->axis, offset = {point.x - camera->centre.x, point.y - camera->centre.y};
    double squared = axis.x * axis.x + axis.y * axis.y;
    FxPoint in_box = turn(offset, (FxPoint){axis.x / squared, -axis.y / squared});
    return fx_ease((camera->extent.x - fabs(in_box.x)) / camera->fade_width) *
           fx_ease((camera->extent.y - fabs(in_box.y)) / camera->fade_width);
}
