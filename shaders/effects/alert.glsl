//! effect "A blinking dot inside a growing ring: the marker for a point on a map"
// The dot starts at its brightest, with a ring nearly halfway through its flight. It fills 87% of
// its box.
#include <marker.glsl>

uniform vec4 color;          //! default=#ff3b4a role=alert "The dot and the ring"
uniform Motion period;       //! default=2 beats=count "One ring's flight"
uniform Motion blink_period; //! default=1 "One blink of the dot"
uniform bool reverse;        //! default=false "Close in on the dot"
uniform int count;           //! default=1 range=1..6 "Rings in flight"
uniform float radius;        //! default=0.16 range=0.02..0.35 "The dot's radius, as a share of the box's"
uniform float dim;           //! default=0 range=0..1 "The dot's brightness at its darkest"
uniform float trail;         //! default=0.2 range=0.02..1 "The glow's depth, as a share of the outer radius"
uniform float width;         //! default=1 range=0.2..5 unit=times "The weight of the rings"
#include <style.glsl>

const float OUTER = 0.95;

float reach(vec2 p) {
    return length(p) - 1.0;
}

float line_width() {
    return 0.012 * width * sqrt(frame_radius);
}

float reach_now(vec2 p) {
    float d = length(p), line = min(line_width(), 0.1);
    return min(d - DOT_REACH * radius - line,
               ping_rings_gap(d, period.phase, reverse, count, 1.5 * radius, OUTER, trail, line, glow));
}

vec4 draw(vec2 p) {
    float d = length(p), line = line_width(), inner = 1.5 * radius;
    vec2 ring = ping_rings(d, period.phase, reverse, count, inner, OUTER, trail, min(line, 0.1), glow);
    float lit = blink_brightness(blink_period.phase, dim);
    float dot_light = styled(spot(d, radius * mix(0.6, 1.0, lit)),
                             lit * soft_dot(d, radius, 0.06, (DOT_REACH - 1.0) * radius));

    // A collar stays lit, so that the place is still marked between blinks.
    float collar = styled(1.0, 0.75) * hairline(d - inner, min(0.8 * line, 0.1));
    return over(color * max(dot_light, collar), color * max(0.7 * ring.x, ring.y));
}
