//! effect "A slow swell passes through a grid of dots" backdrop
// A swell starts near the middle, and moves right and a little up. It fills 100% of its box.
#include <backdrop.glsl>
#include <noise.glsl>
#include <timing.glsl>

uniform vec4 color;     //! default=#1fb8ff role=main "The dots"
uniform vec4 accent;    //! default=#dcf6ff role=tint "The dots on a crest"
uniform Motion period;  //! default=4 "From one swell to the next"
uniform bool reverse;   //! default=false "Move to the left"
uniform int count;      //! default=32 range=4..120 "Dots across the box's shorter side"
uniform float width;    //! default=1 range=0.3..2 unit=times "The size of the dots"
uniform float clearing; //! default=0.7 range=0..1 "How much it is dimmed under the words above it, or else in the middle"
uniform int seed;       //! default=0 range=0..2147483647 "The shape of the swell"
#include <style.glsl>

const float LARGEST = 0.2; // a dot's radius on a crest, in spacings

float spacing() {
    return 2.0 / float(count);
}

vec2 nearest_centre(vec2 p) {
    return (floor(p / spacing()) + 0.5) * spacing();
}

// A dot's radius, how far the swell has lifted it, and the room that text leaves it.
vec3 dot_at(vec2 centre) {
    // A straight wave front, bent by two slower waves across it.
    vec2 bends = random(vec2(0.0), seed).xy;
    float lag = dot(centre, vec2(0.42, -0.3)) + 0.3 * swell(dot(centre, vec2(0.3, 0.4)) + bends.x) +
                0.12 * swell(dot(centre, vec2(-0.2, 0.75)) + bends.y);
    float weight = room_for_text(centre, clearing);
    float lift = square(swell(cycles(period, reverse) - lag)) * weight;
    return vec3(width * spacing() * mix(0.075 * styled(sqrt(weight), 1.0), LARGEST, lift), lift, weight);
}

// The nearest dot, or else the next one at its largest.
float reach_now(vec2 p) {
    vec2 centre = nearest_centre(p), offset = abs(p - centre);
    float from_next = length(vec2(spacing() - max(offset.x, offset.y), min(offset.x, offset.y)));
    return min(length(offset) - dot_at(centre).x, from_next - width * spacing() * LARGEST);
}

vec4 draw(vec2 p) {
    vec2 centre = nearest_centre(p);
    vec3 nearest = dot_at(centre);
    float radius = nearest.x, lift = nearest.y, weight = nearest.z;
    float strength = styled(0.7, mix(0.2 + 0.25 * weight, 0.95, lift));
    strength *= 1.0 - saturate(clearing / 0.65) * under_words(centre, FX_FEATHER);
    return mix(color, accent, 0.45 * glow * cube(lift)) * strength * spot(distance(p, centre), radius);
}
