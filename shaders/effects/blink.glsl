//! effect "A soft-edged dot that brightens and dims"
#include <marker.glsl>

uniform vec4 color;     //! default=#1fb8ff "The dot"
uniform Motion period;  //! default=1 "One blink"
uniform float radius;   //! default=0.32 range=0.02..0.6 "The dot's radius, as a share of the box's"
uniform float softness; //! default=0.08 range=0..0.6 "The share of the radius over which its edge fades"
uniform float dim;      //! default=0 range=0..1 "Its brightness at its darkest"

float outermost() {
    return min(DOT_REACH * radius, 0.98);
}

float reach(vec2 p) {
    return length(p) - outermost();
}

vec4 draw(vec2 p) {
    float shape = soft_dot(length(p), radius, softness, outermost() - radius);
    return color * shape * blink_brightness(period.phase, dim);
}
