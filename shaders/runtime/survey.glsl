
// Runs before a pose is drawn: over the frame's tiles, to find how far each is from the effect
// and from its detail, and what colour it is, and over its pixels, to keep what prepare() returns.

const int FX_ASK_REACH = 0, FX_ASK_PREPARE = 1, FX_ASK_COLOR = 2;
const float FX_TILE = 16.0; // pixels along a tile's side

uniform int fx_question;
uniform vec2 fx_corner; // where in the frame the kept pixels start
out vec4 fx_result;

void main() {
    if (fx_question == FX_ASK_REACH) {
        vec2 p = fx_to_box(gl_FragCoord.xy * FX_TILE);
        fx_result = vec4(fx_reach(p), fx_detail_reach(p), 0.0, 0.0) / length(fx_axis);
#if FX_HAS_DETAIL_REACH
    } else if (fx_question == FX_ASK_COLOR) {
        vec2 p = fx_to_box(gl_FragCoord.xy * FX_TILE);
        fx_result = fx_paint(p, fx_prepare(p));
#endif
    } else {
        fx_result = fx_prepare(fx_to_box(gl_FragCoord.xy + fx_corner));
    }
#if FX_GUARDED
    if (fx_question == FX_ASK_PREPARE)
        fxguard_check();
#endif
}
