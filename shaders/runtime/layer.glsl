
// Places the effect above in the frame. Frame positions are pixels from the top left.

uniform vec2 fx_centre; // of the box, in the frame
uniform vec2 fx_axis;   // the box's x axis in the frame, in box units for each pixel
uniform float fx_opacity;

vec2 fx_to_box(vec2 position) {
    vec2 offset = position - fx_centre;
    return vec2(dot(offset, fx_axis), dot(offset, vec2(-fx_axis.y, fx_axis.x)));
}

float fx_box_distance(vec2 p) {
    vec2 beyond = abs(p) - extent;
    return max(beyond.x, beyond.y);
}

// At most the distance from p to anything that the layer ever draws.
float fx_reach(vec2 p) {
    float gap = -1.0;
#if !FX_OVERFLOWS
    gap = fx_box_distance(p);
#endif
#if FX_HAS_REACH
    gap = max(gap, reach(p));
#endif
    return gap;
}

// Likewise, to anything but flat colour that stands still.
float fx_detail_reach(vec2 p) {
#if FX_HAS_DETAIL_REACH && FX_OVERFLOWS
    return detail_reach(p);
#elif FX_HAS_DETAIL_REACH
    return min(detail_reach(p), -fx_box_distance(p));
#else
    return -1.0;
#endif
}

vec4 fx_prepare(vec2 p) {
#if FX_HAS_PREPARE
    return prepare(p);
#else
    return vec4(0.0);
#endif
}

// The layer's premultiplied colour at p.
vec4 fx_paint(vec2 p, vec4 prepared) {
#if FX_HAS_PREPARE
    vec4 paint = draw(p, prepared);
#else
    vec4 paint = draw(p);
#endif
    // Light brighter than its own alpha could not be stored in a transparent file.
    paint.a = clamp(paint.a, 0.0, 1.0);
    paint.rgb = clamp(paint.rgb, 0.0, paint.a);
#if !FX_OVERFLOWS
    paint *= clamp(0.5 - fx_box_distance(p) / pixel, 0.0, 1.0);
#endif
    return paint * fx_opacity;
}
