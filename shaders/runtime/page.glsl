
// Draws an effect in the live page, on a canvas of the frame's shape but of any size.

uniform vec2 fx_frame; // the sizes of both, in pixels
uniform vec2 fx_canvas;
uniform vec4 fx_under;
out vec4 fx_result;

void main() {
    vec2 p = fx_to_box(vec2(gl_FragCoord.x, fx_canvas.y - gl_FragCoord.y) * (fx_frame / fx_canvas));
    vec4 paint = fx_paint(p, fx_prepare(p));
    fx_result = paint + fx_under * (1.0 - paint.a);
}
