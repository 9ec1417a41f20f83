// Randomness from integer hashes, which are the same on every driver.
#include <shapes.glsl>

// A hash of 32 bits.
uint scramble(uint x) {
    x = (x ^ (x >> 16)) * 0x9e3779b1u;
    x = (x ^ (x >> 15)) * 0x85ebca77u;
    return x ^ (x >> 16);
}

// Four numbers from 0 to 1, in 256 steps, for a cell of a grid. `cell` holds whole numbers.
vec4 random(vec2 cell, int seed) {
    uvec2 index = uvec2(ivec2(cell) + 0x8000);
    uint bits = scramble(index.x + (index.y << 16) + scramble(uint(seed) + 1u));
    return (vec4(ivec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 255u)) + 0.5) / 256.0;
}

// A plane through a corner of p's cell, sloping a random way: its height at p, then its slope.
vec3 corner_plane(vec2 p, vec2 corner, int seed) {
    vec2 slope = normalize(random(corner, seed).xy - 0.5);
    return vec3(dot(slope, p - corner), slope);
}

// Gradient noise on a grid of unit cells: the value, within 0.71 of zero, then its gradient.
vec3 gradient_noise(vec2 p, int seed) {
    vec2 cell = floor(p), f = p - cell;
    vec2 blend = f * f * f * (f * (6.0 * f - 15.0) + 10.0);
    vec2 blend_slope = 30.0 * f * f * (1.0 - f) * (1.0 - f);

    vec3 top_left = corner_plane(p, cell, seed);
    vec3 top_right = corner_plane(p, cell + vec2(1.0, 0.0), seed);
    vec3 bottom_left = corner_plane(p, cell + vec2(0.0, 1.0), seed);
    vec3 bottom_right = corner_plane(p, cell + vec2(1.0, 1.0), seed);

    vec3 top = mix(top_left, top_right, blend.x);
    vec3 bottom = mix(bottom_left, bottom_right, blend.x);
    vec2 rise = vec2(mix(top_right.x - top_left.x, bottom_right.x - bottom_left.x, blend.y),
                     bottom.x - top.x);
    return mix(top, bottom, blend.y) + vec3(0.0, rise * blend_slope);
}
