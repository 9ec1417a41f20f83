"""Other people's shaders, against what Chromium's WebGL draws."""

import numpy as np
import pytest
from support import photo, still, write

SIZE = (96, 54)

DRAW = """
const [source, width, height, seconds, picture] = arguments;
const canvas = new OffscreenCanvas(width, height);
const gl = canvas.getContext("webgl2", {antialias: false});
const program = gl.createProgram();
const corner = "in vec2 corner; void main() { gl_Position = vec4(corner, 0, 1); }";
const vertex = source.startsWith("#version") ? "#version 300 es\\n" + corner
                                             : corner.replace("in", "attribute");
for (const [stage, text] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, source]]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw gl.getShaderInfoLog(shader);
    gl.attachShader(program, shader);
}
gl.linkProgram(program);
gl.useProgram(program);
const at = name => gl.getUniformLocation(program, name);
gl.uniform3f(at("iResolution"), width, height, 1);
gl.uniform2f(at("resolution"), width, height);
gl.uniform1f(at("iTime") || at("time"), seconds);

gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 32, 16, 0, gl.RGBA, gl.UNSIGNED_BYTE,
              new Uint8Array(picture));
gl.generateMipmap(gl.TEXTURE_2D);

gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
gl.enableVertexAttribArray(0);
gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
gl.drawArrays(gl.TRIANGLES, 0, 3);
const pixels = new Uint8Array(width * height * 4);
gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
return Array.from(pixels);
"""

SHADERTOY = """#version 300 es
precision highp float;
uniform vec3 iResolution;
uniform float iTime;
uniform sampler2D iChannel0;
out vec4 result;
%s
void main() { mainImage(result, gl_FragCoord.xy); }
"""

SHADERS = {
    "marching": """
float scene(vec3 p) { return min(length(p - vec3(sin(iTime), 0.3, 4.0)) - 1.0, p.y + 1.0); }
void mainImage(out vec4 color, vec2 at) {
    vec3 ray = normalize(vec3((2.0 * at - iResolution.xy) / iResolution.y, 1.5));
    float depth;
    for (int i; i < 48 && depth < 12.0; i++) depth += scene(ray * depth);
    color = vec4(exp(-depth * vec3(0.1, 0.2, 0.3)), 1.0);
}""",
    "zeroes": """
struct Sum { vec2 parts[2]; };
void add(out float total, float more) { total += more; }
void mainImage(out vec4 color, vec2 at) {
    for (float i; i++ < 4.0;) {
        Sum sum;
        float total;
        add(total, i);
        sum.parts[1] += at / iResolution.xy;
        color += vec4(sum.parts[1] + sum.parts[0], total * 0.3, 0) * 0.2;
    }
}""",
    "derivatives": """
void mainImage(out vec4 color, vec2 at) {
    float height = at.x * at.x * 0.002 + at.y * at.y * 0.004;
    color = vec4(0.5 + vec2(dFdx(height), dFdy(height)), fwidth(height), 1.0);
}""",
    "texture": """
void mainImage(out vec4 color, vec2 at) {
    color = texture(iChannel0, at / iResolution.xy * 1.5);
    color.b = texelFetch(iChannel0, ivec2(at) / 4, 0).b;
}""",
    "integers": """
void mainImage(out vec4 color, vec2 at) {
    uvec2 cell = uvec2(at) * 2654435761u;
    uint hash = (cell.x ^ (cell.y >> 7)) * 40503u;
    color = vec4(unpackHalf2x16(packHalf2x16(at / iResolution.xy)), float(hash >> 24) / 255.0, 1);
}""",
    "undefined": """
void mainImage(out vec4 color, vec2 at) {
    vec2 p = at / iResolution.xy - 0.5;
    float zero = 0.0;
    vec2 far = p;
    far /= zero + zero;
    color.r = pow(p.x, 1.5) + 0.1 * log(p.y * 9.0);
    color.g = smoothstep(0.1, 0.1, p.y);
    color.b = 0.3 * clamp(p.x / zero, 0.0, 1.0) + 0.5 * clamp(far.y, 0.0, 1.0);
}""",
    "webgl1": """precision mediump float;
uniform float time;
uniform vec2 resolution;
float round(float x) { return floor(x + 0.25); }
void main() {
    vec2 sample = gl_FragCoord.xy / resolution;
    float smooth;
    smooth += round(sample.x * 5.0) / 5.0;
    gl_FragColor = vec4(smooth, sample.y, fract(time), 1.0);
}""",
}


@pytest.mark.parametrize("name", SHADERS)
def test_the_picture_is_the_browsers(chromium, name):
    code = SHADERS[name]
    picture = photo(32, 16).convert("RGBA")
    picture.save("photo.png")
    source = SHADERTOY % code if "mainImage" in code else code
    drawn = chromium.execute_script(DRAW, source, *SIZE, 1.25, list(picture.tobytes()))
    expected = np.array(drawn).reshape(SIZE[1], SIZE[0], 4)[::-1, :, :3]

    channel = ["--channel0=photo.png"] if "iChannel0" in code else []
    ours = still(write("a.glsl", code), "--time", 1.25, *channel, size=SIZE)[..., :3]
    assert expected.std() > 10
    assert np.mean(np.abs(ours - expected) > 2) < 0.002
