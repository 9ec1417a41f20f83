
// Runs before each frame of a large loop, once for each cell: whether the effect now draws there,
// and whether it moves.

const float FX_CELL = 8.0;   // pixels along a cell's side
const float FX_MARGIN = 6.0; // from its middle to that of a corner pixel, and a soft edge

uniform vec2 fx_corner; // where in the frame the cells start
out vec4 fx_result;

void main() {
    vec2 p = fx_to_box(fx_corner + gl_FragCoord.xy * FX_CELL);
    float margin = FX_MARGIN * length(fx_axis);
    bool draws = true;
#if FX_HAS_REACH_NOW
    draws = !(reach_now(p) > margin);
#endif
    bool moves = draws;
#if FX_HAS_MOTION_REACH
    moves = !(motion_reach(p) > margin);
#endif
    fx_result = vec4(draws, moves, 0.0, 0.0);
}
