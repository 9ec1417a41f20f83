
// Runs before the first frame: once over the frame's tiles, to find how far each is from the
// effect, and once over its pixels, to keep what prepare() returns.

uniform float fx_tile;  // pixels along a tile's side, or 0 for the run over pixels
uniform vec2 fx_corner; // where in the frame the kept pixels start
out vec4 fx_result;

void main() {
    if (fx_tile > 0.0)
        fx_result = vec4(fx_reach(fx_to_box(gl_FragCoord.xy * fx_tile)) / length(fx_axis));
    else
        fx_result = fx_prepare(fx_to_box(gl_FragCoord.xy + fx_corner));
#if FX_GUARDED
    if (fx_tile == 0.0)
        fxguard_check();
#endif
}
