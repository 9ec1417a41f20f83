//! effect "A ring grows from a point and fades, like a sonar's ping"
// A ring starts nearly halfway through its flight. By the time that it has faded, it fills 85% of
// its box.
#include <marker.glsl>

uniform vec4 color;    //! default=#1fb8ff role=main "The ring and its glow"
uniform vec4 accent;   //! default=#dcf6ff role=tint "The point at the centre"
uniform Motion period; //! default=2 beats=count "One ring's flight"
uniform bool reverse;  //! default=false "Close in on the point"
uniform int count;     //! default=1 range=1..6 "Rings in flight"
uniform float inner;   //! default=0.06 range=0..0.95 "The radius at which a ring starts"
uniform float outer;   //! default=0.95 range=0.1..1 "The radius at which it ends"
uniform float trail;   //! default=0.2 range=0.02..1 "The glow's depth, as a share of the outer radius"
uniform float width;   //! default=1 range=0.2..5 unit=times "The weight of the ring's edge"
#include <style.glsl>

const float POINT = 0.035, POINT_HALO = 0.14;

float reach(vec2 p) {
    return length(p) - max(max(inner, outer) + 0.02 * width + pixel, POINT + POINT_HALO);
}

float reach_now(vec2 p) {
    float d = length(p);
    return min(d - POINT - POINT_HALO,
               ping_rings_gap(d, period.phase, reverse, count, inner, outer, trail, 0.012 * width, glow));
}

vec4 draw(vec2 p) {
    float d = length(p);
    vec2 ring = ping_rings(d, period.phase, reverse, count, inner, outer, trail, 0.012 * width, glow);
    vec4 paint = mix(color, accent, 0.35 * glow * ring.y) * max(0.7 * ring.x, ring.y);
    paint = over(color * styled(spot(d, 1.6 * POINT), soft_dot(d, POINT, 0.0, POINT_HALO)), paint);
    return over(accent * glow * spot(d, 0.55 * POINT), paint);
}
