
// Draws a buffer or the image of a shader from another host.

flat in vec4 fxhost_grid;  // the scale and offset from the pixels drawn to the shader's own
flat in vec2 fxhost_clock; // seconds and frames
out vec4 fxhost_result;

void main() {
    fxhost_time = fxhost_clock.x;
    fxhost_frame = fxhost_clock.y;
    fxhost_pixel = gl_FragCoord.xy * fxhost_grid.xy + fxhost_grid.zw;
    fxhost_uv = fxhost_pixel / FXHOST_TARGET_SIZE;
    vec4 color = fxhost_run();
#if FXHOST_GUARDED
    fxguard_check();
#endif
#if !FXHOST_IS_BUFFER
    color = clamp(color, 0.0, 1.0);
    float alpha = fxhost_discarded ? 0.0 : FXHOST_OPACITY * (FXHOST_OPAQUE ? 1.0 : color.a);
    color = vec4(color.rgb * alpha, alpha) + FXHOST_UNDER * (1.0 - alpha);
#endif
    fxhost_result = color;
}
