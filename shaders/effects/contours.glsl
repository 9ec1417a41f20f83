//! effect "The contour lines of a landscape drift slowly downhill" backdrop
// Every line drifts from the start. It fills 100% of its box.
#include <backdrop.glsl>
#include <noise.glsl>
#include <timing.glsl>

uniform vec4 color;     //! default=#1fb8ff role=main "The lines"
uniform vec4 accent;    //! default=#dcf6ff role=tint "The lines on high ground"
uniform Motion period;  //! default=4 "From one line to the next"
uniform bool reverse;   //! default=false "Drift uphill"
uniform int count;      //! default=19 range=3..60 "Lines from a valley to a peak"
uniform float cells;    //! default=1.5 range=0.3..8 "Hills across the box's shorter side"
uniform float width;    //! default=1 range=0.3..4 unit=times "The weight of the lines"
uniform float clearing; //! default=0.7 range=0..1 "How much it is dimmed under the words above it, or else in the middle"
uniform int seed;       //! default=0 range=0..2147483647 "The lie of the land"
#include <style.glsl>

// The height in lines, the distance between lines, their strength and their share of the accent.
vec4 prepare(vec2 p) {
    const float DETAIL = 2.3, DETAIL_HEIGHT = 0.3;
    float scale = 0.5 * cells;
    vec3 hills = gradient_noise(p * scale + vec2(5.3, 1.7), seed);
    vec3 detail = gradient_noise(p * scale * DETAIL + 20.6, seed) * vec3(1.0, DETAIL, DETAIL);
    vec3 land = hills + DETAIL_HEIGHT * detail;
    float slope = length(land.yz), altitude = saturate(0.5 + land.x);

    // Lines fade on level ground, where they are born and die, so that none pops.
    float strength = mix(0.25, 0.85, altitude) * ease(slope / 0.22) * room_for_text(p, clearing);
    float spacing = 1.0 / max(slope * scale * float(count), 1e-3);
    return vec4(land.x * float(count), spacing, strength, 0.7 * ease(3.0 * altitude - 2.0));
}

// The way to the next line, if the slope steepens as fast as it anywhere can.
float reach_now(vec2 p) {
    const float SHARPEST_BEND = 32.0; // of the land, in heights for each square hill
    vec4 land = prepare(p);
    float climb = abs(repeated(land.x + cycles(period, reverse), 1.0)), slope = 1.0 / land.y;
    float bend = SHARPEST_BEND * float(count) * square(0.5 * cells);
    float way = 2.0 * climb / (slope + sqrt(slope * slope + 2.0 * bend * climb));
    return max(way - styled(0.0025, 0.002) * width, fx_cleared_depth(p, clearing));
}

vec4 draw(vec2 p, vec4 prepared) {
    float gap = repeated(prepared.x + cycles(period, reverse), 1.0) * prepared.y;
    vec4 crisp = color * 0.7 * stroke(gap, max(0.005 * width, pixel) * prepared.z);
    return styled(crisp, mix(color, accent, prepared.w) * prepared.z * hairline(gap, 0.004 * width));
}
