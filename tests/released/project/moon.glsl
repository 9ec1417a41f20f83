//! effect "A moon hops round a ring"
#include <timing.glsl>
uniform vec4 color;    //! default=#1fb8ff "The moon"
uniform Motion period; //! default=2 "One orbit"
uniform int steps;     //! default=8 range=1..16 "Hops in an orbit"
uniform float hold;    //! default=0.7 range=0..1 "The orbit's radius"

vec4 draw(vec2 p) {
    float turns = floor(fract(period.phase) * float(steps) + 0.01) / float(steps);
    return color * spot(distance(p, hold * heading(turns)), 0.2);
}
