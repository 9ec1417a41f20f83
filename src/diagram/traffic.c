#include "diagram/traffic.h"

#include "diagram/palette.h"

#include <libavutil/mathematics.h>

// In units; see FxDiagram.
static const double pulse_radius = 3.7, flow_tail = 42, journey_tail = 70;
static const double dash_travel = 64; // in a cycle
static const double halo = 2.4;       // a pulse's, in its radii

typedef struct {
    const FxDiagram *diagram;
    const FxTrafficParams *params;
    FxTraffic *traffic;
    double unit;
    FxColor accent;
} Planner;

static void clear_track(gpointer track)
{
    g_array_unref(((FxTrack *)track)->line);
}

static const FxEdgeLook *look_of(const Planner *planner, FxLeg leg)
{
    return &g_array_index(planner->diagram->looks, FxEdgeLook, leg.edge);
}

static const FxShape *shaft_of(const Planner *planner, FxLeg leg)
{
    return look_of(planner, leg)->shafts->pdata[0];
}

static FxLeg leg_at(const Planner *planner, const GArray *legs, guint index)
{
    bool is_reversed = planner->params->is_reversed;
    FxLeg leg = g_array_index(legs, FxLeg, is_reversed ? legs->len - 1 - index : index);
    leg.backwards ^= is_reversed;
    return leg;
}

static FxLine *line_of(const Planner *planner, FxLeg leg)
{
    FxLine *line = fx_line_create();
    fx_leg_append(planner->diagram->places, leg, line);
    return line;
}

static double length_of(const Planner *planner, FxLeg leg)
{
    return fx_line_length(fx_edge_at(planner->diagram->places, leg.edge)->points);
}

// `edge` is the one that the track lies on, or -1.
static void add(const Planner *planner, FxTrafficKind kind, int edge, FxTrack track)
{
    g_array_append_val(planner->traffic->tracks[kind], track);
    if (edge >= 0)
        planner->traffic->reaches[edge] = MAX(planner->traffic->reaches[edge], track.reach);
}

// Returns a new line from the middle of this one to its end.
static FxLine *second_half(const FxLine *line)
{
    double half = fx_line_length(line) / 2, along = 0;
    FxLine *rest = fx_line_create();
    fx_line_add(rest, fx_line_at(line, half));
    for (guint i = 1; i < line->len; i++) {
        along += fx_distance(fx_line_points(line)[i - 1], fx_line_points(line)[i]);
        if (along > half)
            fx_line_add(rest, fx_line_points(line)[i]);
    }
    return rest;
}

// A line that was dashed keeps about its own pattern. All patterns fit the travel a whole number of
// times, so that they march at one speed and close together.
static void add_dashes(const Planner *planner, FxLeg leg)
{
    const double most_in_cycle = 8, plain_spacing = 12.8, plain_share = 0.6;
    const FxShape *shaft = shaft_of(planner, leg);
    double width = MAX(shaft->width, 1.2 * planner->unit) * planner->params->weight;
    bool has_pattern =
        shaft->dash > 0 && shaft->gap > 0 && shaft->dash + shaft->gap < dash_travel * planner->unit;
    double wanted =
        has_pattern ? shaft->dash + shaft->gap : MAX(plain_spacing * planner->unit, 5 * width);
    double travel = planner->traffic->travel[FX_DASHES] = dash_travel * planner->unit;
    double spacing = travel / CLAMP(round(travel / wanted), 1, most_in_cycle);
    FxTrack track = {.color = shaft->stroke.a ? shaft->stroke : planner->accent,
                     .reach = width / 2,
                     .spacing = spacing,
                     .radius = width / 2,
                     .length = spacing *
                               (has_pattern ? CLAMP(shaft->dash / wanted, 0.3, 0.7) : plain_share)};
    if (planner->params->color)
        track.color = *planner->params->color;
    bool has_two_heads = look_of(planner, leg)->has_two_heads;
    for (int way = 0; way <= has_two_heads; way++) {
        g_autoptr(FxLine) whole = line_of(planner, (FxLeg){leg.edge, leg.backwards != way});
        track.line = has_two_heads ? second_half(whole) : g_array_ref(whole);
        add(planner, FX_DASHES, leg.edge, track);
    }
    planner->traffic->is_replaced[leg.edge] = true;
}

static FxTrack create_pulse(const Planner *planner, FxLeg leg, double boldness)
{
    const FxTrafficParams *params = planner->params;
    const FxShape *shaft = shaft_of(planner, leg);
    double radius = MAX(pulse_radius * planner->unit, 0.8 * shaft->width + 2 * planner->unit);
    radius *= boldness * params->weight;
    return (FxTrack){.line = line_of(planner, leg),
                     .color = params->color
                                  ? *params->color
                                  : fx_pulse_color(shaft->stroke, planner->accent, params->paper),
                     .reach = halo * radius,
                     .radius = radius};
}

