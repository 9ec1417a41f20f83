// The parts of markers for a point: a blinking dot and a growing ring.
#include <timing.glsl>

// A dot's halo ends this many radii from its centre.
const float DOT_REACH = 2.8;

// A soft-edged dot in a halo. `softness` is the share of the radius over which its edge fades.
float soft_dot(float d, float radius, float softness, float spread) {
    float edge = max(softness * radius, 0.75 * pixel);
    float body = 1.0 - smoothstep(radius - edge, radius + edge, d);
    return mix(0.5 * halo(d - radius + edge, spread + edge), 1.0, body);
}

// From 1 at phase 0 down to `dimmest`, and back.
float blink_brightness(float phase, float dimmest) {
    return mix(dimmest, 1.0, 0.5 + 0.5 * cos(TAU * phase));
}

// The age of one of `count` rings, from 0 to 1, and then its radius.
vec2 fx_ping_ring(int ring, float phase, bool reverse, int count, float inner, float outer) {
    const float HEAD_START = 0.45; // so that the first frame shows a ring in full flight
    float age = fract(sense(reverse) * phase + HEAD_START + float(ring) / float(count));
    return vec2(age, mix(inner, outer, age * (1.4 - 0.4 * age)));
}

// `count` rings that grow from `inner` to `outer`: their glow in x, and their crisp edges in y. With
// no `shine` they have no glow, and thin out instead of fading.
vec2 ping_rings(float d, float phase, bool reverse, int count, float inner, float outer,
                float trail, float width, float shine) {
    const float FLAT_WEIGHT = 2.2;
    vec2 light = vec2(0.0);
    for (int i = 0; i < count; i++) {
        vec2 ring = fx_ping_ring(i, phase, reverse, count, inner, outer);
        float age = ring.x, radius = ring.y;
        float strength = ease(age / 0.1) * ease((1.0 - age) / 0.55);
        float behind = sense(reverse) * (radius - d);
        float wake = square(saturate(1.0 - behind / (trail * outer))) * fill(-behind);
        // The glow of a shrinking ring lies outside it, and must end before the box does.
        wake *= reverse ? ease((outer - d) / (trail * outer)) : 1.0;
        float solid = stroke(behind - 0.5 * width, FLAT_WEIGHT * max(width, pixel) * strength);
        vec2 glowing = strength * vec2(wake, hairline(behind - 0.5 * width, width));
        light = max(light, mix(vec2(0.0, solid), glowing, shine));
    }
    return light;
}

// The same at full glow.
vec2 ping_rings(float d, float phase, bool reverse, int count, float inner, float outer,
                float trail, float width) {
    return ping_rings(d, phase, reverse, count, inner, outer, trail, width, 1.0);
}

// At most the distance to the light of those rings, for reach_now().
float ping_rings_gap(float d, float phase, bool reverse, int count, float inner, float outer,
                     float trail, float width, float shine) {
    float gap = 1e6, depth = max(shine > 0.0 ? trail * outer : 0.0, 2.0 * width);
    for (int i = 0; i < count; i++) {
        float behind = sense(reverse) * (fx_ping_ring(i, phase, reverse, count, inner, outer).y - d);
        gap = min(gap, max(-behind - width, behind - depth));
    }
    return gap - pixel;
}
