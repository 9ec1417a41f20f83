//! effect "Endless glowing rings that travel outward"
#include <timing.glsl>

uniform vec4 color;      //! default=#1fb8ff "The rings"
uniform vec4 accent;     //! default=#dcf6ff "Their crests, near the centre"
uniform Motion period;   //! default=1 "From one ring to the next"
uniform bool reverse;    //! default=false "Travel inward"
uniform float count;     //! default=5 range=1..24 "Rings between the centre and the rim"
uniform float sharpness; //! default=3 range=0.5..30 "How narrow each ring is"

const float RIM = 0.98;

float reach(vec2 p) {
    return length(p) - RIM;
}

vec4 draw(vec2 p) {
    float d = length(p) / RIM;
    float ring = exp(-sharpness * square(sin(PI * (count * d - cycles(period, reverse)))));
    float fade = square(saturate(1.0 - d * d)) * (1.0 - 0.35 * d);
    float crest = square(square(cube(ring))) * cube(fade);
    return mix(color, accent, 0.75 * crest) * ring * fade;
}
