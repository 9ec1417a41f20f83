
// The frame is scaled to fit the canvas, and centred in it.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fx_set_structs(iTime / FX_LOOP_SECONDS);
    float scale = max(FX_FRAME.x / iResolution.x, FX_FRAME.y / iResolution.y);
    pixel *= scale;
    vec2 from_centre = (fragCoord - 0.5 * iResolution.xy) * vec2(scale, -scale);
    vec2 p = fx_to_box(0.5 * FX_FRAME + from_centre);
    vec4 paint = fx_paint(p, fx_prepare(p));
    fragColor = vec4(paint.rgb + FX_BACKGROUND * (1.0 - paint.a), 1.0);
}
