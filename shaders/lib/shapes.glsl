// Signed distances, negative inside, and how to paint them.

const float PI = 3.14159265358979;
const float TAU = 2.0 * PI;

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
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

// The direction of p, in turns clockwise from three o'clock.
float bearing(vec2 p) {
    return fract(atan(p.y, p.x == 0.0 ? 1e-20 : p.x) / TAU);
}
