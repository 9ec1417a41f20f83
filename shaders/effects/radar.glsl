//! effect "A beam sweeps a scope, with an afterglow behind it"
#include <shapes.glsl>

uniform vec4 color;      //! default=#2ef2a0 "The scope and the afterglow"
uniform vec4 accent;     //! default=#eafff6 "The beam"
uniform Motion period;   //! default=4 "One turn of the beam"
uniform float afterglow; //! default=90 range=1..360 unit=degrees "How far the glow trails the beam"
uniform bool rings;      //! default=true "Range rings"

const float RADIUS = 0.9;

float reach(vec2 p) {
    return length(p) - RADIUS - 0.01;
}

vec4 prepare(vec2 p) {
    float d = length(p);
    float grid = stroke(d - RADIUS, 0.006);
    if (rings)
        grid = max(grid, 0.35 * stroke((fract(d / RADIUS * 4.0 + 0.5) - 0.5) * RADIUS / 4.0, 0.003));
    return vec4(d, bearing(p), grid, fill(d - RADIUS));
}

vec4 draw(vec2 p, vec4 prepared) {
    float behind = fract(period.phase - prepared.y);
    float glow = 0.8 * saturate(1.0 - behind * 360.0 / afterglow);
    float beam = stroke(min(behind, 1.0 - behind) * TAU * prepared.x, 0.007);
    return over(accent * beam * prepared.w, color * max(prepared.z, (0.05 + glow) * prepared.w));
}
