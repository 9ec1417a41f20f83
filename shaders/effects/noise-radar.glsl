//! effect "Islands flare behind a sweep and die away, over drifting contour lines"
// The sweep starts at three o'clock, and turns clockwise. It fills 92% of its box, and the disc
// 86%.
#include <noise.glsl>
#include <timing.glsl>

uniform vec4 color;        //! default=#ffc61a role=main "The islands"
uniform vec4 accent;       //! default=#ffffff role=accent "The contour lines"
uniform vec4 fine_color;   //! default=#ffc61a role=fine "The rim"
uniform Motion period;     //! default=6 "One turn of the sweep, and one cycle of the wave"
uniform bool reverse;      //! default=false "Turn counter-clockwise, with the wave running backwards"
uniform float cells;       //! default=10 range=1..40 "Cells of noise across the disc"
uniform float roughness;   //! default=5 range=0..20 unit=radians "How far the noise shifts the wave"
uniform float wave_number; //! default=1 range=0..40 unit=radians "The wave's shift from centre to rim"
uniform float spacing;     //! default=0.65 range=0.1..1 "The wave's height from one contour to the next"
uniform float band;        //! default=0.05 range=0..0.3 "The wave's height across a contour"
uniform float decay;       //! default=10 range=2..40 "How fast the islands die behind the sweep"
uniform int seed;          //! default=0 range=0..2147483647 "The lie of the land"
#include <style.glsl>

const float RIM = 0.86;
const float BEZEL = 0.92;
const float SHORE = 0.45; // the height at which a crisp island ends

float reach(vec2 p) {
    return length(p) - BEZEL;
}

float motion_reach(vec2 p) {
    return length(p) - RIM;
}

// The wave's angle, how much that changes over a pixel, the bearing, and the bezel.
vec4 prepare(vec2 p) {
    float d = length(p), turns = bearing(p), scale = 0.5 * cells / RIM;
    vec3 noise = gradient_noise(p * scale + 7.25, seed);
    float angle = wave_number * d / RIM + roughness * noise.x;
    vec2 slope = wave_number / RIM * p / max(d, 1e-6) + roughness * scale * noise.yz;
    float bezel = max(0.9 * hairline(d - RIM, 0.005),
                      0.5 * dial_marks(d, turns, 120.0, RIM + 0.022, BEZEL - 0.018, 0.003));
    bezel = max(bezel, dial_marks(d, turns, 12.0, RIM + 0.022, BEZEL, 0.005));
    return vec4(angle, length(slope) * pixel, turns, bezel);
}

// The total height of the contours' bands below height w. Its slope is their coverage.
float bands_below(float w) {
    float level = floor(w / spacing);
    return level * min(band, spacing) + min(w - level * spacing, band);
}

vec4 draw(vec2 p, vec4 prepared) {
    float d = length(p);
    float w = sin(prepared.x + TAU * cycles(period, reverse));
    float blur = max(0.65 * prepared.y * sqrt(saturate(1.0 - w * w)), 1e-3);
    float contour = saturate((bands_below(w + blur) - bands_below(w - blur)) / (2.0 * blur));

    float behind = fract(period.phase - sense(reverse) * prepared.z);
    float past_edge = behind * TAU * d;
    float height = 1.0 - decay * behind - w; // of an island above its shore
    float per_pixel = max(1.5 * blur, decay * pixel / (TAU * max(d, pixel)));
    float shore = saturate(0.5 + (height - SHORE) / per_pixel);

    // In a small scope a slope is only a smear, so there the islands get shores, as flat ones have.
    float softness = glow * (1.0 - smoothstep(1.0 / 170.0, 1.0 / 95.0, pixel));
    float island = mix(shore, saturate(height), softness) * saturate(past_edge / pixel);
    vec4 paint = mix(color * island, accent * styled(1.0, saturate(w)), contour * mix(step(0.3, w), 1.0, softness));

    float edge = hairline(min(past_edge, TAU * d - past_edge), 0.004);
    paint = over(color * edge, paint) * fill(d - RIM);
    return over(fine_color * prepared.w, paint);
}
