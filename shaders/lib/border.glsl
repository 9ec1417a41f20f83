// The rectangle that an effect points at, and positions round its edge.
#include <shapes.glsl>

// Half its size: the box itself, or with no box a panel that leaves a margin in the frame.
vec2 target() {
    return boxed ? extent : extent - 0.24;
}

// The radius of its corners, given in pens, as far as they fit.
float target_corner(float pens) {
    return min(pens * pen(), min(target().x, target().y));
}

// The length round a rectangle with rounded corners.
float perimeter(vec2 half_size, float corner) {
    return 4.0 * (half_size.x + half_size.y) - (8.0 - TAU) * corner;
}

// How far round a rounded rectangle p lies: 0 to 1, clockwise from the middle of the top.
float way_round(vec2 p, vec2 half_size, float corner) {
    vec2 straight = half_size - corner;
    vec2 beyond = abs(p) - straight;
    float quarter = 0.25 * perimeter(half_size, corner);

    // Measure in one quadrant, then unfold it into the other three.
    float along = beyond.y > beyond.x ? abs(p.x) : quarter - abs(p.y);
    if (min(beyond.x, beyond.y) > 0.0)
        along = straight.x + corner * atan(beyond.x, beyond.y);
    along = p.y > 0.0 ? 2.0 * quarter - along : along;
    along = p.x < 0.0 ? 4.0 * quarter - along : along;
    return 0.25 * along / quarter;
}
