//! effect "A soft-edged dot that brightens and dims"
// It starts at its brightest. With its halo it fills 54% of its box, and the dot alone 32%.
#include <marker.glsl>

uniform vec4 color;     //! default=#1fb8ff role=main "The dot"
uniform Motion period;  //! default=1 "One blink"
uniform float radius;   //! default=0.32 range=0.02..0.6 "The dot's radius, as a share of the box's"
uniform float softness; //! default=0.08 range=0..0.6 "The share of the radius over which its edge fades"
uniform float dim;      //! default=0 range=0..1 "Its brightness at its darkest"
#include <style.glsl>

float outermost() {
    return glow > 0.0 ? min(DOT_REACH * radius, 0.98) : radius + pixel;
}

float reach(vec2 p) {
    return length(p) - outermost();
}

vec4 draw(vec2 p) {
    float d = length(p), lit = blink_brightness(period.phase, dim);
    return color * styled(spot(d, radius * lit), lit * soft_dot(d, radius, softness, outermost() - radius));
}
