//! effect "Light spreads through a honeycomb, and single cells glow and fade" backdrop
// A wave starts on its way out from the middle. It fills 100% of its box.
#include <backdrop.glsl>
#include <noise.glsl>
#include <timing.glsl>

uniform vec4 color;     //! default=#1fb8ff role=main "The cells"
uniform Motion period;  //! default=4 "From one wave of light to the next"
uniform bool reverse;   //! default=false "Move toward the middle"
uniform int count;      //! default=11 range=2..60 "Cells across the box's shorter side"
uniform float width;    //! default=1 range=0.3..4 unit=times "The weight of the lines"
uniform float density;  //! default=0.25 range=0..1 "The share of cells that glow"
uniform float clearing; //! default=0.8 range=0..1 "How much it is dimmed under the words above it, or else in the middle"
uniform int seed;       //! default=0 range=0..2147483647 "Which cells glow"
#include <style.glsl>

const float INSET = 0.46; // from a cell's middle to its outline, in cell widths

vec4 draw(vec2 p) {
    float across = 2.0 / float(count), t = cycles(period, reverse);
    vec4 place = in_honeycomb(p / across);
    vec2 folded = abs(place.xy);
    float gap = (max(folded.x, dot(folded, 0.5 * HEX_TILE)) - INSET) * across;
    float weight = room_for_text(p, clearing);

    vec4 chance = random(place.zw, seed);
    float lamp = chance.x < density ? mix(0.2, 0.55, chance.z) : 0.05 * glow * chance.z;
    float lit = square(swell(t - chance.y));
    float face = styled(0.6 * lamp * fill(gap + (1.0 - lit) * (INSET * across + pixel)),
                        lamp * fill(gap) * saturate(1.0 + gap / across) * lit);

    float wave = square(swell(t - 0.45 * length(p) + 0.7));
    float outline = hairline(gap, 0.026 * width * across) * styled(0.3, mix(0.18, 0.7, wave));
    return color * mix(face * weight, 1.0, outline) * weight;
}
