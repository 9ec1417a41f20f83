//! effect "Waves roll in a round vessel that is filled to a percentage"
// The waves start out of step, and the front one rolls to the right. It fills 85% of its box.
#include <digits.glsl>
#include <timing.glsl>

uniform vec4 color;      //! default=#1fb8ff role=main "The water"
uniform vec4 accent;     //! default=#dcf6ff role=tint "The surface"
uniform vec4 fine_color; //! default=#1fb8ff role=fine "The vessel and the number"
uniform Motion period;   //! default=4 "From one wave to the next"
uniform bool reverse;    //! default=false "Roll to the left"
uniform float value;     //! default=70 range=0..100 unit=percent "How full it is"
uniform float height;    //! default=1 range=0..3 unit=times "The height of the waves"
uniform bool readout;    //! default=true "The value as a number"
#include <style.glsl>

const float WATER = 0.78, VESSEL = 0.84;
const float NUMBER = 0.165, NUMBER_ROOM = 0.98; // half its height, and its greatest width

float reach(vec2 p) {
    return length(p) - VESSEL - 0.01;
}

// The water, up to the highest wave.
float motion_reach(vec2 p) {
    float crest = (1.0 - value / 50.0) * (WATER + 0.01) - 0.045 * height - 0.007;
    return max(length(p) - WATER, crest - p.y);
}

// The ink of the vessel and the number, and whether water can be here. The number has a dry window,
// so that no wave runs through it.
vec4 prepare(vec2 p) {
    float d = length(p), wet = fill(d - WATER), ink = styled(1.0, 0.9) * hairline(d - VESSEL, 0.014);
    if (readout) {
        vec2 fit = fx_fit_percentage(value, NUMBER, NUMBER_ROOM);
        vec2 window = vec2(fit.y + 0.15, fit.x + 0.115);
        wet *= fill(-rectangle_gap(p, window, window.y));
        ink = max(ink, fx_fitted_percentage(p, value, NUMBER, NUMBER_ROOM));
    }
    return vec4(max(ink, wet * styled(0.08, 0.05 + 0.1 * halo(WATER - d, 0.3))), wet, 0.0, 0.0);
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

    float water = mix(0.3 * fill(-back), styled(1.0, mix(0.42, 0.9, halo(front, 1.9))), under);
    vec4 paint = over(accent * 0.7 * glow * hairline(front, 0.007), color * water) * prepared.y;
    return over(paint, fine_color * prepared.x);
}
