// A light that runs along a line: a bright head, and a tail that thins and fades.
#include <shapes.glsl>

// A comet. `on_line` is (along, across) from the head, and the light ends `spread` from the line.
vec4 comet(vec2 on_line, float tail, float width, float spread, vec4 color, vec4 accent) {
    float life = saturate(1.0 + min(on_line.x, 0.0) / tail);
    float from_tail = length(vec2(max(on_line.x, 0.0), on_line.y)), from_head = length(on_line);

    float body = life * hairline(from_tail, width * mix(0.3, 1.0, life));
    float glow = 0.4 * square(life) * halo(from_tail, spread) + 0.6 * halo(from_head, spread);
    float heat = max(0.8 * cube(square(life)) * stroke(from_tail, 0.5 * width),
                     spot(from_head, 0.62 * width));
    return over(accent * heat, color * max(mix(glow, 1.0, body), spot(from_head, 0.9 * width)));
}

// The same with `shine` from 0 to 1. At 0 it is a solid dot, with a tail that only thins.
vec4 comet(vec2 on_line, float tail, float width, float spread, vec4 color, vec4 accent,
           float shine) {
    float life = saturate(1.0 + min(on_line.x, 0.0) / tail);
    float body = stroke(length(vec2(max(on_line.x, 0.0), on_line.y)), 0.9 * width * life);
    vec4 solid = color * max(body, spot(length(on_line), 1.3 * width));
    return mix(solid, comet(on_line, tail, width, spread, color, accent), shine);
}

// In a train of comets `stride` apart, how far `along` is ahead of the one that lights it.
float from_nearest_head(float along, float stride, float spread) {
    return spread - stride * fract((spread - along) / stride);
}
