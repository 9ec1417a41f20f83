// What backgrounds share.
#include <shapes.glsl>

const float FX_CLEARED = 0.03, FX_FEATHER = 0.36;

float fx_squared_gap(vec2 p, vec4 box) {
    vec2 beyond = max(abs(p - box.xy) - box.zw, 0.0);
    return dot(beyond, beyond);
}

// 1 under the words of the scene's text layers that lie above this one, and 0 from `feather` away,
// which is a share of half the frame's shorter side.
float under_words(vec2 p, float feather) {
    float nearest = fx_squared_gap(p, fx_words_1);
    nearest = fx_word_boxes > 1 ? min(nearest, fx_squared_gap(p, fx_words_2)) : nearest;
    nearest = fx_word_boxes > 2 ? min(nearest, fx_squared_gap(p, fx_words_3)) : nearest;
    return fx_word_boxes > 0 ? 1.0 - smoothstep(FX_CLEARED, feather, sqrt(nearest) / frame_radius) : 0.0;
}

// A weight that is lower by `amount` in the box's middle, where text goes. If there are words above,
// it is lower under them instead, and there it is 0 from an amount of 0.65.
float room_for_text(vec2 p, float amount) {
    if (fx_word_boxes > 0)
        return 1.0 - saturate(amount / 0.65) * under_words(p, FX_FEATHER);
    return 1.0 - amount * (1.0 - smoothstep(0.25, 1.15, length(p / extent)));
}

// At most the distance from p to where room_for_text() is above 0.
float fx_cleared_depth(vec2 p, float amount) {
    float gap = rectangle_gap(p - fx_words_1.xy, fx_words_1.zw, 0.0);
    gap = fx_word_boxes > 1 ? min(gap, rectangle_gap(p - fx_words_2.xy, fx_words_2.zw, 0.0)) : gap;
    gap = fx_word_boxes > 2 ? min(gap, rectangle_gap(p - fx_words_3.xy, fx_words_3.zw, 0.0)) : gap;
    return fx_word_boxes > 0 && amount >= 0.65 ? FX_CLEARED * frame_radius - gap : 0.0;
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
