//! effect "Corner brackets lock on to a box" overflows
// They start locked on the box's corners, draw back after a quarter of the cycle, and lock again at
// 82%. Open, it fills 111% of its box.
#include <border.glsl>
#include <timing.glsl>

uniform vec4 color;      //! default=#1fb8ff role=main "The brackets"
uniform vec4 accent;     //! default=#dcf6ff role=tint "The flash as they lock"
uniform vec4 fine_color; //! default=#1fb8ff role=fine "The outline between them"
uniform Motion period;   //! default=2 "From one lock to the next"
uniform bool reverse;    //! default=false "Spring open and close slowly"
uniform float width;     //! default=1 range=0.1..8 unit=times "The weight of the brackets"
uniform float arm;       //! default=22 range=4..200 unit=pens "The length of each arm"
uniform float travel;    //! default=9 range=0..60 unit=pens "How far they draw back"
uniform float radius;    //! default=4 range=0..200 unit=pens "The radius of the corners"
#include <style.glsl>

// Moments in the cycle, which starts with the brackets locked and at rest.
const float RELEASE = 0.25, STRIKE = 0.68, LOCK = 0.82;

float line_width() {
    return min(2.0 * width * pen(), 0.5);
}

float spread() {
    return 5.0 * pen();
}

float arm_length() {
    return min(max(arm, radius) * pen(), 0.7 * min(target().x, target().y));
}

float outline_gap(vec2 p, float opening) {
    return rectangle_gap(p, target() + opening, target_corner(radius)) + 0.5 * line_width();
}

float reach(vec2 p) {
    float open = travel * pen();
    float band = max(outline_gap(p, open), -outline_gap(p, 0.0));
    return band - 0.5 * line_width() - spread();
}

// The outline, and the corners as far as the arms go.
float reach_now(vec2 p) {
    vec2 from_corner = target() - abs(p);
    float past_arm = max(from_corner.x, from_corner.y) - arm_length();
    return min(abs(outline_gap(p, 0.0)) - 0.1 * line_width(), past_arm - 0.5 * line_width() - spread());
}

vec4 draw(vec2 p) {
    float t = fract(cycles(period, reverse));
    float open = ease((t - RELEASE) / (STRIKE - RELEASE)) - ease((t - STRIKE) / (LOCK - STRIKE));
    float flare = flash(saturate(fract(t - LOCK + 0.03) / 0.4), 0.1);
    float opening = open * travel * pen();

    vec2 from_corner = target() + opening - abs(p);
    float past_arm = max(max(from_corner.x, from_corner.y) - arm_length(), 0.0);
    float gap = length(vec2(outline_gap(p, opening), past_arm));

    float body = stroke(gap, line_width()) * (1.0 - 0.4 * glow * open);
    float aura = (0.2 + 0.4 * flare) * (1.0 - open) * halo(gap - 0.5 * line_width(), spread());
    float outline = styled(0.35, mix(0.35, 0.12, open)) * hairline(outline_gap(p, 0.0), 0.2 * line_width());
    return two_inks(mix(color, accent, 0.8 * glow * flare * body), max(body, glow * aura), fine_color, outline);
}
