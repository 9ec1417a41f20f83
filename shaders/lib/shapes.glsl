// Shapes as gaps (signed distances, negative inside), and how to paint them.

const float PI = 3.14159265358979;
const float TAU = 2.0 * PI;

// x, held between 0 and 1.
float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

// x times x.
float square(float x) {
    return x * x;
}

// x times x times x.
float cube(float x) {
    return x * x * x;
}

// Lays one premultiplied colour on another.
vec4 over(vec4 top, vec4 bottom) {
    return top + bottom * (1.0 - top.a);
}

// How much of this pixel a shape covers.
float fill(float gap) {
    return saturate(0.5 - gap / pixel);
}

// Likewise for a line along a shape's edge. Thinner than a pixel, it fades instead of breaking up.
float stroke(float gap, float width) {
    return fill(abs(gap) - 0.5 * max(width, pixel)) * min(width / pixel, 1.0);
}

// A stroke that fades more slowly below a pixel, so that fine detail survives in a thumbnail.
float hairline(float gap, float width) {
    return stroke(gap, max(width, sqrt(width * pixel)));
}

// Likewise for a dot, given the distance from its centre.
float spot(float d, float radius) {
    float drawn = max(radius, 0.7 * pixel);
    return fill(d - drawn) * square(radius / drawn);
}

// Light round a shape: 1 on it, and exactly 0 from `spread` away, so that reach() can be tight.
float halo(float gap, float spread) {
    return cube(saturate(1.0 - max(gap, 0.0) / spread));
}

// Light that is weaker than this is left out where that saves much shading.
const float FX_FAINT = 1.0 / 255.0;

// How far a halo of that strength goes before it is faint.
float fx_halo_reach(float strength, float spread) {
    return spread * (1.0 - pow(FX_FAINT / max(strength, FX_FAINT), 1.0 / 3.0));
}

// The signed distance from x to the nearest multiple of `spacing`.
float repeated(float x, float spacing) {
    return (fract(x / spacing + 0.5) - 0.5) * spacing;
}

// The direction of p, in turns clockwise from three o'clock.
float bearing(vec2 p) {
    return fract(atan(p.y, abs(p.x) < 1e-9 ? 1e-9 : p.x) / TAU);
}

// The unit vector with that bearing.
vec2 heading(float turns) {
    return vec2(cos(TAU * turns), sin(TAU * turns));
}

// p as (along, across) a unit vector.
vec2 relative_to(vec2 p, vec2 axis) {
    return vec2(dot(p, axis), dot(p, vec2(-axis.y, axis.x)));
}

// The unit vector from a to b; to the right if they are the same point.
vec2 direction(vec2 a, vec2 b) {
    float span = distance(a, b);
    return span > 1e-6 ? (b - a) / span : vec2(1.0, 0.0);
}

// From the segment between a and b.
float segment_gap(vec2 p, vec2 a, vec2 b) {
    vec2 span = b - a;
    return length(p - a - span * saturate(dot(p - a, span) / max(dot(span, span), 1e-12)));
}

// From a rectangle that is centred on the origin, and whose corners have that radius.
float rectangle_gap(vec2 p, vec2 half_size, float corner) {
    vec2 beyond = abs(p) - half_size + corner;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - corner;
}

// A dial's `count` marks, between two radii, for a point at distance d and bearing `turns`.
float dial_marks(float d, float turns, float count, float inner, float outer, float width) {
    float aside = repeated(turns, 1.0 / count) * TAU * d;
    return hairline(aside, width) * fill(max(inner - d, d - outer));
}

// The unit of stroke widths in effects that point at things: 6 pixels when the box is a 1080p
// frame. It shrinks more slowly than the box, so that a small box keeps a stroke that can be seen.
float pen() {
    return 0.01 * sqrt(frame_radius * sqrt(extent.x * extent.y));
}
