// What backgrounds share.
#include <shapes.glsl>

// A weight that is 1 toward the box's corners and lower by `amount` in its middle, where text goes.
float room_for_text(vec2 p, float amount) {
    return 1.0 - amount * (1.0 - smoothstep(0.25, 1.15, length(p / extent)));
}

// Two hexagons of a honeycomb, each 1 across its flats, fill a tile of this size.
const vec2 HEX_TILE = vec2(1.0, 1.7320508);

// p from the middle of its hexagon, then that hexagon's place in half tiles.
vec4 in_honeycomb(vec2 p) {
    vec2 even = floor(p / HEX_TILE + 0.5), odd = floor(p / HEX_TILE) + 0.5;
    vec2 from_even = p - even * HEX_TILE, from_odd = p - odd * HEX_TILE;
    return dot(from_even, from_even) < dot(from_odd, from_odd) ? vec4(from_even, 2.0 * even)
                                                               : vec4(from_odd, 2.0 * odd);
}
