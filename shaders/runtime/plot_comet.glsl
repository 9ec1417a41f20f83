// The part of a route that a comet lights: a bright head, and a tail that thins and fades.

uniform float opacity, glow;
uniform vec4 accent;

vec4 paint(float along, float across, bool is_inside) {
    // The second and third values are where the stroke starts and ends: the head is 0, and the end
    // of the tail -1.
    float width = values.x, spread = values.w, on_line = clamp(along, 0.0, span.y);
    float life = clamp(1.0 + mix(values.y, values.z, on_line / span.y), 0.0, 1.0);
    float away = length(vec2(along - on_line, across));

    float body = mix(min(8.0 * life, 1.0), life, glow) * cover(away - width * mix(0.4, 0.95, life));
    float halo = max(1.0 - away / spread, 0.0), heat = life * life * life * life;
    vec4 light = color * mix(glow * halo * halo * (0.25 * life + 0.45 * heat), 1.0, body);
    vec4 heart = accent * (color.a * glow * heat * heat * cover(away - 0.6 * width));
    return opacity * (heart + light * (1.0 - heart.a));
}
