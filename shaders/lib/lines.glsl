// Dashes and arrowheads. A position on a line is (along, across).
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
