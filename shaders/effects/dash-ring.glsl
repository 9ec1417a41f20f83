//! effect "A segmented ring turns, its sectors alternately bright and dim"
// A bright sector starts at three o'clock, and runs clockwise from there. It fills 89% of its box.
#include <timing.glsl>

uniform vec4 color;      //! default=#1fb8ff role=main "The ring"
uniform vec4 fine_color; //! default=#1fb8ff role=fine "The rails"
uniform Motion period;   //! default=2 "A turn by one bright and one dim sector"
uniform bool reverse;    //! default=false "Turn counter-clockwise"
uniform int pairs;       //! default=4 range=1..12 "Pairs of sectors; 4 makes each sector 45 degrees"
uniform int count;       //! default=5 range=1..16 "Segments in each sector"
uniform float gap;       //! default=2.5 range=0..30 unit=degrees "The gap between segments"
uniform float dim;       //! default=0.2 range=0..1 "The brightness of the dim sectors"
uniform float width;     //! default=1 range=0.1..5 unit=times "The weight of the ring"
uniform bool rails;      //! default=true "Thin circles inside and outside the ring"
#include <style.glsl>

const float OUTER = 0.84;
const float RAIL_GAP = 0.045;

float thickness() {
    return 0.12 * width;
}

float ring_gap(float d) {
    return abs(d - OUTER + 0.5 * thickness()) - 0.5 * thickness();
}

float reach(vec2 p) {
    return ring_gap(length(p)) - RAIL_GAP - 0.01;
}

float motion_reach(vec2 p) {
    return ring_gap(length(p));
}

vec4 draw(vec2 p) {
    float d = length(p), circle = TAU * d;
    float pair = 1.0 / float(pairs), segment = 0.5 * pair / float(count); // in turns
    float turns = bearing(p) - pair * cycles(period, reverse);

    // However wide the gap, a fifth of each segment is left.
    float cut = stroke(repeated(turns, segment) * circle, min(gap / 360.0, 0.8 * segment) * circle);
    float bright = fill((abs(repeated(turns - 0.25 * pair, pair)) - 0.25 * pair) * circle);
    float strength = mix(dim, 1.0, bright); // which is its weight, in the flat style
    float ink = stroke(d - OUTER + 0.5 * thickness(), thickness() * styled(strength, 1.0));
    float rail = rails ? 0.4 * hairline(ring_gap(d) - RAIL_GAP, 0.004) : 0.0;
    return two_inks(color, ink * (1.0 - cut) * styled(1.0, strength), fine_color, rail);
}
