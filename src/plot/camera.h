// Where a plot's positions are seen in a picture.
#pragma once

#include "plot/plot.h"

typedef struct {
    FxPoint centre;
    FxPoint axis; // one unit to the right, in the picture
    bool is_round;
    FxPoint spin, tilt; // the cosine and sine of the longitude and latitude that a globe shows
    FxPoint extent;     // half the size of a map's box, in units
    double fade_width;  // in units, of a map's edges if they are inside the frame; else 0
} FxCamera;

// How the globe effect's parameters of these names move it.
typedef struct {
    double radius, tilt, lean, facing, swing, linger;
    bool reverse;
} FxGlobeMotion;

// For a plot that is seen in `box`, turned clockwise by `rotation` degrees.
FxCamera fx_camera_create(const FxPlot *plot, FxBox box, double rotation);

// Makes it look at the globe as that is at a phase of its turn. It must agree with globe.glsl.
FxCamera fx_camera_on_globe(FxCamera flat, const FxGlobeMotion *motion, double phase);

typedef struct {
    FxPoint point;
    double facing;    // 1 for what faces the camera, and 0 or less behind a globe's edge
    double clearance; // is below 0 for what is hidden by the globe
} FxSight;

FxSight fx_camera_see(const FxCamera *camera, FxVector at);

// How much of what lies on the ground there is seen, from 0 to 1.
double fx_sight_opacity(FxSight sight);

// Likewise for a point of the picture, by how near it is to the edges of a map.
double fx_camera_edge_fade(const FxCamera *camera, FxPoint point);
