// A place or a contact, and the ring that spreads from it when its turn comes. It is a dot in a
// glow, or a clear bubble if its area shows an amount.

uniform float opacity, glow;
uniform float pen; // about a pixel at 1080p
uniform vec4 accent, backdrop;

vec4 over(vec4 top, vec4 bottom) {
    return top + bottom * (1.0 - top.a);
}

vec4 paint(float along, float across, bool is_inside) {
    // The radius is negative for a bubble. The last value holds the glow's reach, in sixteenths of a
    // pixel, and as its fraction how brightly the mark is lit.
    float radius = abs(values.x), ring_radius = values.y, ring_strength = values.z;
    float glow_reach = floor(values.w) / 16.0, lit = fract(values.w);
    float d = length(vec2(along - 0.5 * span.y, across));

    float off_ring = abs(d - ring_radius), thinned = 1.5 * pen * ring_strength;
    float ring = mix(cover(off_ring - thinned) * min(2.0 * thinned, 1.0), ring_strength * cover(off_ring - pen), glow);
    float halo = clamp((glow_reach - d) / max(glow_reach - radius, 1e-3), 0.0, 1.0);
    vec4 shown = color * max(ring, glow * halo * halo * mix(0.22, 0.6, lit));

    // A thin gap in the backdrop's colour parts it from whatever is behind.
    float gap = cover(d - radius - min(1.6 * pen, 0.3 * radius)), body = cover(d - radius);
#if FX_RADAR
    float strength = mix(0.7, 1.0, lit), heart = cover(d - mix(0.45, 0.8, lit) * radius) * mix(0.6, 1.0, lit);
#else
    float strength = 1.0, heart = cover(d - 0.42 * radius) * mix(0.8, 1.0, lit) * clamp(radius / pen - 4.0, 0.0, 1.0);
#endif
    strength = mix(1.0, strength, glow);
    heart *= glow;
#if FX_SIZED
    if (values.x < 0.0) {
        float inside = cover(d - radius + 1.6 * pen);
        shown = color * ring;
        strength = mix(1.0, mix(0.55, 0.8, lit), inside * clamp(radius / pen * 0.2 - 0.8, 0.0, 1.0));
        gap = 0.7 * body;
        heart = (body - inside) * mix(0.45, 0.9, lit);
    }
#endif
    shown = over(backdrop * (0.75 * color.a * gap), shown);
    shown = over(color * (strength * body), shown);
    return opacity * over(accent * (color.a * heart), shown);
}
