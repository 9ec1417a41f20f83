// What moves on a diagram, and how it looks. Lengths are as in shapes.h.
#pragma once

#include "base/routes.h"
#include "diagram/diagram.h"

typedef struct {
    const GArray *flows;  // FxLeg: the edges on which something always moves
    const GArray *route;  // FxLeg: those that one pulse follows in turn
    const GArray *alerts; // int: places
    bool is_dashed, is_reversed;
    const FxColor *color; // NULL for colours that suit the diagram
    FxColor alert_color, paper;
    double weight; // 1 suits the diagram
    double glow;   // 0 is flat
} FxTrafficParams;

// One line, and what shaders/runtime/traffic.glsl draws along it.
typedef struct {
    FxLine *line;
    FxColor color;
    double reach;   // how far from the line that is
    double offset;  // how far the traffic has gone when it gets here
    double spacing; // from one pulse or dash to the next
    double radius;  // of a pulse, or half the width of a line
    double length;  // of a dash, of a pulse's tail, or of the way for which a node stays lit
} FxTrack;

// In the order of drawing.
typedef enum {
    FX_DASHES,
    FX_PULSES,
    FX_ARRIVALS,
    FX_JOURNEY,
    FX_ALERTS,
    FX_TRAFFIC_KINDS
} FxTrafficKind;

typedef struct {
    GArray *tracks[FX_TRAFFIC_KINDS]; // FxTrack
    double travel[FX_TRAFFIC_KINDS];  // how far each kind goes in one cycle
    bool *is_replaced;                // each edge, by dashes
    double *reaches;                  // of all that moves on each edge; 0 if nothing does
    double glow;
    bool is_on_dark;
} FxTraffic;

FxTraffic *fx_traffic_create(const FxDiagram *diagram, const FxTrafficParams *params);
void fx_traffic_destroy(FxTraffic *traffic);

// Whether a track of a journey or of its arrivals may show anything, when it has come so far.
bool fx_track_is_lit(const FxTrack *track, FxTrafficKind kind, double travelled);

// How often all of it looks the same again in one cycle, as dashes do; 0 if nothing moves.
int fx_traffic_repeats(const FxTraffic *traffic);
