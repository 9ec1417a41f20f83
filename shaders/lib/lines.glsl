// Dashes, arrowheads and arcs. A position on a line is (along, across).
#include <shapes.glsl>

// Round-ended dashes, half on and half off, one of them centred at along = 0.
float dashes(vec2 on_line, float spacing, float width) {
    float corner = min(0.5 * width, 0.25 * spacing);
    float drawn = max(width, pixel);
    vec2 in_dash = vec2(repeated(on_line.x, spacing), on_line.y);
    float gap = rectangle_gap(in_dash, vec2(0.25 * spacing, 0.5 * drawn), corner);
    // Dashes finer than the pixels would crawl, so they merge into a line of half the strength.
    float resolved = saturate(0.5 * spacing / pixel - 0.5);
    return mix(0.5 * stroke(on_line.y, width), fill(gap) * width / drawn, resolved);
}

// A notched arrowhead that points along the line, with its tip at the origin.
float arrowhead_gap(vec2 on_line, float size) {
    const vec2 FLANK = vec2(0.41, 0.912), NOTCH = vec2(-0.9, -0.436); // outward normals
    vec2 q = vec2(on_line.x, abs(on_line.y));
    return max(dot(q, FLANK), dot(q + vec2(0.78 * size, 0.0), NOTCH));
}

// A point that lines join: a dot in a thin ring, which ends at `radius`.
float terminal(float d, float radius) {
    return max(spot(d, 0.45 * radius), 0.7 * hairline(d - 0.92 * radius, 0.16 * radius));
}

// Where p lies beside the segment from a to b: how far along, how far off, and its length.
vec3 beside_segment(vec2 p, vec2 a, vec2 b) {
    float span = distance(a, b);
    return vec3(clamp(dot(p - a, direction(a, b)), 0.0, span), segment_gap(p, a, b), span);
}

// Likewise for a circular arc, which sets out `bend` radians to the left of its chord.
vec3 beside_arc(vec2 p, vec2 a, vec2 b, float bend) {
    float half_chord = max(0.5 * distance(a, b), 1e-6), angle = max(abs(bend), 1e-3);
    float curvature = sin(angle) / half_chord, half_length = angle / curvature;

    // Measured from the arc's top, since its centre is too far away for floats when it is flat.
    vec2 q = relative_to(p - 0.5 * (a + b), direction(a, b));
    q.y = (bend < 0.0 ? -q.y : q.y) + half_chord * tan(0.5 * angle);
    vec2 from_centre = vec2(curvature * q.x, 1.0 - curvature * q.y);
    float along = atan(from_centre.x, abs(from_centre.y) < 1e-9 ? 1e-9 : from_centre.y) / curvature;
    float off = abs(curvature * dot(q, q) - 2.0 * q.y) / (1.0 + length(from_centre));
    if (abs(along) > half_length)
        off = min(distance(p, a), distance(p, b));
    return vec3(clamp(along, -half_length, half_length) + half_length, off, 2.0 * half_length);
}
