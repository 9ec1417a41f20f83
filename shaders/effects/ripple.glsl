//! effect "Endless glowing rings that travel outward"
// A ring starts at the centre. By the time that they have faded, it fills 77% of its box.
#include <timing.glsl>

uniform vec4 color;      //! default=#1fb8ff role=main "The rings"
uniform vec4 accent;     //! default=#dcf6ff role=tint "Their crests, near the centre"
uniform Motion period;   //! default=1 "From one ring to the next"
uniform bool reverse;    //! default=false "Travel inward"
uniform float count;     //! default=5 range=1..24 "Rings between the centre and the rim"
uniform float sharpness; //! default=3 range=0.5..30 "How narrow each ring is"
#include <style.glsl>

const float RIM = 0.98;

float reach(vec2 p) {
    return length(p) - RIM;
}

vec4 draw(vec2 p) {
    float d = length(p) / RIM;
    float ring = exp(-sharpness * square(sin(PI * (count * d - cycles(period, reverse)))));
    float fade = square(saturate(1.0 - d * d)) * (1.0 - 0.35 * d);
    float crest = square(square(cube(ring))) * cube(fade);
    float off_crest = repeated(count * d - cycles(period, reverse), 1.0) * RIM / count;
    float solid = stroke(off_crest, 0.6 * inversesqrt(sharpness) * fade * RIM / count);
    return styled(color * solid, mix(color, accent, 0.75 * crest) * ring * fade);
}
