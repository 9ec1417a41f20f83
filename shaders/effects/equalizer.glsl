//! effect "The bars of a spectrum analyser rise and fall"
// Each bar starts at a point of its own in the tune. It fills 100% of its box.
#include <border.glsl>
#include <noise.glsl>
#include <timing.glsl>

uniform vec4 color;    //! default=#1fb8ff role=main "The bars"
uniform vec4 accent;   //! default=#dcf6ff role=tint "Their tops"
uniform Motion period; //! default=2 beats=3 "One bar of the music"
uniform bool reverse;  //! default=false "Play it backwards"
uniform int count;     //! default=28 range=3..128 "How many bars"
uniform int segments;  //! default=26 range=4..80 "Lamps in each bar"
uniform float width;   //! default=1 range=0.2..1.4 unit=times "The weight of the bars"
uniform int seed;      //! default=0 range=0..2147483647 "The tune"
#include <style.glsl>

float reach(vec2 p) {
    return rectangle_gap(p, target(), 0.0);
}

// From 0 to 1: three beats out of step, under a hump that peaks among the low notes.
float loudness(float bar, float t) {
    vec4 chance = random(vec2(bar, 0.0), seed);
    float pitch = (bar + 0.5) / float(count);
    float hump = 0.3 + 4.7 * pitch * square(1.0 - pitch);
    float beats = 0.4 * swell(t - 2.0 * pitch + 0.3 * chance.x) + 0.35 * swell(2.0 * t + chance.y) +
                  0.25 * swell(3.0 * t + chance.z);
    return hump * mix(0.25, 1.0, beats);
}

vec4 draw(vec2 p) {
    vec2 grid = vec2(count, segments), lamp_size = 2.0 * target() / grid;
    vec2 in_grid = (vec2(p.x, -p.y) + target()) / lamp_size;
    vec2 lamp = clamp(floor(in_grid), vec2(0.0), grid - 1.0);
    vec2 half_size = lamp_size * vec2(0.35 * width, 0.33);
    float shape = fill(rectangle_gap((in_grid - lamp - 0.5) * lamp_size, half_size,
                                     0.5 * min(half_size.x, half_size.y)));

    float level = grid.y * loudness(lamp.x, cycles(period, reverse));
    float below_top = level - lamp.y; // in lamps
    vec4 lit = mix(color * mix(0.35, 1.0, saturate(lamp.y / level)), accent,
                   0.8 * saturate(2.0 - 0.8 * below_top));
    vec4 lamps = mix(color * 0.07 * (1.0 - lamp.y / grid.y), lit, saturate(below_top)) * shape;

    vec2 in_bar = (in_grid - vec2(lamp.x + 0.5, 0.5 * level)) * lamp_size;
    float bar = fill(rectangle_gap(in_bar, vec2(half_size.x, 0.5 * level * lamp_size.y), 0.0));
    return styled(color * bar, lamps);
}
