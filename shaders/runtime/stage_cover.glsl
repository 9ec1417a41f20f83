// One triangle that covers the viewport, and hands stage.glsl what changes from draw to draw.
// llvmpipe reads a flat varying seven times as fast as a uniform.

uniform vec4 fxhost_given_grid;
uniform vec2 fxhost_given_clock;
flat out vec4 fxhost_grid;
flat out vec2 fxhost_clock;

void main() {
    fxhost_grid = fxhost_given_grid;
    fxhost_clock = fxhost_given_clock;
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