// Pulses leave a node just after they first reach it, so that the eye follows them through.
static double *time_departures(const Planner *planner, const GArray *legs)
{
    const double stay = 24 * planner->unit;
    const FxPlaces *places = planner->diagram->places;
    // Each is by the index of a place plus one, so that loose ends share the first.
    g_autofree double *reached = g_new0(double, places->places->len + 1);
    g_autofree bool *is_fed = g_new0(bool, places->places->len + 1);
    g_autofree bool *is_timed = g_new0(bool, legs->len + 1);
    for (guint i = 0; i < legs->len; i++)
        is_fed[1 + fx_leg_end(places, leg_at(planner, legs, i), true)] = true;
    is_fed[0] = false;
    double *departures = g_new0(double, legs->len + 1);
    for (guint left = legs->len; left > 0;) {
        guint before = left, waiting = 0;
        for (guint i = 0; i < legs->len; i++) {
            FxLeg leg = leg_at(planner, legs, i);
            int from = 1 + fx_leg_end(places, leg, false), to = 1 + fx_leg_end(places, leg, true);
            if (is_timed[i] || is_fed[from]) {
                waiting = is_timed[i] || waiting ? waiting : (guint)from;
                continue;
            }
            departures[i] = reached[from];
            is_timed[i] = true;
            left--;
            if (is_fed[to])
                reached[to] = reached[from] + length_of(planner, leg) + stay;
            is_fed[to] = false;
        }
        if (left == before) // all the rest are in cycles
            is_fed[waiting] = false;
    }
    return departures;
}

// Starts the loop when most edges show a pulse, since frame 0 is also the slide's still.
static void choose_start(GArray *tracks, double spacing)
{
    enum { TRIES = 32 };
    int counts[TRIES] = {0}, best = 0;
    for (guint i = 0; i < tracks->len; i++) {
        const FxTrack *track = &g_array_index(tracks, FxTrack, i);
        double length = fx_line_length(track->line);
        for (int start = 0; start < TRIES; start++) {
            double head = start * spacing / TRIES - track->offset;
            head -= spacing * floor(head / spacing);
            counts[start] += head > MIN(0.3 * length, track->length) && head < 0.85 * length;
        }
    }
    for (int start = 0; start < TRIES; start++)
        best = counts[start] > counts[best] ? start : best;
    for (guint i = 0; i < tracks->len; i++)
        g_array_index(tracks, FxTrack, i).offset -= best * spacing / TRIES;
}

static double mean_length(const Planner *planner, const GArray *legs)
{
    double sum = 0;
    for (guint i = 0; i < legs->len; i++)
        sum += length_of(planner, leg_at(planner, legs, i));
    return sum / legs->len;
}

static void add_pulses(const Planner *planner, const GArray *legs)
{
    double unit = planner->unit, tail = flow_tail * unit;
    double spacing = CLAMP(mean_length(planner, legs) + tail, 110 * unit, 300 * unit);
    spacing = MAX(spacing, tail + 16 * pulse_radius * unit * planner->params->weight);
    planner->traffic->travel[FX_PULSES] = spacing;
    g_autofree double *departures = time_departures(planner, legs);
    for (guint i = 0; i < legs->len; i++) {
        FxLeg leg = leg_at(planner, legs, i);
        for (int way = 0; way <= look_of(planner, leg)->has_two_heads; way++) {
            FxTrack track = create_pulse(planner, (FxLeg){leg.edge, leg.backwards != way}, 1);
            track.offset = departures[i] + way * spacing / 2;
            track.spacing = spacing;
            track.length = tail;
            add(planner, FX_PULSES, leg.edge, track);
        }
    }
    choose_start(planner->traffic->tracks[FX_PULSES], spacing);
}

static FxTrack create_light(const Planner *planner, int place, FxColor color, double reach)
{
    return (FxTrack){.line = g_array_ref(planner->diagram->outlines->pdata[place]),
                     .color = color,
                     .reach = reach * planner->unit * MAX(planner->params->weight, 1),
                     .radius = 1.25 * planner->unit * planner->params->weight};
}

