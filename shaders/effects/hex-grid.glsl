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

const vec2 TILE = vec2(1.0, 1.7320508); // holds two hexagons that are 1 across

// The strength of the outline and its place in the wave; likewise for the cell's own glow.
vec4 prepare(vec2 p) {
    float across = 2.0 / float(count);
    vec2 q = p / across;
    vec2 even = floor(q / TILE + 0.5), odd = floor(q / TILE) + 0.5;
    vec2 cell = distance(q, even * TILE) < distance(q, odd * TILE) ? even : odd;
    vec2 folded = abs(q - cell * TILE);
    float gap = (max(folded.x, dot(folded, 0.5 * TILE)) - 0.46) * across;

    vec4 chance = random(2.0 * cell, seed);
    float weight = room_for_text(p, clearing);
    float outline = hairline(gap, 0.018 * width * across) * weight;
    float face = fill(gap) * (0.55 + 0.45 * halo(-gap, 0.35 * across)) * square(weight);
    face *= chance.x < density ? mix(0.2, 0.5, chance.z) : 0.05 * chance.z;
    return vec4(outline, 0.45 * length(p), face, chance.y);
}

vec4 draw(vec2 p, vec4 prepared) {
    float t = cycles(period, reverse);
    float outline = prepared.x * mix(0.22, 0.75, square(swell(t - prepared.y + 0.7)));
    return color * mix(prepared.z * square(swell(t - prepared.w)), 1.0, outline);
}
