//! effect "Broad veils of colour drift slowly through each other"
#include <noise.glsl>
#include <timing.glsl>

uniform vec4 color;       //! default=#1380ff "The veil that rises from the bottom left"
uniform vec4 accent;      //! default=#8f3dff "The veil that falls from the top right"
uniform Motion period;    //! default=8 "One round of the drift"
uniform bool reverse;     //! default=false "Drift the other way"
uniform float brightness; //! default=0.75 range=0..1 "How much the veils cover the background"
uniform float drift;      //! default=1 range=0..4 unit=times "How far they move"
uniform float grain;      //! default=3 range=0..16 unit=levels "Still grain, which keeps encoders from banding"
uniform int seed;         //! default=0 range=0..2147483647 "The shape of the veils"

// The way from one veil to the other, two fields that shift it, and the grain.
vec4 prepare(vec2 p) {
    vec2 q = p / sqrt(extent.x * extent.y);
    float fold = gradient_noise(0.55 * q + vec2(7.4, 2.6), seed).x;
    float across = dot(p / extent, vec2(0.5, -0.5)) + 0.55 * fold;
    vec2 speck = random(floor((p + extent) / pixel + 0.25), seed).xy;
    return vec4(across, gradient_noise(0.6 * q + 11.3, seed).x,
                gradient_noise(0.6 * q + 17.8, seed).x, speck.x - speck.y);
}

vec4 draw(vec2 p, vec4 prepared) {
    float t = cycles(period, reverse);
    vec2 clock = drift * 0.4 * (vec2(swell(t), swell(t - 0.25)) - 0.5);
    float low = ease(0.33 - 0.7 * (prepared.x + dot(prepared.yz, clock)));
    float high = ease(0.36 + 0.65 * (prepared.x + dot(prepared.zy, vec2(clock.x, -clock.y))));
    vec4 paint = over(color * low, accent * high) * brightness;

    // Grain is a trace of white or of black, so that it shows on any background.
    float speck = prepared.w * grain / 255.0;
    return over(vec4(vec3(max(speck, 0.0)), abs(speck)), paint);
}
