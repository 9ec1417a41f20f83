// What a shader for strokes is given. It follows this, and defines paint(). Lengths are in pixels.

flat in vec2 span;          // how far along the line this segment starts, and the line's length
flat in vec4 ends, cuts;    // of the segment
flat in vec4 color, values; // the stroke's own
uniform vec2 jitter;
uniform float sharpness; // samples along each side of a pixel
out vec4 result;

// How much of a sample is covered by a shape whose edge is `gap` away; inside, that is negative.
float cover(float gap) {
    return clamp(0.5 - gap * sharpness, 0.0, 1.0);
}

// Returns a premultiplied colour. `along` goes on past both ends of the line. `across` is positive
// on its left, which is outside a clockwise line. The inside of a filled line is painted first.
vec4 paint(float along, float across, bool is_inside);

void main() {
    vec2 from_start = gl_FragCoord.xy + jitter - ends.xy, from_end = gl_FragCoord.xy + jitter - ends.zw;
    float extent = distance(ends.xy, ends.zw);
    vec2 way = (ends.zw - ends.xy) / max(extent, 1e-6);
    float along = dot(from_start, way), left = dot(from_start, vec2(way.y, -way.x));

    // Round a joint, a pixel belongs to one of its two segments, and is measured from the joint.
    bool has_before = cuts.xy != vec2(0.0), has_after = cuts.zw != vec2(0.0);
    bool is_own = dot(from_start, cuts.xy) >= 0.0 && (!has_after || dot(from_end, cuts.zw) < 0.0);
    float nearest = clamp(along, has_before ? 0.0 : -1e9, has_after ? extent : 1e9);
    float away = length(vec2(along - nearest, left));
    result = is_own ? paint(span.x + nearest, left < 0.0 ? -away : away, ends == vec4(0.0)) : vec4(0.0);
}
