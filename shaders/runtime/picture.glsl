// Draws a premultiplied picture in a box, whose measures are in pixels.

uniform sampler2D picture;
uniform vec2 centre;
uniform vec2 size;
uniform vec2 axis; // the box's x axis, of length 1
uniform float opacity;
uniform vec4 tint; // 0 to 255; its alpha is how far the picture takes its colour
out vec4 result;

void main() {
    vec2 offset = gl_FragCoord.xy - centre;
#if FX_FILTERED
    vec2 in_box = vec2(dot(offset, axis), dot(offset, vec2(-axis.y, axis.x)));
    vec4 texel = textureLod(picture, in_box / size + 0.5, 0.0);
#else
    vec4 texel = texelFetch(picture, ivec2(offset + 0.5 * size), 0);
#endif
    texel.rgb += (tint.rgb / 255.0 * texel.a - texel.rgb) * (tint.a / 255.0);
    result = texel * opacity;
}
