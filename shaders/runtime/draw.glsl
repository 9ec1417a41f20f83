
// Draws an effect into the frame.

uniform vec2 fx_jitter; // from the pixel's centre, when supersampling
uniform vec4 fx_under;  // a flat colour to lay it on
uniform sampler2D fx_prepared;
uniform vec2 fx_corner; // where in the frame fx_prepared starts
out vec4 fx_result;

void main() {
    vec2 p = fx_to_box(gl_FragCoord.xy + fx_jitter);
#if FX_KEPT
    vec4 paint = fx_paint(p, texelFetch(fx_prepared, ivec2(gl_FragCoord.xy - fx_corner), 0));
#else
    vec4 paint = fx_paint(p, fx_prepare(p));
#endif
    fx_result = paint + fx_under * (1.0 - paint.a);
#if FX_GUARDED
    fxguard_check();
#endif
}
