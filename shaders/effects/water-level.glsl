//! effect "Waves roll in a round vessel that is filled to a percentage"
#include <digits.glsl>
#include <timing.glsl>

uniform vec4 color;    //! default=#1fb8ff "The water and the vessel"
uniform vec4 accent;   //! default=#dcf6ff "The surface, and the number under water"
uniform Motion period; //! default=4 "From one wave to the next"
uniform bool reverse;  //! default=false "Roll to the left"
uniform float value;   //! default=70 range=0..100 unit=percent "How full it is"
uniform float height;  //! default=1 range=0..3 unit=times "The height of the waves"
uniform bool readout;  //! default=true "The value as a number"

const float WATER = 0.78, VESSEL = 0.84;

float reach(vec2 p) {
    return length(p) - VESSEL - 0.01;
}

// The vessel's ink, the number's coverage, and whether water can be here.
vec4 prepare(vec2 p) {
    float d = length(p), inside = fill(d - WATER);
    float glass = inside * (0.05 + 0.1 * halo(WATER - d, 0.3));
    float vessel = max(0.9 * hairline(d - VESSEL, 0.014), glass);
    float number = readout ? fx_fitted_percentage(p, value, 0.195, 1.15) : 0.0;
    return vec4(vessel, number, inside, 0.0);
}

// How far p is below a wave. Waves flatten as the vessel gets empty or full.
float depth_below(vec2 p, float wavelength, float phase) {
    float level = 1.0 - value / 50.0;
    float amplitude = 0.09 * height * (1.0 - level * level);
    return p.y - level * (WATER + 0.01) + amplitude * (swell(p.x / wavelength - phase) - 0.5);
}

vec4 draw(vec2 p, vec4 prepared) {
    float t = cycles(period, reverse);
    float front = depth_below(p, 1.5, t + 0.3), back = depth_below(p, 1.15, -t - 0.1);
    float under = fill(-front);

    float water = mix(0.3 * fill(-back), mix(0.42, 0.9, halo(front, 1.9)), under);
    vec4 paint = over(accent * 0.7 * hairline(front, 0.007), color * water) * prepared.z;
    paint = over(paint, color * prepared.x);
    return over(mix(color, accent, under) * prepared.y, paint);
}
