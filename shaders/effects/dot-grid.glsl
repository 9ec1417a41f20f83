//! effect "A slow swell passes through a grid of dots"
#include <backdrop.glsl>
#include <noise.glsl>
#include <timing.glsl>

uniform vec4 color;     //! default=#1fb8ff "The dots"
uniform vec4 accent;    //! default=#dcf6ff "The brightest of them"
uniform Motion period;  //! default=4 "From one swell to the next"
uniform bool reverse;   //! default=false "Move to the left"
uniform int count;      //! default=32 range=4..120 "Dots across the box's shorter side"
uniform float width;    //! default=1 range=0.3..2 unit=times "The size of the dots"
uniform float clearing; //! default=0.6 range=0..1 "How much the middle is dimmed, for text"
uniform int seed;       //! default=0 range=0..2147483647 "The shape of the swell"

// The distance from the nearest dot, and that dot's place in the swell, strength and sparkle.
vec4 prepare(vec2 p) {
    float spacing = 2.0 / float(count);
    vec2 cell = floor(p / spacing), centre = (cell + 0.5) * spacing;
    float lag = dot(centre, vec2(0.42, -0.3)) + 0.55 * gradient_noise(0.7 * centre + 3.3, seed).x;
    float sparkle = square(cube(random(cell, seed).x));
    return vec4(distance(p, centre), lag, room_for_text(centre, clearing), sparkle);
}

vec4 draw(vec2 p, vec4 prepared) {
    float lift = square(swell(cycles(period, reverse) - prepared.y)) * prepared.z;
    float radius = width * mix(0.15, 0.42, lift) / float(count);
    float strength = mix(0.2 + 0.25 * prepared.z, 0.95, lift);
    return mix(color, accent, lift * prepared.w) * strength * spot(prepared.x, radius);
}
