// A plain line of a plot, with round ends.

uniform float opacity;

vec4 paint(float along, float across, bool is_inside) {
    float width = values.x, drawn = max(width, 1.0 / sharpness);
    float away = length(vec2(along - clamp(along, 0.0, span.y), across));
    return color * (opacity * cover(away - 0.5 * drawn) * width / drawn);
}
