// Copies premultiplied pixels: weighted, to sum a frame's samples, or to straight alpha for files.

uniform sampler2D source;
uniform float weight;
uniform bool straighten;
out vec4 result;

const float LEAST_ALPHA = 0.5 / 255.0; // below this, 8 bits hold a clear pixel

void main() {
    result = texelFetch(source, ivec2(gl_FragCoord.xy), 0) * weight;
    if (straighten)
        result = result.a < LEAST_ALPHA ? vec4(0.0) : vec4(result.rgb / result.a, result.a);
}
