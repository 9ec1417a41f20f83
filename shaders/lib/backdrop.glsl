// What backgrounds share.
#include <shapes.glsl>

// A weight that is 1 toward the box's corners and lower by `amount` in its middle, where text goes.
float room_for_text(vec2 p, float amount) {
    return 1.0 - amount * (1.0 - smoothstep(0.25, 1.15, length(p / extent)));
}
