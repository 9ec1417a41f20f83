//! effect "Light spreads through a honeycomb, and single cells glow and fade"
#include <backdrop.glsl>
#include <noise.glsl>
#include <timing.glsl>

uniform vec4 color;     //! default=#1fb8ff "The cells"
uniform Motion period;  //! default=4 "From one wave of light to the next"
uniform bool reverse;   //! default=false "Move toward the middle"
uniform int count;      //! default=11 range=2..60 "Cells across the box's shorter side"
uniform float width;    //! default=1 range=0.3..4 unit=times "The weight of the lines"
uniform float density;  //! default=0.25 range=0..1 "The share of cells that glow"
uniform float clearing; //! default=0.8 range=0..1 "How much the middle is dimmed, for text"
uniform int seed;       //! default=0 range=0..2147483647 "Which cells glow"

const float INSET = 0.46; // from a cell's middle to its outline, in cell widths

vec4 draw(vec2 p) {
    float across = 2.0 / float(count), t = cycles(period, reverse);
    vec4 place = in_honeycomb(p / across);
    vec2 folded = abs(place.xy);
    float gap = (max(folded.x, dot(folded, 0.5 * HEX_TILE)) - INSET) * across;
    float weight = room_for_text(p, clearing);

    vec4 chance = random(place.zw, seed);
    float glow = chance.x < density ? mix(0.2, 0.55, chance.z) : 0.05 * chance.z;
    float face = fill(gap) * saturate(1.0 + gap / across) * glow * square(swell(t - chance.y));

    float wave = square(swell(t - 0.45 * length(p) + 0.7));
    float outline = hairline(gap, 0.026 * width * across) * mix(0.18, 0.7, wave);
    return color * mix(face * weight, 1.0, outline) * weight;
}