// The pulse rests in each node for as long as that is lit, and for longer in the last.
static void add_journey(const Planner *planner, const GArray *legs)
{
    const double boldness = 1.3, glow = 12;
    const FxPlaces *places = planner->diagram->places;
    double mean = mean_length(planner, legs), tail = MIN(journey_tail * planner->unit, 0.6 * mean);
    double rest = MAX(tail, 0.35 * mean), gone = rest;
    double whole = legs->len * (mean + rest) + 2.5 * rest;
    planner->traffic->travel[FX_JOURNEY] = planner->traffic->travel[FX_ARRIVALS] = whole;
    int reached = FX_LOOSE_END;
    for (guint i = 0; i < legs->len; i++) {
        FxLeg leg = leg_at(planner, legs, i);
        FxTrack pulse = create_pulse(planner, leg, boldness);
        pulse.offset = gone;
        pulse.spacing = whole;
        pulse.length = tail;
        add(planner, FX_JOURNEY, leg.edge, pulse);
        for (int last = 0; last <= 1; last++) {
            int place = fx_leg_end(places, leg, last);
            if (place < 0 || (!last && place == reached))
                continue;
            FxTrack light = create_light(planner, place, pulse.color, glow);
            light.offset = last ? gone + length_of(planner, leg) : gone - rest;
            light.spacing = whole;
            light.length = rest;
            add(planner, FX_ARRIVALS, -1, light);
        }
        reached = fx_leg_end(places, leg, true);
        gone += length_of(planner, leg) + rest;
    }
}

// Returns the legs without those that repeat an edge.
static GArray *each_edge_once(const FxDiagram *diagram, const GArray *legs)
{
    g_autofree bool *is_there = g_new0(bool, diagram->looks->len + 1);
    GArray *once = g_array_new(FALSE, FALSE, sizeof(FxLeg));
    for (guint i = 0; i < legs->len; i++) {
        FxLeg leg = g_array_index(legs, FxLeg, i);
        if (!is_there[leg.edge])
            g_array_append_val(once, leg);
        is_there[leg.edge] = true;
    }
    return once;
}

FxTraffic *fx_traffic_create(const FxDiagram *diagram, const FxTrafficParams *params)
{
    FxTraffic *traffic = g_new0(FxTraffic, 1);
    for (int kind = 0; kind < FX_TRAFFIC_KINDS; kind++) {
        traffic->tracks[kind] = g_array_new(FALSE, FALSE, sizeof(FxTrack));
        g_array_set_clear_func(traffic->tracks[kind], clear_track);
    }
    traffic->is_replaced = g_new0(bool, diagram->looks->len + 1);
    traffic->reaches = g_new0(double, diagram->looks->len + 1);
    traffic->glow = params->glow;
    traffic->is_on_dark = fx_color_is_dark(params->paper);
    // On a vast diagram, traffic must still be seen when all of it is on one slide.
    FxBox size = diagram->shapes->page;
    Planner planner = {.diagram = diagram,
                       .params = params,
                       .traffic = traffic,
                       .unit = MAX(diagram->unit, MAX(size.width / 1920.0, size.height / 1080.0)),
                       .accent = fx_diagram_accent(diagram, params->paper)};

    g_autoptr(GArray) flows = each_edge_once(diagram, params->flows);
    for (guint i = 0; params->is_dashed && i < flows->len; i++)
        add_dashes(&planner, leg_at(&planner, flows, i));
    if (!params->is_dashed && flows->len > 0)
        add_pulses(&planner, flows);
    if (params->route->len > 0)
        add_journey(&planner, params->route);
    const double alert_reach = 20;
    traffic->travel[FX_ALERTS] = alert_reach * planner.unit * MAX(params->weight, 1);
    for (guint i = 0; i < params->alerts->len; i++) {
        FxTrack light = create_light(&planner, g_array_index(params->alerts, int, i),
                                     params->alert_color, alert_reach);
        light.spacing = light.reach;
        add(&planner, FX_ALERTS, -1, light);
    }
    return traffic;
}

bool fx_track_is_lit(const FxTrack *track, FxTrafficKind kind, double travelled)
{
    const double lit_before = 0.3,
                 lit_after = 3.1; // in a light's lengths, as traffic.glsl has them
    bool is_light = kind == FX_ARRIVALS;
    double before = 2 * track->reach + (is_light ? lit_before * track->length : 0);
    double after = 2 * track->reach + (is_light ? lit_after * track->length
                                                : fx_line_length(track->line) + track->length);
    double since = travelled - track->offset + before;
    return since - track->spacing * floor(since / track->spacing) < before + after;
}

int fx_traffic_repeats(const FxTraffic *traffic)
{
    int64_t repeats = 0;
    for (int kind = 0; kind < FX_TRAFFIC_KINDS; kind++) {
        for (guint i = 0; i < traffic->tracks[kind]->len; i++) {
            double spacing = g_array_index(traffic->tracks[kind], FxTrack, i).spacing;
            repeats =
                av_gcd(repeats, kind == FX_DASHES ? lround(traffic->travel[kind] / spacing) : 1);
        }
    }
    return (int)repeats;
}

void fx_traffic_destroy(FxTraffic *traffic)
{
    for (int kind = 0; kind < FX_TRAFFIC_KINDS; kind++)
        g_array_unref(traffic->tracks[kind]);
    g_free(traffic->is_replaced);
    g_free(traffic->reaches);
    g_free(traffic);
}
