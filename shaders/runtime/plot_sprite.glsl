// A label or a legend, whose stroke runs along its middle. Its values are where it is in `sprites`.

uniform sampler2D sprites;
uniform float opacity;

vec4 paint(float along, float across, bool is_inside) {
    // Outside it lies a border of one clear pixel.
    vec2 at = vec2(along, 0.5 * values.w - across) - jitter;
    at = values.xy + clamp(at, vec2(-0.5), values.zw + 0.5);
#if FX_FILTERED
    vec4 texel = textureLod(sprites, at / vec2(textureSize(sprites, 0)), 0.0);
#else
    vec4 texel = texelFetch(sprites, ivec2(at), 0);
#endif
    return texel * (color.a * opacity);
}
