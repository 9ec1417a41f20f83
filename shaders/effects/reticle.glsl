//! effect "A reticle of rings that turn against each other"
// It starts with its pointers on the axes. It fills 92% of its box.
#include <timing.glsl>

uniform vec4 color;       //! default=#1fb8ff role=main "The rings"
uniform vec4 accent;      //! default=#dcf6ff role=accent "The pointers and the centre"
uniform vec4 fine_color;  //! default=#1fb8ff role=fine "The thin circles and the cross hairs"
uniform Motion period;    //! default=4 beats=10 "The time in which each ring's pattern comes round"
uniform bool reverse;     //! default=false "Turn every ring the other way"
uniform float width;      //! default=1 range=0.3..2 unit=times "The weight of the rings"
uniform bool cross_hairs; //! default=true "Cross hairs in the middle"
#include <style.glsl>

const float SCALE = 0.92, BLADES = 0.78, BEADS = 0.67, ARCS = 0.56, SIGHT = 0.4; // radii

float reach(vec2 p) {
    float d = length(p);
    return cross_hairs ? d - SCALE : max(d - SCALE, min(SIGHT - 0.08 - d, d - 0.03));
}

// The bands in which the rings turn.
float motion_reach(vec2 p) {
    float d = length(p);
    float outer = min(abs(d - SCALE + 0.036) - 0.036, abs(d - BLADES) - 0.0225 * width);
    float middle = min(abs(d - BEADS) - 0.007 * width, abs(d - ARCS) - 0.009 * width);
    return min(min(outer, middle), abs(d - SIGHT) - 0.03);
}

// Those, the light inside the sight, and the centre.
float reach_now(vec2 p) {
    float d = length(p);
    return min(motion_reach(p), min(abs(d - SIGHT + 0.035) - 0.035, d - (cross_hairs ? 0.29 : 0.03)));
}

// The bearing, the still ink and the centre.
vec4 prepare(vec2 p) {
    float d = length(p), line = 0.004 * width;
    float ink = 0.3 * max(hairline(d - BLADES, line), hairline(d - ARCS, line));
    ink = max(ink, 0.12 * glow * halo(SIGHT - d, 0.07) * fill(d - SIGHT));
    if (cross_hairs) {
        float hairs = hairline(min(abs(p.x), abs(p.y)), 1.5 * line) * fill(abs(d - 0.18) - 0.11);
        ink = max(ink, max(0.9 * hairs, 0.35 * hairline(d - 0.18, line)));
    }
    return vec4(bearing(p), ink, spot(d, 0.014 * width), 0.0);
}

// `count` equal arcs that together cover `share` of a circle.
float arcs(float d, float turns, float radius, float thickness, float count, float share) {
    float past_end = (abs(repeated(turns, 1.0 / count)) - 0.5 * share / count) * TAU * d;
    return hairline(d - radius, thickness * width) * fill(past_end);
}

vec4 draw(vec2 p, vec4 prepared) {
    // A ring of n like parts turns 1/n in a cycle, which is why they turn at different speeds.
    float d = length(p), turns = prepared.x, t = cycles(period, reverse);
    float scale = turns - t / 12.0, blades = turns + t / 3.0 - 0.75, sight = turns - t / 4.0;

    float ink = 0.5 * arcs(d, scale, SCALE - 0.045, 0.025, 120.0, 0.12);
    ink = max(ink, dial_marks(d, scale, 12.0, SCALE - 0.06, SCALE, 0.008 * width));
    ink = max(ink, arcs(d, blades, BLADES, 0.045, 3.0, 0.55));
    vec2 from_bead = vec2(d - BEADS, repeated(turns - t / 10.0, 1.0 / 60.0) * TAU * d);
    ink = max(ink, styled(1.0, 0.7) * spot(length(from_bead), 0.007 * width));
    ink = max(ink, styled(1.0, 0.75) * arcs(d, turns + t / 2.0 + 0.08, ARCS, 0.018, 2.0, 0.5));
    ink = max(ink, styled(1.0, 0.9) * arcs(d, sight + 0.125, SIGHT, 0.008, 4.0, 0.72));

    // Small triangles point inward through the gaps in the sight.
    float aside = abs(repeated(sight, 0.25)) * TAU * d;
    float pointer = fill(max(d - SIGHT - 0.03, 0.87 * aside - 0.5 * (d - SIGHT + 0.025)));
    return over(accent * max(pointer, prepared.z), two_inks(color, ink, fine_color, prepared.y));
}
