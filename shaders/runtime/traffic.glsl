// What moves on a diagram: one of dashes, pulses, lit nodes and alerts. See FxTrack for the values.

uniform float travelled; // by the traffic since the start of its cycle
uniform float glow;      // as in <style.glsl>
uniform float glare;     // how white a pulse's core is

#define offset values.x
#define spacing values.y
#define radius values.z
#define stretch values.w

// A line of that half-width, which fades once it is thinner than a sample.
float line(float away, float half_width) {
    float drawn = max(half_width, 0.5 / sharpness);
    return cover(abs(away) - drawn) * half_width / drawn;
}

float square(float value) {
    return value * value;
}

#if ON_EDGES
// The drawing as it is shown, and with its moving edges as magenta bands.
uniform sampler2D shown, keyed;
uniform mat3x2 to_texture;

// How much of an edge shows here, through its label and whatever else is drawn over it.
float exposure() {
    vec2 at = to_texture * vec3(gl_FragCoord.xy, 1.0);
    vec4 key = textureLod(keyed, at, 0.0);
    float changed = dot(abs(key - textureLod(shown, at, 0.0)), vec4(1.0));
    float covered = dot(abs(key - vec4(1.0, 0.0, 1.0, 1.0)), vec4(1.0));
    return (changed + 1e-4) / (changed + covered + 1e-4);
}
#endif

#if defined(DASHES)

vec4 paint(float along, float across, bool is_inside) {
    float from_middle = mod(along - travelled + 0.5 * (spacing - stretch), spacing) - 0.5 * spacing;
    // Dashes finer than the pixels would crawl, so they merge into a fainter line.
    float resolved = clamp(0.5 * spacing * sharpness - 0.5, 0.0, 1.0);
    float dash = mix(stretch / spacing, cover(abs(from_middle) - 0.5 * stretch), resolved);
    return color * dash * line(across, radius) * cover(max(-along, along - span.y)) * exposure();
}

#elif defined(PULSES)

const float HALO = 2.4; // radii

vec4 paint(float along, float across, bool is_inside) {
    float ahead = HALO * radius;
    float behind = mod(travelled - offset - along + ahead, spacing) - ahead;
    float head = along + behind, from_head = length(vec2(behind, across));

    // The head swells as it sets out and shrinks into the arrow, so that nothing pops.
    float size = smoothstep(-radius, 2.0 * radius, min(head, span.y - head));
    float dot_ink = line(from_head, radius * size);
    float aura = 0.32 * glow * size * square(max(1.0 - from_head / ahead, 0.0));

    float life = clamp(1.0 - behind / stretch, 0.0, 1.0) * step(0.0, behind);
    float tail = mix(line(across, 0.55 * radius * life), life * line(across, radius * mix(0.25, 0.55, life)), glow);
    tail *= cover(max(-along, along - span.y));
    tail *= smoothstep(-radius, 2.0 * radius, head);

    vec4 pulse = color * max(dot_ink, mix(aura, 1.0, tail));
    pulse.rgb += (pulse.a - pulse.rgb) * glare * glow * line(from_head, 0.5 * radius * size);
    return pulse * exposure();
}

#elif defined(ARRIVALS)

const float GLOW = 9.0; // radii

vec4 paint(float along, float across, bool is_inside) {
    float stay = mod(travelled - offset + 0.3 * stretch, spacing) / stretch;
    float light = smoothstep(0.0, 0.3, stay) * (1.0 - smoothstep(1.6, 3.4, stay));
    float aura = 0.4 * glow * square(clamp(1.0 - across / (GLOW * radius), 0.0, 1.0)) * step(0.0, across);
    float outline = mix(line(across, radius * light), light * max(line(across, radius), aura), glow);
    return color * (is_inside ? 0.12 * light : outline);
}

#elif defined(ALERTS)

vec4 paint(float along, float across, bool is_inside) {
    const float HEAD_START = 0.3; // so that frame 0 shows the ring in flight
    float age = fract(travelled / spacing + HEAD_START);
    float ring = (spacing - radius) * (1.0 - square(1.0 - age));
    float strength = smoothstep(0.0, 0.1, age) * square(1.0 - age);
    float wake = 0.4 * clamp(across / max(ring, 1.0), 0.0, 1.0) * cover(across - ring);
    float flight = mix(line(across - ring, radius * strength), strength * max(1.4 * line(across - ring, 0.6 * radius), wake), glow);
    float tint = 0.13 + 0.06 * glow * sin(6.2831853 * age);
    return color * (is_inside ? tint : max(line(across, radius), min(flight, 1.0)));
}

#endif
